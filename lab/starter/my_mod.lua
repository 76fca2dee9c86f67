-- Shows the damage of each hit, and counts the hits. Save it while `framelab play` runs to reload it.

-- State that is made like this lives through a reload.
MyMod = MyMod or { hits = 0 }

-- Once, and not again on a reload.
function init()
    MyMod.hits = 0
end

-- A handler stands in front of one of the game's functions. `framelab list hooks` has them all.
Hook.add("Entity.takeHit", function(orig, victim, damage, side)
    -- Before the hit, since it may kill.
    local head = Unit.is_alive(victim) and Unit.position(victim) - Vector3(0, 50, 0)
    local was_hurt = orig(victim, damage, side)
    if was_hurt and head then
        MyMod.hits = MyMod.hits + 1
        Fx.label(head, damage, 0xFFD060)
        -- What your real mod does here: microseconds, and bytes of garbage.
        Cost.spend(20, 300)
    end
    return was_hurt
end)

-- In every frame. It is no hook, so it pays no toll.
---@param dt number seconds
function update(dt)
    Gui.text(8, 30, "Hits")
    Gui.text(38, 30, MyMod.hits, 0xFFD060)
end
