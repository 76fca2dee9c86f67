use bevy_app::App;
use framelab_kirby::Guest;
use framelab_render_soft::{Image, Screen};

use crate::play;

fn picture(app: &mut App) -> &Image {
    app.world_mut().resource_mut::<Screen>().into_inner().picture()
}

#[test]
fn the_emulator_and_the_native_guest_agree_on_every_step_and_pixel() {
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
