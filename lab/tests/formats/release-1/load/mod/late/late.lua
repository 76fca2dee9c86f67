-- What it does after the original depends on whether the frame event has come yet.
local is_updated = false

function update() is_updated = true end

Hook.add("Boot.update", function(orig)
    is_updated = false
    orig()
    local hero = World.hero()
    if is_updated and hero then Unit.set_velocity(hero, Vector3(40, 0, 0)) end
end)
