-- A flock of zombies that fly about the hero. Each has the mind in boid.lua.
--
--     framelab play examples/flock.ron
--     framelab compare examples/flock.ron --try 2-threads --try 4-threads

local BOIDS = 60

function init()
    local home = Unit.position(World.hero()) - Vector3(0, 70)
    for _ = 1, BOIDS do
        local place
        repeat
            place = home + Vector3(math.random(-140, 140), math.random(-40, 40))
        until not World.is_solid(place) and not World.is_solid(place - Vector3(0, 46))
        local boid = World.spawn("zombie", place)
        Unit.set_falls(boid, false)
        Actor.add(boid, "boid", { home = Vector3Box(home) })
    end
end
