use std::sync::Mutex;

use bevy_app::App;
use framelab_kirby::Guest;
use framelab_render_soft::{Image, Screen};

use crate::play;

/// This process has one emulator.
static TURN: Mutex<()> = Mutex::new(());

fn picture(app: &mut App) -> &Image {
    app.world_mut().resource_mut::<Screen>().into_inner().picture()
}

#[test]
fn the_emulator_and_the_native_guest_agree_on_every_step_and_pixel() {
    let _turn = TURN.lock();
    for scene in ["walk", "crowd"] {
        // At this pace each frame has one guest step.
        let start =
            |console| play(&format!("(based_on: {scene:?}, pace: 60, console: {console})"), 0);
        let mut apps = ["desmume", "native"].map(start);
        for step in 1..=3_000 {
            apps.iter_mut().for_each(App::update);
            let [emulated, native] = apps.each_ref().map(|it| it.world().resource::<Guest>());
            assert_eq!(emulated.mailbox().header.steps, step);
            assert_eq!(emulated.mailbox(), native.mailbox(), "is pip.nds stale?");
            let [emulated, native] = apps.each_mut().map(picture);
            assert!(emulated == native, "the pictures of {scene} differ at step {step}");
        }
    }
}

#[test]
#[cfg(all(unix, target_arch = "x86_64"))]
fn the_recompiler_gives_the_interpreters_mailbox_on_every_step_of_crowd() {
    let _turn = TURN.lock();
    let mailboxes = |recompiler, clock| {
        let set = format!(r#"{{"guest.recompiler": "{recompiler}", "guest.clock": {clock}}}"#);
        // At this pace each frame has one guest step.
        let mut app =
            play(&format!("(based_on: \"crowd\", pace: 60, console: desmume, set: {set})"), 0);
        let warnings = app.world().resource::<framelab_sim::Notices>().warnings();
        assert!(warnings.iter().all(|it| !it.contains("changes nothing")), "{warnings:?}");
        let step = |_| {
            app.update();
            *app.world().resource::<Guest>().mailbox()
        };
        (0..3_000).map(step).collect::<Vec<_>>()
    };
    let interpreted = mailboxes("off", 1);
    assert_eq!(interpreted[2_999].header.steps, 3_000);
    assert!(interpreted.iter().flat_map(|it| it.output.enemies).any(|it| it.damage > 0));
    for clock in [1, 2] {
        for (recompiled, interpreted) in mailboxes("on", clock).iter().zip(&interpreted) {
            assert_eq!(recompiled, interpreted, "at {clock} times the clock");
        }
    }
}
