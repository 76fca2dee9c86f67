use bevy_ecs::prelude::*;
use framelab_sim::*;

use crate::support::*;

hook_point! {
    /// Does nothing.
    Idle = "Test.idle", idle(()) -> (), called by "the test"
}

fn idle(In(()): In<()>) {}

/// The first collections of a game whose every frame makes 1,000 hooked calls as it draws.
fn collections_under(loader: Loader) -> Vec<Collection> {
    let (mut app, owner) = app_with(Settings { loader, ..settings() });
    app.add_systems(Draw, |world: &mut World, mut idle: Hook<Idle>| {
        (0..1_000).for_each(|_| idle.call(world, ()));
    });
    pass_through::<Idle>(&mut app, owner);
    (0..100).for_each(|_| app.update());
    ledger(&app).collections().to_vec()
}

#[test]
fn finalizers_make_every_collection_a_long_gen1() {
    let collections = collections_under(Loader::DCCM);
    // 16 MiB is 18,236 crossings of 920 bytes.
    assert_eq!((collections[0].frame, collections[0].phase), (18, Phase::Draw));
    assert_eq!(collections.len(), 5);
    for collection in &collections[1..] {
        assert_eq!(collection.collector, Collector::Managed(Generation::Gen1));
        assert!((collection.pause.millis() - (1.5 + 18_236.0 * 0.0004)).abs() < 0.001);
    }
}

#[test]
fn the_same_garbage_without_finalizers_gives_short_gen0s() {
    let collections = collections_under(Loader { makes_finalizer: false, ..Loader::DCCM });
    assert_eq!(collections.len(), 5);
    for collection in collections {
        assert_eq!(collection.collector, Collector::Managed(Generation::Gen0));
        assert_eq!(collection.pause, Nanos::from_micros(1_500));
    }
}

#[test]
fn the_host_collects_past_a_fifth_of_its_heap_after_a_managed_gen1() {
    let (mut app, _) = app_with(settings());
    let megabyte = app.world_mut().resource_mut::<Ledger>().meter("test.host_megabyte");
    app.add_systems(ModFrame, move |mut ledger: ResMut<Ledger>| ledger.count(megabyte, 1));
    let frames: Vec<_> = (0..50).map(|_| run_frame(&mut app)).collect();

    let seen: Vec<_> =
        ledger(&app).collections().iter().map(|it| (it.frame, it.collector)).collect();
    assert_eq!(seen, [(40, Collector::Managed(Generation::Gen1)), (40, Collector::Host)]);
    assert_eq!(frames[40].phases[Phase::ModFrame as usize], Nanos::from_micros(9_500));
}
