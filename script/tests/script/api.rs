use framelab_mobs::{Particles, Progress};
use framelab_render_soft::{Colour, Screen};
use framelab_sim::{HookPoints, Key, Ledger};

use crate::{Arena, with_mod};

#[test]
fn units_are_spawned_found_moved_and_destroyed() {
    let mut arena = with_mod(
        "hero = World.hero()
        near = World.spawn('zombie', hero:position() + Vector3(100, 0), 500)
        far = World.spawn('archer', hero:position() + Vector3(900, 0))
        near:set_mind_locked(true)",
    );
    arena.frames(4);
    for (code, expected) in [
        (
            "hero:kind(), near:kind(), near:species(), hero:species(), near:life()",
            "\"hero\"\t\"enemy\"\t\"zombie\"\tnil\t500.0\t500.0",
        ),
        (
            "near:is_awake(), far:is_awake(), hero:is_friendly(), near:is_friendly()",
            "true\tfalse\ttrue\tfalse",
        ),
        ("#World.units(), #World.units_near(hero:position(), 200, 'enemy', { 1, 2, 3 })", "3\t1"),
        ("World.nearest(far:position() - Vector3(9, 0), 5000, 'enemy') == far", "true"),
        (
            "World.is_solid(hero:position() + Vector3(0, 5)), World.is_solid(hero:position())",
            "true\tfalse",
        ),
        ("far:set_position(Vector3(-50, 120)); return far:position()", "Vector3(0, 120, 0)"),
        ("near:damage(100); near:heal(30); return (near:life())", "430.0"),
        ("World.destroy(far); return far:is_alive(), #World.units('enemy')", "false\t1"),
    ] {
        assert_eq!(arena.lua(code), expected, "{code}");
    }
}

#[test]
fn a_dead_units_id_is_never_given_to_another() {
    let mut arena = with_mod(
        "dead = {}
        function update()
            for _ = 1, 10 do
                local it = World.spawn('zombie', Vector3(500, 100))
                assert(not dead[it])
                dead[it] = true
                World.destroy(it)
            end
            for it in pairs(dead) do assert(not it:is_alive()) end
        end",
    );
    arena.frames(100);
}

#[test]
fn keys_move_the_hero_and_his_arrow_kills() {
    let mut arena = with_mod(
        "function update()
            local hero = World.hero()
            if Keyboard.down('V') then Unit.set_position(hero, Unit.position(hero) + 2 * Vector3(1, 0, 0)) end
            if Keyboard.pressed('B') then World.shoot('arrow', hero:position() - Vector3(0, 24), Vector3(400, 0), 1000) end
        end",
    );
    arena.enemy("zombie", 20, 7);
    let start = arena.feet().x;
    arena.hold(Key::V, 0.5);
    assert!((arena.feet().x - start - 60.0).abs() < 0.01);
    arena.tap(Key::B);
    arena.play(1.0);
    assert_eq!(arena.resource::<Progress>().kills, 1);
}

#[test]
fn shapes_show_for_one_frame_and_effects_until_they_end() {
    let mut arena = with_mod("");
    let corner = |arena: &mut Arena| {
        arena.frames(1);
        arena.app.world_mut().resource_mut::<Screen>().picture().get(3, 4)
    };
    arena.lua("Gui.rect(3, 4, 1, 1, 0x123456)");
    assert_eq!(corner(&mut arena), Colour::rgb(0x12, 0x34, 0x56));
    assert_ne!(corner(&mut arena), Colour::rgb(0x12, 0x34, 0x56));

    let before = arena.resource::<Particles>().count();
    arena.lua(
        "label = Fx.label(Vector3(9, 9), 12, 0xFF0000, 0.5); Fx.burst(Vector3(9, 9), nil, 30)",
    );
    assert_eq!(arena.resource::<Particles>().count(), before + 30);
    assert_eq!(
        [0.4, 0.2].map(|seconds| (arena.play(seconds), arena.lua("label:is_alive()")).1),
        ["true", "false"]
    );
}

#[test]
fn a_handler_that_scales_by_the_step_does_as_much_at_any_step() {
    use framelab_sim::{LoopSettings, Rate, Timestep};
    let fast = LoopSettings { step_rate: Rate::from_millihertz(120_000), ..Default::default() };
    let variable = LoopSettings { timestep: Timestep::Variable, ..Default::default() };
    for (settings, steps) in [(LoopSettings::default(), 30), (fast, 120), (variable, 50)] {
        let mut arena = Arena::hall_with_loop("50", settings);
        let code = "steps, sum = 0, 0
            Hook.add('Hero.fixedUpdate', function() steps, sum = steps + 1, sum + Application.dt('step') end)";
        arena.add_mod(&[("my.lua", code)], Default::default());
        arena.frames(50);
        assert_eq!(arena.lua("steps, ('%.4f'):format(sum)"), format!("{steps}\t\"1.0000\""));
        assert_eq!(arena.lua("Application:dt() == Application.dt()"), "true");
        assert!(arena.try_lua("Application.dt('stpe')").unwrap_err().contains("`step`"));
    }
}

#[test]
fn walls_are_solid() {
    let mut arena = Arena::new(&["    ", "    ", " @# "]);
    assert_eq!(
        arena.lua("World.is_solid(Vector3(60, 60)), World.is_solid(Vector3(60, 30))"),
        "true\tfalse"
    );
}

#[test]
fn the_camera_moves_the_picture() {
    let mut arena = with_mod("");
    let code = "local it = World.camera(); it:set_position(Vector3(1000, 500))
        return it:world_to_screen(it:position()), it:screen_to_world(Vector3.zero()), Gui.size()";
    assert_eq!(arena.lua(code), "Vector3(360, 200, 0)\tVector3(640, 300, 0)\t720\t400");
}

#[test]
fn work_is_counted_exactly_and_declared_costs_are_billed() {
    let counts = |rounds: u32| {
        let mut arena = with_mod(&format!(
            "function update() for _ = 1, {rounds} do Cost.spend(2, 100) end end"
        ));
        arena.frames(2);
        let ledger = arena.resource::<Ledger>();
        let count = |meter| ledger.in_frame(ledger.find_meter(meter).unwrap());
        [
            count("lua.instruction"),
            count("lua.binding"),
            ledger.last_frame().spent.0,
            ledger.last_frame().garbage.0,
        ]
    };
    let (few, many) = (counts(10), counts(110));
    // Fetching the table and the function, two constants, the call and the loop.
    assert_eq!([0, 1, 2, 3].map(|it| many[it] - few[it]), [600, 100, 200_000, 10_000]);
}

#[test]
fn the_api_page_and_the_definitions_are_current() {
    let points = Arena::hall().resource::<HookPoints>().all().to_vec();
    for (file, text) in [
        ("docs/lua-api.md", framelab_script::api_page(&points)),
        ("examples/lua/framelab.d.lua", framelab_script::definitions(&points)),
    ] {
        let path = format!("{}/../{file}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("UPDATE").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == text,
            "{file} is stale; run this with UPDATE=1"
        );
    }
    let mut arena = with_mod(&framelab_script::definitions(&points));
    assert_eq!(arena.lua("World.hero()"), "");
}
