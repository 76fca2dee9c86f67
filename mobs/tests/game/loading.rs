use framelab_levelgen::{Biome, SpawnKind};
use framelab_mobs::points::LoadingIsFrameDue;
use framelab_mobs::*;
use framelab_sim::*;

use crate::arena::Arena;

/// A hall whose exit leads to the Quarters. The loading screen gets a frame at every checkpoint.
fn before_an_exit() -> Arena {
    let mut arena = Arena::hall();
    let (_, quarters) = Biome::built_in_files().next().unwrap();
    let world = arena.app.world_mut();
    world.insert_resource(Campaign::new(Seed(1), ron::from_str(quarters).unwrap(), []));
    let owner = world.resource_mut::<Ledger>().register_mod("test");
    world.hook::<LoadingIsFrameDue>(owner, |_, _, ()| Ok(true));
    arena.spawn(SpawnKind::Exit, 13, 7);
    arena
}

#[test]
fn an_exit_leads_through_the_checkpoints_to_a_new_level_and_one_collection() {
    let mut arena = before_an_exit();
    let crate_of_old_level = arena.spawn(SpawnKind::Breakable, 50, 7);
    arena.hold(Key::Right, 0.4);
    assert!(!level_is_running(arena.app.world()));
    assert!(arena.app.world().get_entity(crate_of_old_level).is_err());
    assert!(arena.resource::<Ledger>().collections().is_empty());

    arena.play(1.0);
    let level = &arena.resource::<CurrentLevel>().0;
    assert!(level_is_running(arena.app.world()));
    assert_eq!(arena.hero::<Body>().position, Position::standing_in(level.entrance));
    assert_eq!(arena.resource::<Roster>().entities().count(), level.spawns.len() + 1);
    assert!(arena.calls("Loading.isFrameDue") >= 17);

    let collectors: Vec<_> =
        arena.resource::<Ledger>().collections().iter().map(|it| it.collector).collect();
    assert_eq!(collectors, [Collector::Host]);
}

#[test]
fn a_level_leaves_nothing_behind() {
    let mut arena = before_an_exit();
    let left_between_levels = [(); 3].map(|()| {
        arena.app.world_mut().resource_mut::<Campaign>().go_on();
        arena.play(0.05);
        let entities = arena.app.world().entities().count_spawned();
        arena.play(1.0);
        entities
    });
    assert_eq!(left_between_levels[1], left_between_levels[2]);
}
