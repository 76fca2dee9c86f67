-- Shows the damage of each hit, and counts the hits. Save it while `framelab play` runs to reload it.

-- A table that is created like this survives a reload.
MyMod = MyMod or { hits = 0 }

-- Runs once, and not again on a reload.
function init()
    MyMod.hits = 0
end

-- A handler runs in place of one of the game's functions, and calls it as `orig`.
-- `framelab list hooks` lists the functions that can be hooked.
Hook.add("Entity.takeHit", function(orig, victim, damage, side)
    -- Read the position before the hit, which may kill the victim.
    local head = Unit.is_alive(victim) and Unit.position(victim) - Vector3(0, 50, 0)
    local was_hurt = orig(victim, damage, side)
    if was_hurt and head then
        MyMod.hits = MyMod.hits + 1
        Fx.label(head, damage, 0xFFD060)
        -- What your real mod's work would cost here: microseconds, and bytes of garbage.
        Cost.spend(20, 300)
    end
    return was_hurt
end)

-- Runs in every frame. It is not a hook, so it has none of the loader's overhead.
---@param dt number seconds
function update(dt)
    Gui.text(8, 30, "Hits")
    Gui.text(38, 30, MyMod.hits, 0xFFD060)
end
