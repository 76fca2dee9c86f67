//! Mods in Rust can call any hook point from inside any other.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_mobs::TheHero;
use framelab_mobs::points::*;
use framelab_scenarios::{ConsoleChoice, Scenario};
use framelab_sim::{
    BootMainLoop, BootRender, BootUpdate, CallSite, HookPoint, HookPoints, Hooking, Ledger, ModId,
    Notices,
};

fn game() -> (App, ModId) {
    let mut scenario = Scenario::load("walk").unwrap();
    (scenario.console, scenario.pace) = (Some(ConsoleChoice::Native), "30".parse().unwrap());
    let mut app = scenario.assemble().unwrap();
    let owner = app.world_mut().resource_mut::<Ledger>().register_mod("unruly");
    (app, owner)
}

fn call<P: HookPoint<Args = ()>>(world: &mut World) {
    CallSite::<P>::from_world(world).call(world, ());
}

#[test]
fn any_point_may_be_called_from_inside_any_other() {
    static IS_NESTED: AtomicBool = AtomicBool::new(false);
    let inner_calls: [fn(&mut World); 7] = [
        call::<BootMainLoop>,
        call::<BootUpdate>,
        call::<BootRender>,
        call::<MainUpdate>,
        call::<LevelUpdate>,
        call::<LevelPostUpdate>,
        call::<HudPostUpdate>,
    ];
    for inner in inner_calls {
        let (mut app, owner) = game();
        for point in app.world().resource::<HookPoints>().all().to_vec() {
            let is_due = AtomicBool::new(true);
            point.hook(app.world_mut(), owner, move |world, original, arguments| {
                if !IS_NESTED.load(Relaxed) && is_due.swap(false, Relaxed) {
                    IS_NESTED.store(true, Relaxed);
                    inner(world);
                    IS_NESTED.store(false, Relaxed);
                }
                original(world, arguments)
            });
        }
        (0..5).for_each(|_| app.update());
        assert_eq!(app.world().resource::<Ledger>().frames(), 5);
    }
}

#[test]
fn recursion_that_doubles_at_each_depth_is_a_failure_of_its_mod() {
    let (mut app, owner) = game();
    let hit = |world: &mut World| {
        let hero = world.resource::<TheHero>().0;
        CallSite::<EntityTakeHit>::from_world(world).call(world, (hero, 0.0, 0.0))
    };
    app.world_mut().hook::<EntityTakeHit>(owner, move |world, _, _| {
        // More stack than a test's thread has, over the depth that is allowed.
        std::hint::black_box(&mut [0_u8; 8 << 10]);
        Ok(hit(world) | hit(world))
    });
    hit(app.world_mut());
    let failure = app.world().resource::<Notices>().failure().unwrap().to_string();
    assert!(
        failure.starts_with("mod `unruly` failed in Entity.takeHit: hooked calls"),
        "{failure}"
    );
}
