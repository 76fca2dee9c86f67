-- repel.flow.ron, written as a programmer would.

local REACH, STRENGTH, PERIOD = 120, 300, 0.25

local near, last_pulse, hits = {}, 0, 0

function update()
    local now = Application.time()
    if now - last_pulse < PERIOD then return end
    last_pulse = now
    local centre = Unit.position(World.hero())
    for _, enemy in ipairs(World.units_near(centre, REACH, "enemy", near)) do
        local away = Unit.position(enemy) - centre
        local share = math.max(0, 1 - Vector3.length(away) / REACH)
        Unit.set_velocity(enemy, STRENGTH * share * Vector3.normalize(away))
        Cost.spend(3)
    end
end

Hook.add("Entity.takeHit", function(orig, unit, damage, side)
    hits = (hits + 1) % 3
    return orig(unit, hits == 0 and 2 * damage or damage, side)
end)
