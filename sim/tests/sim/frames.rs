use bevy_ecs::prelude::*;
use framelab_sim::*;

use crate::support::*;

fn jittery(jitter_seed: u64) -> Settings {
    let mut settings = Settings { jitter_seed, ..settings() };
    settings.profile.jitter = Jitter { spread: 0.2, spike_chance: 0.1, spike_size: 1.0 };
    settings
}

fn spend_ms(millis: u64) -> impl FnMut(ResMut<Ledger>) {
    move |mut ledger| ledger.spend(Nanos::from_millis(millis), Bytes::ZERO)
}

#[test]
fn work_is_charged_to_its_phase_and_becomes_the_next_dt() {
    let (mut app, _) = app_with(settings());
    app.add_systems(ModFrame, spend_ms(2)).add_systems(Draw, spend_ms(4));
    app.add_systems(Present, spend_ms(8));
    assert_eq!(run_frame(&mut app).phases.map(Nanos::millis), [0.0, 1.0, 0.0, 2.0, 4.0, 8.0]);
    assert_eq!(run_frame(&mut app).dt, Nanos::from_millis(15));
}

#[test]
fn phases_sum_to_the_frame_under_jitter() {
    let (mut app, _) = app_with(jittery(0));
    app.add_systems(Draw, spend_ms(3));
    for _ in 0..100 {
        let frame = run_frame(&mut app);
        assert_eq!(frame.phases.into_iter().sum::<Nanos>(), frame.work);
    }
}

#[test]
fn the_jitter_seed_picks_the_frame_times() {
    let times = |seed| {
        let (mut app, _) = app_with(jittery(seed));
        [(); 5].map(|()| run_frame(&mut app).work)
    };
    assert_eq!(times(1), times(1));
    assert_ne!(times(1), times(2));
}

#[test]
fn the_ledger_closes_the_frame_even_if_a_handler_skips_the_whole_loop() {
    let (mut app, owner) = app_with(settings());
    app.add_systems(Draw, spend_ms(4));
    app.world_mut().hook::<BootMainLoop>(owner, |_, _, ()| Ok(()));
    assert_eq!(run_frame(&mut app).work, Nanos(1_002_400));
    assert_eq!(run_frame(&mut app).index, 1);
}

#[test]
fn the_wall_clock_never_includes_modelled_time() {
    let (mut app, _) = app_with(Settings { clock: Clock::Wall, ..settings() });
    let day = Nanos::from_seconds(86_400.0);
    app.add_systems(Draw, move |mut ledger: ResMut<Ledger>| ledger.spend(day, Bytes::from_mib(16)));
    let frame = run_frame(&mut app);
    assert!(frame.work < day);
    assert_eq!(frame.pause, Nanos::from_micros(1_500));
}

#[test]
fn a_meter_without_a_price_is_found_before_the_run() {
    let (mut app, _) = app_with(settings());
    app.world_mut().resource_mut::<Ledger>().meter("new.work");
    assert_eq!(ledger(&app).unpriced_meters(), ["host.call", "new.work"]);
}

#[test]
fn a_press_lasts_one_frame_and_a_hold_until_its_release() {
    let (mut app, _) = app_with(settings());
    app.add_systems(ModFrame, |world: &mut World| {
        let keys = world.resource::<Keyboard>();
        log(world, format!("{} {}", keys.pressed().contains(Key::X), keys.down().contains(Key::X)));
    });
    app.world_mut().resource_mut::<Keyboard>().set(Key::X, true);
    app.update();
    app.update();
    assert_eq!(take_log(&mut app), ["true true", "false true"]);
}
