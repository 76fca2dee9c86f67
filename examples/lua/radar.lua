-- Draws a radar. wasteful.lua and fixed.lua share it, and differ in how they find what is on it.

local LEFT, TOP, WIDTH, HEIGHT, PIXELS_A_DOT = 8, 24, 100, 50, 40

local radar = {}

function radar.draw_frame()
    Gui.rect(LEFT, TOP, WIDTH, HEIGHT, 0x081808, 0.8)
    Gui.rect(LEFT + WIDTH / 2 - 1, TOP + HEIGHT / 2 - 1, 2, 2, 0xFFF4BE)
end

---@param x number pixels to the right of the hero
---@param y number pixels below him
function radar.draw_dot(x, y)
    x, y = WIDTH / 2 + x / PIXELS_A_DOT, HEIGHT / 2 + y / PIXELS_A_DOT
    if x >= 1 and x < WIDTH - 1 and y >= 1 and y < HEIGHT - 1 then
        Gui.rect(LEFT + x - 1, TOP + y - 1, 2, 2, 0xFF5050)
    end
end

return radar
