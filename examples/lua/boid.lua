-- One member of flock.lua's flock: it keeps near the others, out of their way, and on their course.

local SIGHT, ELBOW_ROOM, NEIGHBOURS, SPEED = 90, 34, 5, 110

---@class Boid
---@field unit Unit
---@field position Vector3
---@field velocity Vector3
---@field home Vector3Box
local Boid = {}
local near = {}

---@return Vector3 position, Vector3 velocity
function Boid:motion()
    return self.position, self.velocity
end

---@param place Vector3
function Boid:call_to(place)
    self.home:store(place)
end

---@param dt number
---@return Vector3 velocity
function Boid:think(dt)
    local urge = 0.8 * (self.home:unbox() - self.position) + Vector3(math.random(-60, 60), math.random(-60, 60))
    for _, other in ipairs(Actor.near(SIGHT, NEIGHBOURS, near)) do
        -- It reads as a plain call, but this mind sleeps until the other's thread has answered.
        local position, velocity = other:motion()
        local away = self.position - position
        urge = urge + 0.5 * (velocity - self.velocity) - 0.2 * away
        urge = urge + 14 * math.max(0, ELBOW_ROOM - away:length()) * away:normalize()
    end

    -- Now and then one looks for the hero, and tells its neighbours, without waiting for them.
    if math.random(30) == 1 then
        local place = Unit.position(World.hero()) - Vector3(0, 70)
        self:call_to(place)
        for _, other in ipairs(near) do Actor.send(other, "call_to", place) end
    end

    local velocity = self.velocity + 2 * dt * urge
    return velocity:length() > SPEED and SPEED * velocity:normalize() or velocity
end

return Boid
