-- The radar of wasteful.lua, with no hook and no garbage: it asks for the enemies once a frame.

local radar = require "radar"

local enemies = {}

function update()
    if not World.is_running() then return end
    radar.draw_frame()
    local hero = Unit.position(World.hero())
    for _, enemy in ipairs(World.units("enemy", enemies)) do
        local away = Unit.position(enemy) - hero
        radar.draw_dot(away.x, away.y)
    end
end
