use std::path::Path;

use framelab_scenarios::{Catalogue, Loaded};
use framelab_sim::{BootRender, Clock, Hooking, Ledger};

use super::WindowKey::{Comma, Escape, Left, P, Period, Right, Space};
use super::*;

/// Plays `run`, and returns its recording, written as text and parsed again.
fn record(run: &mut Run, script: impl IntoIterator<Item = Vec<Event>>) -> Scenario {
    let (sender, saved) = std::sync::mpsc::channel();
    let recording = Recording::begin(run.scenario(), move |played| {
        sender.send(played.to_one_file()).unwrap();
        Ok(())
    });
    play_scripted(run, OPTIONS, Some(&recording), script);
    recording.save().unwrap();
    Scenario::parse("mine", &saved.recv().unwrap()).unwrap()
}

fn load(path: &Path) -> Scenario {
    Scenario::load(path.to_str().unwrap()).unwrap()
}

#[test]
fn a_recording_replays_every_figure_at_any_pace() {
    for pace in ["60", "free", "vsync:144"] {
        let mut run = Run::start(scene("walk", pace, "1")).unwrap();
        let script = [vec![Event::Down(Left)], taps(&[Comma, Space, Comma, P])];
        let replayed = without_a_window(record(&mut run, script));
        assert_eq!(replayed, summary(&mut run));
        assert_ne!(
            replayed["state_hash"],
            without_a_window(scene("walk", pace, "1"))["state_hash"]
        );
    }
}

#[test]
fn stepping_with_every_overlay_is_recorded_under_any_loop() {
    for set in [
        "loop.timestep=variable loop.integrator=euler",
        "loop.step_hz=120 loop.interpolate=off loop.wake_margin=100000",
        "loop.buffers=3 loop.max_steps=none",
    ] {
        let mut scenario = scene("walk", "vsync:144", "0.3");
        scenario.assign(set.split(' ').map(|it| it.parse().unwrap()).collect()).unwrap();
        let mut run = Run::start(scenario).unwrap();
        let (overlays, steps) = (taps(&OVERLAY_KEYS), vec![taps(&[Comma]); 14]);
        let script = [overlays, vec![Event::Down(Left)]].into_iter().chain(steps);
        let mut recorded = record(&mut run, script.chain([taps(&OVERLAY_KEYS), taps(&[P])]));
        assert_eq!(without_a_window(recorded.clone()), summary(&mut run), "{set}");
        assert!(recorded.assign(vec!["loop.step_hz=45".parse().unwrap()]).is_err());
    }
}

#[test]
fn taps_made_while_paused_reach_the_game() {
    let mut run = Run::start(scene("walk", "60", "1")).unwrap();
    let script = [taps(&[P]), taps(&[Space]), taps(&[Space]), taps(&[Period, Period, Escape])];
    let text = record(&mut run, script).to_one_file();
    assert!(text.contains(" =1 +Space -Space =1 +Space -Space =1 end:3:"), "{text}");
}

#[test]
fn the_window_shows_a_recording_again_and_ignores_the_games_keys() {
    let mut run = Run::start(scene("walk", "60", "0.5")).unwrap();
    let mut again = Run::start(record(&mut run, [taps(&[Space])])).unwrap();
    play_scripted(&mut again, OPTIONS, None, [vec![Event::Down(Right)], taps(&[Space])]);
    assert_eq!(summary(&mut again), summary(&mut run));
}

#[test]
fn a_change_of_level_replays_at_other_prices_and_on_the_other_clock() {
    let folder = tempfile::tempdir().unwrap();
    let (scene, profile) = (folder.path().join("scene.ron"), folder.path().join("slow.ron"));
    let prices = r#"{"load.room_tried": (us: 4000, source: Estimate(""))}"#;
    std::fs::write(&profile, format!("(based_on: \"software\", prices: {prices})")).unwrap();
    let plan = "[(at: 0.05, do: NextLevel)]";
    std::fs::write(&scene, format!("(seconds: 3, pace: 30, profile: \"slow.ron\", plan: {plan})"))
        .unwrap();
    let mut run = Run::start(load(&scene)).unwrap();
    drop(folder);

    // Every overlay is drawn at every phase of the frames in which the level is replaced.
    let overlays = taps(&OVERLAY_KEYS);
    let script = [overlays].into_iter().chain(vec![taps(&[Comma]); 30]).chain([taps(&[P])]);
    let mut recorded = record(&mut run, script);
    let played = summary(&mut run);
    assert!(played["game"]["loading_frames"].as_u64().unwrap() > 1);
    assert_eq!(without_a_window(recorded.clone()), played);

    let profile = Some(Loaded::open(Catalogue::Profiles.refer("gpu").unwrap()).unwrap());
    recorded
        .apply(Overrides { profile, clock: Some(Clock::Wall), ..Overrides::default() })
        .unwrap();
    let replayed = without_a_window(recorded);
    for key in ["state_hash", "frames", "fixed_steps", "guest_steps", "warnings"] {
        assert_eq!(replayed[key], played[key], "{key}");
    }
    for key in ["/game/loading_frames", "/game/loads/0/seed", "/game/loads/0/at_s"] {
        assert_eq!(replayed.pointer(key).unwrap(), played.pointer(key).unwrap(), "{key}");
    }
}

#[test]
fn a_failing_mod_ends_play_with_its_frames_saved() {
    let mut run = Run::start(scene("walk", "60", "1")).unwrap();
    let owner = run.world_mut().resource_mut::<Ledger>().register_mod("faulty");
    run.world_mut().hook::<BootRender>(owner, |world, original, ()| {
        original.call(world, ());
        if world.resource::<Ledger>().frames() == 4 { Err("it broke".into()) } else { Ok(()) }
    });
    let recorded = record(&mut run, []);
    assert_eq!(run.outcome().unwrap_err().exit_code(), 3);
    assert_eq!(without_a_window(recorded)["frames"], 5);
}

#[test]
fn a_fix_switched_in_the_window_lowers_the_crossings_and_is_recorded() {
    let mut run = Run::start(scene("walk", "60", "1")).unwrap();
    let recorded = record(&mut run, [vec![], vec![], taps(&[WindowKey::F2])]);
    let played = summary(&mut run);
    let crossings = played["hooks"]["HSprite.draw"]["crossings_per_frame"].as_f64().unwrap();
    assert!((1.0..10.0).contains(&crossings), "{crossings}");
    assert_eq!(without_a_window(recorded), played);
}

#[test]
fn a_failed_mod_is_off_until_its_file_is_saved_in_play_and_in_the_replay() {
    let folder = tempfile::tempdir().unwrap();
    let (file, scene) = (folder.path().join("my.lua"), folder.path().join("scene.ron"));
    std::fs::write(&file, "function update() assert(Application.frame() < 3) end").unwrap();
    std::fs::write(&scene, "(seconds: 2, pace: 50, mod: \"my.lua\", on_lua_error: turn_off)")
        .unwrap();
    let mut run = Run::start(load(&scene)).unwrap();
    std::fs::write(&file, "function update() Cost.spend(0, 1000) end").unwrap();
    let recorded = record(&mut run, []);
    drop(folder);

    let played = summary(&mut run);
    assert!(played["warnings"][0].as_str().unwrap().ends_with("It was turned off in frame 3."));
    let share_on = played["mods"]["my"]["garbage_kb_per_frame"].as_f64().unwrap();
    assert!((0.7..0.95).contains(&share_on), "{share_on}");
    assert_eq!(without_a_window(recorded), played);
}
