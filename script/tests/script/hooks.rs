use framelab_mobs::Health;
use framelab_script::{Options, evaluate};
use framelab_sim::{HookPoints, Ledger, Notices};

use crate::{Arena, with_mod};

#[test]
fn a_handler_can_change_arguments_and_results() {
    let mut arena = with_mod(
        "Hook.add('Entity.takeHit', function(orig, it, damage, side) return not orig(it, 2 * damage, side) end)",
    );
    let zombie = arena.enemy("zombie", 14, 7);
    let full = arena.get::<Health>(zombie).life;
    assert_eq!(arena.lua("World.units('enemy')[1]:damage(10)"), "false");
    assert_eq!(arena.get::<Health>(zombie).life, full - 20.0);
}

#[test]
fn a_wound_and_a_death_are_hooks_of_their_own_that_a_handler_may_skip() {
    let mut arena = with_mod(
        "calls = ''
         for _, point in ipairs { 'Mob.onDamage', 'Mob.onDie', 'Hero.onDamage', 'Hero.onDie' } do
             Hook.add(point, function(orig, ...) calls = calls .. point .. ' '; if not spares then orig(...) end end)
         end",
    );
    arena.lua("it = World.spawn('zombie', Vector3(400, 190), 10); spares = true; it:damage(50); spares = false");
    assert_eq!(arena.lua("(it:life())"), "10.0");
    arena.lua("it:damage(4); it:damage(6); World.hero():damage(1e6)");
    let expected =
        r#""Mob.onDamage Mob.onDamage Mob.onDamage Mob.onDie Hero.onDamage Hero.onDie ""#;
    assert_eq!([arena.lua("calls"), arena.lua("it:is_alive()")], [expected, "false"]);
}

#[test]
fn the_detour_stays_after_a_removal_until_it_is_lifted() {
    let mut arena = with_mod("id = Hook.add('Level.update', function(orig) orig() end)");
    let next_frame = |arena: &mut Arena| {
        arena.frames(1);
        let frame = arena.resource::<Ledger>().last_frame();
        (frame.crossings, frame.empty_crossings)
    };
    assert_eq!(
        (arena.lua("Hook.lift('Level.update')").as_str(), next_frame(&mut arena)),
        ("false", (1, 0))
    );
    assert_eq!(
        (arena.lua("Hook.remove(id), id:remove()").as_str(), next_frame(&mut arena)),
        ("true\tfalse", (1, 1))
    );
    assert_eq!(
        (arena.lua("Hook.lift('Level.update')").as_str(), next_frame(&mut arena)),
        ("true", (0, 0))
    );
}

#[test]
fn two_mods_on_one_function_both_run_whichever_unhooks_first() {
    let code =
        "calls = 0; id = Hook.add('Level.update', function(orig) calls = calls + 1; orig() end)";
    for [first, second] in [["a", "b"], ["b", "a"]] {
        let mut arena = Arena::hall();
        ["a.lua", "b.lua"]
            .into_iter()
            .for_each(|file| arena.add_mod(&[(file, code)], Options::default()));
        let ask = |arena: &mut Arena, name, code| {
            evaluate(arena.app.world_mut(), Some(name), code, Options::default()).unwrap()
        };
        arena.frames(3);
        ask(&mut arena, first, "Hook.remove(id); Hook.lift('Level.update')");
        arena.frames(2);
        assert_eq!([first, second].map(|name| ask(&mut arena, name, "calls")), ["3", "5"]);
    }
}

#[test]
fn handlers_nest_also_from_a_coroutine_and_may_remove_themselves() {
    let mut arena = with_mod(
        "inner = 0
        Hook.add('Level.update', function(orig) coroutine.wrap(orig)() end)
        local id
        id = Hook.add('Hero.preUpdate', function(orig, hero)
            inner = inner + 1
            if inner == 3 then Hook.remove(id) end
            orig(hero)
        end)",
    );
    arena.frames(10);
    assert_eq!(arena.lua("inner"), "3");
}

fn hall_with_enemies() -> Arena {
    let mut arena = Arena::hall();
    ["zombie", "archer", "grenadier"]
        .into_iter()
        .zip(13..)
        .for_each(|(kind, x)| _ = arena.enemy(kind, x, 7));
    arena
}

fn with_handler_on_every_point(handler: &str) -> Arena {
    let mut arena = hall_with_enemies();
    let names =
        arena.resource::<HookPoints>().all().iter().map(|point| format!("{:?}", point.name));
    let code = format!(
        "for _, name in ipairs {{ {} }} do Hook.add(name, {handler}) end",
        names.collect::<Vec<_>>().join(", ")
    );
    arena.add_mod(&[("all.lua", &code)], Options::default());
    arena
}

#[test]
fn passing_every_point_through_changes_nothing() {
    let hooked = with_handler_on_every_point("function(orig, ...) return orig(...) end");
    let [hooked, plain] = [hooked, hall_with_enemies()].map(|mut arena| {
        arena.frames(300);
        arena.resource::<framelab_sim::StateHash>().value()
    });
    assert_eq!(hooked, plain);
}

#[test]
fn no_unit_or_number_that_an_original_is_given_can_crash_the_host() {
    let mut arena = with_handler_on_every_point(
        "function(orig, ...)
            local all, arguments = World.units(), table.pack(...)
            for index = 1, arguments.n do
                local kind, numbers = math.type(arguments[index]), { 0, 1, 7, 4e9, -3e38, 3e38 }
                if kind then arguments[index] = numbers[math.random(kind == 'integer' and 4 or 6)] end
                if not kind and math.random(4) == 1 then sprite = arguments[index] end
                if not kind then arguments[index] = all[math.random(#all + 1)] or sprite end
            end
            if arguments.n > 0 then pcall(orig, table.unpack(arguments, 1, arguments.n)) end
            return orig(...)
        end",
    );
    arena.play(10.0);
    arena.app.world_mut().resource_mut::<framelab_render_soft::Screen>().picture();
    assert_eq!(arena.resource::<Notices>().failure(), None);
}

#[test]
fn a_handler_of_a_hit_may_deal_another_but_not_for_ever() {
    let chain = "Hook.add('Entity.takeHit', function(orig, it, damage, side)
        if damage > 1 then it:damage(damage - 1) end
        return orig(it, damage, side)
    end)";
    let mut arena = with_mod(chain);
    assert_eq!(
        arena.lua(
            "it = World.spawn('zombie', Vector3(400, 190), 1e6); it:damage(4); return (it:life())"
        ),
        "999990.0"
    );
    _ = arena.try_lua("it:damage(1e5)");
    assert!(arena.resource::<Notices>().failure().unwrap().cause.contains("stack overflow"));
}

#[test]
fn a_point_takes_a_thousand_handlers_of_one_mod_and_no_more() {
    let add = "local id; id = Hook.add('HUD.postUpdate', function(orig) calls = calls + 1; Hook.remove(id); return orig() end)";
    let mut arena = with_mod(&format!("calls = 0; for _ = 1, 1000 do {add} end"));
    assert!(arena.try_lua(add).unwrap_err().contains("may have 1000 handlers on HUD.postUpdate"));
    arena.frames(3);
    assert_eq!(arena.lua("calls"), "1000");
}
