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
fn the_host_collects_past_a_fifth_of_its_heap_and_an_empty_gen1_is_skipped() {
    let (mut app, _) = app_with(settings());
    let megabyte = app.world_mut().resource_mut::<Ledger>().meter("test.host_megabyte");
    app.add_systems(ModFrame, move |mut ledger: ResMut<Ledger>| ledger.count(megabyte, 1));
    let frames: Vec<_> = (0..50).map(|_| run_frame(&mut app)).collect();

    let seen: Vec<_> =
        ledger(&app).collections().iter().map(|it| (it.frame, it.collector)).collect();
    assert_eq!(seen, [(40, Collector::Host)]);
    assert_eq!(frames[40].phases[Phase::ModFrame as usize], Nanos::from_micros(8_000));
}

/// The pauses of a game that makes 100 hooked calls and `other` bytes of garbage in each frame.
fn pauses(settings: Settings, other: Bytes, frames: u32) -> Vec<Collection> {
    let (mut app, owner) = app_with(settings);
    app.add_systems(Draw, move |world: &mut World, mut idle: Hook<Idle>| {
        (0..100).for_each(|_| idle.call(world, ()));
        world.resource_mut::<Ledger>().spend(Nanos::ZERO, other);
    });
    pass_through::<Idle>(&mut app, owner);
    (0..frames).for_each(|_| app.update());
    ledger(&app).collections().to_vec()
}

#[test]
fn many_finalizers_make_the_collector_walk_the_whole_young_generation() {
    for (other_kb, walk_ms) in [(400, 0.0), (200, 1.6384)] {
        let mut settings = settings();
        settings.profile.prices.get_mut("gc.walked_kib").unwrap().us = 0.1;
        let Collection { pause, finalizers, .. } =
            pauses(settings, Bytes(other_kb * 1_000), 100)[0];
        assert!(
            (pause.millis() - (1.5 + 0.0004 * finalizers as f64 + walk_ms)).abs() < 1e-5,
            "{finalizers}"
        );
    }
}

#[test]
fn pauses_vary_around_their_price_by_the_pause_spread() {
    let mut settings = settings();
    (settings.profile.pause_spread, settings.loader.makes_finalizer) = (0.3, false);
    let all = pauses(settings, Bytes::from_mib(16), 1_000);
    let logs = Vec::from_iter(all.iter().map(|it| (it.pause.millis() / 1.5).ln()));
    let mean = |power| logs.iter().map(|it| it.powi(power)).sum::<f64>() / logs.len() as f64;
    assert!(
        mean(1).abs() < 0.03 && (mean(2).sqrt() - 0.3).abs() < 0.03,
        "{}, {}",
        mean(1),
        mean(2)
    );
}

#[test]
fn running_the_finalizers_lengthens_the_frame_and_not_the_pause() {
    let slowest_frame = |us, suppresses_finalizer| {
        let mut settings = settings();
        settings.profile.prices.get_mut("gc.finalizer_run").unwrap().us = us;
        settings.profile.heaps.young_budget_bytes = 920 * 50;
        settings.loader.suppresses_finalizer = suppresses_finalizer;
        let (mut app, owner) = app_with(settings);
        pass_through::<BootRender>(&mut app, owner);
        (0..60).map(|_| run_frame(&mut app)).map(|it| (it.work, it.pause)).max().unwrap()
    };
    let (work, pause) = slowest_frame(0.0, false);
    assert_eq!(slowest_frame(1.0, false), (work + Nanos::from_micros(50), pause));
    assert_eq!(slowest_frame(1.0, true), slowest_frame(0.0, true));
}
