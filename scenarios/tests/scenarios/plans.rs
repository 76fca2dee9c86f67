use bevy_app::App;
use framelab_mobs::{Body, CELL, Hero, TheHero};
use framelab_sim::{Ledger, Nanos};

use crate::play;

fn hero<C: bevy_ecs::component::Component>(app: &App) -> &C {
    app.world().get(app.world().resource::<TheHero>().0).unwrap()
}

fn fixed_steps(app: &App) -> u64 {
    let ledger = app.world().resource::<Ledger>();
    ledger.in_frame(ledger.find_meter(framelab_mobs::FIXED_STEP_METER).unwrap())
}

#[test]
fn a_step_repeats_until_its_end_at_any_pace() {
    for hertz in [24, 1000] {
        let plan = "[(at: 0.5, every: 1, until: 2.5, do: Tap(Space))]";
        let app = play(&format!("(hero: asleep, pace: {hertz}, plan: {plan})"), 5 * hertz);
        assert_eq!(hero::<Hero>(&app).jumps, 3);
    }
}

#[test]
fn a_stroll_turns_at_its_reach_and_ends_with_stop() {
    let mut app =
        play("(hero: asleep, pace: 60, plan: [(do: Stroll(cells: 4)), (at: 4, do: Stop)])", 0);
    let start = hero::<Body>(&app).feet().x;
    let offsets = [(); 300].map(|()| {
        app.update();
        ((hero::<Body>(&app).feet().x - start) / CELL).round() as i32
    });
    assert_eq!((offsets.iter().min(), offsets.iter().max()), (Some(&-4), Some(&4)));
    assert_eq!(hero::<Body>(&app).velocity.x, 0.0);
}

#[test]
fn a_step_that_costs_more_than_its_length_slows_the_game_and_does_not_snowball() {
    let plan = r#"[
        (do: Hook(point: "Hero.fixedUpdate", us: 40000)),
        (at: 20, do: Unhook(point: "Hero.fixedUpdate")),
    ]"#;
    let mut app = play(&format!("(plan: {plan})"), 30);
    let (mut steps, mut time) = (0, Nanos::ZERO);
    for _ in 0..50 {
        app.update();
        assert!(fixed_steps(&app) <= 4);
        steps += fixed_steps(&app);
        time += app.world().resource::<Ledger>().last_frame().work;
    }
    assert!((170.0..210.0).contains(&(time.millis() / 50.0)), "{time:?}");
    assert!((19.0..24.0).contains(&(steps as f64 / time.seconds())));

    // Once the cost is gone, nothing is owed.
    while app.world().resource::<Ledger>().last_frame().start < Nanos::from_millis(20_300) {
        app.update();
    }
    assert!(fixed_steps(&app) <= 1);
}
