-- A bar over each enemy near the hero, with its life in figures. It needs no hook, and makes no garbage.
--
--     framelab play explore --mod examples/lua/health_bars.lua

local REACH, WIDTH, HEIGHT = 420, 30, 4
local near = {}

---@param share number of its full life
---@return integer
local function colour_at(share)
    return share > 0.6 and 0x58C86E or share > 0.3 and 0xF0C040 or 0xE24848
end

function update()
    local camera = World.camera()
    for _, enemy in ipairs(World.units_near(Camera.position(camera), REACH, "enemy", near)) do
        local life, full = Unit.life(enemy)
        local _, height = Unit.size(enemy)
        local head = Camera.world_to_screen(camera, Unit.drawn_position(enemy)) - Vector3(0, height + 13)
        local left = head.x - WIDTH / 2
        Gui.rect(left - 1, head.y - 1, WIDTH + 2, HEIGHT + 2, 0x0A0810)
        Gui.rect(left, head.y, WIDTH * life / full, HEIGHT, colour_at(life / full))
        Gui.text(left, head.y - 10, math.ceil(life))
    end
end
