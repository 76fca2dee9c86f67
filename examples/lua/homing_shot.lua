-- An arrow that bends towards the nearest enemy. V lets one go, and so does an enemy in range.
--
--     framelab play explore --mod examples/lua/homing_shot.lua

local RANGE, SPEED, DAMAGE, RELOAD_SECONDS = 260, 300, 25, 0.8
-- How much of the way to its target an arrow turns in a thirtieth of a second.
local AGILITY = 0.25

Homing = Homing or { arrows = {}, ready_at = 0 }

---@param unit Unit
---@return Vector3
local function chest(unit)
    return Unit.position(unit) - Vector3(0, 24)
end

function update()
    for id, arrow in pairs(Homing.arrows) do
        if not Unit.is_alive(arrow) then Homing.arrows[id] = nil end
    end
    if not World.is_running() or Application.time() < Homing.ready_at then return end

    local hero = World.hero()
    if Keyboard.down("V") or World.nearest(Unit.position(hero), RANGE, "enemy") then
        local lob = SPEED * Vector3.normalize(Vector3(Unit.facing(hero), -0.7))
        local arrow = World.shoot("arrow", chest(hero), lob, DAMAGE)
        Homing.arrows[Unit.id(arrow)] = arrow
        Homing.ready_at = Application.time() + RELOAD_SECONDS
    end
end

-- Only shots in flight cross this hook, once a fixed step each, so it is a cheap one.
Hook.add("Shot.fixedUpdate", function(orig, shot)
    local target = Homing.arrows[Unit.id(shot)] and World.nearest(Unit.position(shot), RANGE, "enemy")
    if target then
        local wanted = Vector3.normalize(chest(target) - Unit.position(shot))
        local turn = 1 - (1 - AGILITY) ^ (30 * Application.dt("step"))
        local heading = Vector3.lerp(Vector3.normalize(Unit.velocity(shot)), wanted, turn)
        Unit.set_velocity(shot, SPEED * Vector3.normalize(heading))
        Fx.burst(Unit.position(shot), 0x80E0FF, 1)
    end
    orig(shot)
end)
