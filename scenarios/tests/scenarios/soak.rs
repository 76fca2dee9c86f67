use framelab_mobs::Campaign;
use framelab_sim::{FrameTime, Ledger, Nanos, Notices};

use crate::load_files;

const SCENARIO: &str = r#"(
    console: native,
    pace: 30,
    mod: "soak.lua",
    plan: [
        (do: Stroll(cells: 4)),
        (at: 50, every: 100, do: NextLevel),
        (at: 2, every: 10, do: Spawn(kind: "zombie", ahead: 30, mind_locked: true)),
        (at: 2, every: 5, do: Press("C")),
        (at: 4, every: 5, do: Release("C")),
        (at: 7, every: 20, do: Reload),
    ],
)"#;
const MOD: &str = r#"
    Hook.add("Mob.think", function(orig, mob) last = { Unit.id(mob) } orig(mob) end)
    function update() near = World.units("enemy") end"#;

#[test]
fn an_hour_of_levels_holds_and_reloads_keeps_memory_flat() {
    let files = [("soak.ron", SCENARIO.as_bytes()), ("soak.lua", MOD.as_bytes())];
    let mut game = load_files(&files).unwrap().assemble().unwrap();
    // Each stretch holds two rounds of the three biomes.
    let stretches = [1, 2, 3, 4, 5, 6].map(|stretch| {
        let grown = allocation_counter::measure(|| {
            while game.world().resource::<FrameTime>().now()
                < Nanos(600 * stretch * Nanos::SECOND.0)
            {
                game.update();
            }
        });
        let ledger = game.world().resource::<Ledger>();
        let lua = ledger.mods().find_map(|(id, _)| ledger.script_heap(id)).unwrap();
        (grown.bytes_current, lua.most_total.0)
    });

    let world = game.world();
    assert_eq!(world.resource::<Notices>().failure(), None);
    assert_eq!(world.resource::<Campaign>().loads().len(), 36);
    let holds =
        world.resource::<Ledger>().hooks().find(|hook| hook.name == "Mob.fixedUpdate").unwrap();
    assert!(holds.handled_frames > 1_000, "{holds:?}");
    // Levels differ in size, and each kind of tile is painted when a level first needs it.
    let growth: i64 = stretches[2..].iter().map(|(grown, _)| grown).sum();
    assert!(growth < 2_000_000 && stretches[5].1 < 2 * stretches[1].1, "{stretches:?}");
}
