-- A radar of the level's enemies, written with whatever hooks came to hand. fixed.lua draws the same.
--
--     framelab compare walk --mod examples/lua/wasteful.lua
--     framelab compare walk --mod examples/lua/wasteful.lua --try examples/lua/fixed.lua

local radar = require "radar"

local enemies, seen = {}, {}

-- Every unit passes through here, so it is an easy way to meet them all: four times a frame.
Hook.add("Entity.canUpdate", function(orig, unit)
    local id = Unit.id(unit)
    if not seen[id] and Unit.is_alive(unit) and Unit.kind(unit) == "enemy" then
        seen[id] = true
        enemies[#enemies + 1] = { unit = unit }
    end
    return orig(unit)
end)

-- Left from an idea to draw the radar behind the hero. It does nothing, for every sprite.
Hook.add("HSprite.draw", function(orig, sprite)
    orig(sprite)
end)

Hook.add("HUD.postUpdate", function(orig)
    orig()
    radar.draw_frame()
    local hero = Unit.position(World.hero())
    for _, enemy in ipairs(enemies) do
        if Unit.is_alive(enemy.unit) then
            local away = Unit.position(enemy.unit) - hero
            radar.draw_dot(away.x, away.y)
        end
    end
    enemies, seen = {}, {}
end)
