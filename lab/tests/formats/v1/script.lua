steps = steps or 0
Hook.add("Hero.fixedUpdate", function(orig, hero)
    steps = steps + 1
    orig(hero)
end)
