use framelab_sim::{Key, Keyboard, Phase};

use super::WindowKey::{Comma, Escape, H, Key0, Minus, P, Period, Right};
use super::*;

fn walk(script: impl IntoIterator<Item = Vec<Event>>) -> (Run, WindowState) {
    let mut run = Run::start(scene("walk", "60", "1")).unwrap();
    let state = play_scripted(&mut run, OPTIONS, None, script);
    (run, state)
}

fn frames(mut run: Run) -> u64 {
    run.summary().frames
}

fn all_differ(pictures: &[Image]) -> bool {
    (0..pictures.len()).all(|index| !pictures[..index].contains(&pictures[index]))
}

#[test]
fn a_paused_game_runs_no_frame() {
    let script = [taps(&[P])].into_iter().chain(vec![Vec::new(); 20]).chain([taps(&[Escape])]);
    assert_eq!(frames(walk(script).0), 1);
}

#[test]
fn each_of_several_quick_step_keys_runs_a_frame() {
    assert_eq!(frames(walk([taps(&[Period, Period, Period, Escape])]).0), 4);
}

#[test]
fn a_frame_is_six_phase_steps_each_with_its_own_picture() {
    let script = |steps| vec![taps(&[Comma]); steps].into_iter().chain([taps(&[Escape])]);
    let (run, state) = walk(script(Phase::ALL.len()));
    assert!(all_differ(&state.pictures));
    assert_eq!(frames(run), 2);
    // Quitting inside a frame lets it finish.
    assert_eq!(frames(walk(script(Phase::ALL.len() + 1)).0), 3);
}

#[test]
fn every_overlay_shows_something_and_can_be_hidden() {
    let toggles = OVERLAY_KEYS.iter().map(|&key| taps(&[Key0, key]));
    let ending = [taps(&[Key0, H]), taps(&[H]), taps(&[Escape])];
    let (_, state) = walk([taps(&[P])].into_iter().chain(toggles).chain(ending));
    let (last, shown) = state.pictures[1..].split_last().unwrap();
    assert!(all_differ(shown) && *last == shown[0]);
}

#[test]
fn overlays_steps_and_slow_time_change_no_figure() {
    let overlays = taps(&OVERLAY_KEYS);
    let script = [overlays, taps(&[Comma; 9]), taps(&[Period, Minus, P])];
    assert_eq!(summary(&mut walk(script).0), without_a_window(scene("walk", "60", "1")));
}

#[test]
fn each_frame_is_held_for_its_interval_times_the_slowdown() {
    for (presses, slowdown) in [(0, 1), (2, 4)] {
        let mut run = Run::start(scene("walk", "50", "0.24")).unwrap();
        let state = play_scripted(&mut run, OPTIONS, None, [taps(&vec![Minus; presses])]);
        // The first frame was held before the keys came, and the last is not held.
        assert_eq!(state.now, Duration::from_millis(20 + 10 * 20 * slowdown));
    }
}

#[test]
fn feel_holds_each_frame_for_its_cost_and_changes_no_figure() {
    let scenario = scene("walk", "free", "0.5");
    let mut run = Run::start(scenario.clone()).unwrap();
    let state = play_scripted(&mut run, Options { feel: true, ..OPTIONS }, None, []);
    let last_start = run.world().resource::<framelab_sim::Ledger>().last_frame().start;
    assert_eq!(state.now, Duration::from_nanos(last_start.0));
    assert_eq!(summary(&mut run), without_a_window(scenario));
}

#[test]
fn losing_focus_releases_held_keys() {
    for (then, is_held) in [(vec![], true), (vec![Event::LostFocus], false)] {
        let mut run = Run::start(Scenario::with_defaults().unwrap()).unwrap();
        let script = [vec![Event::Down(Right)], then, taps(&[Period, Escape])];
        play_scripted(&mut run, OPTIONS, None, script);
        assert_eq!(run.world().resource::<Keyboard>().down().contains(Key::Right), is_held);
    }
}
