//! The real window, on a display of the test's own, with real key presses.

#![cfg(test)]

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use framelab_mobs::{Body, CELL, TheHero};
use framelab_scenarios::Scenario;
use serde_json::Value;

const FRAMELAB: &str = env!("CARGO_BIN_EXE_framelab");

/// A process that does not outlive its test.
struct Running(Child);

impl Running {
    fn signal(&self, name: &str) {
        let _ = Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // SIGTERM and not SIGKILL, so that Xvfb removes its socket.
        if let Ok(None) = self.0.try_wait() {
            self.signal("TERM");
            let _ = self.0.wait();
        }
    }
}

/// Polls `attempt` until it succeeds. Gives up after a minute or more, so that no test hangs.
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let found = (0..1_200).find_map(|_| {
        std::thread::sleep(Duration::from_millis(50));
        attempt()
    });
    found.unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

struct Desktop {
    game: Running,
    _server: Running,
    display: String,
    window: String,
    folder: tempfile::TempDir,
}

impl Desktop {
    fn play(flags: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -nolisten tcp -noreset -screen 0 1440x800x24".split(' '));
        let mut server = Running(server.stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim().parse::<u32>().expect("Xvfb starts"));

        let folder = tempfile::tempdir().unwrap();
        let mut game = Command::new(FRAMELAB);
        game.args(["play", "--json", "--record", "mine.ron"]).args(flags).current_dir(&folder);
        let game = Running(game.env("DISPLAY", &display).stdout(Stdio::piped()).spawn().unwrap());
        let mut desktop = Self { game, _server: server, display, window: String::new(), folder };
        desktop.window = eventually("the window", || {
            let found = desktop.xdotool("search --onlyvisible --name framelab");
            (!found.is_empty()).then_some(found)
        });
        desktop.xdotool(&format!("windowfocus --sync {}", desktop.window));
        desktop
    }

    fn xdotool(&self, line: &str) -> String {
        let mut command = Command::new("xdotool");
        let output = command.args(line.split_whitespace()).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("xdotool is installed").stdout).unwrap().trim().to_owned()
    }

    fn recording(&self) -> PathBuf {
        self.folder.path().join("mine.ron")
    }

    fn exit_code(&mut self) -> Option<i32> {
        eventually("the game to end", || self.game.0.try_wait().unwrap()).code()
    }

    fn summary(&mut self) -> Value {
        let mut text = String::new();
        self.game.0.stdout.take().unwrap().read_to_string(&mut text).unwrap();
        serde_json::from_str(&text).unwrap()
    }

    fn replay(&self) -> Value {
        let output = Command::new(FRAMELAB).args(["run", "--json"]).arg(self.recording()).output();
        let summary: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        assert_eq!(summary["warnings"], Value::Array(Vec::new()));
        summary
    }
}

#[test]
fn real_keys_move_the_hero_and_the_recording_replays_to_the_same_hash() {
    let mut desktop = Desktop::play(&[]);
    // Stepping makes the hero run for at least 45 frames, however busy the machine is.
    desktop.xdotool("key 1 2 3 4 5 6 p keydown Right key --repeat 45 period");
    desktop.xdotool("key space comma comma comma keyup Right key p key Escape");
    assert_eq!(desktop.exit_code(), Some(0));
    let played = desktop.summary();
    assert_eq!(played, desktop.replay());

    let mut app =
        Scenario::load(desktop.recording().to_str().unwrap()).unwrap().assemble().unwrap();
    let hero = app.world().resource::<TheHero>().0;
    let start = app.world().get::<Body>(hero).unwrap().feet();
    (0..played["frames"].as_u64().unwrap()).for_each(|_| app.update());
    assert!(app.world().get::<Body>(hero).unwrap().feet().x > start.x + 2.0 * CELL);
}

#[test]
fn a_full_stop_steps_a_frame_on_azerty() {
    // At three frames a second, only stepping gets far.
    let mut desktop = Desktop::play(&["--scale", "1", "--seconds", "600", "--pace", "3"]);
    let mut layout = Command::new("setxkbmap");
    assert!(layout.arg("fr").env("DISPLAY", &desktop.display).status().unwrap().success());
    desktop.xdotool("key p key --repeat 100 period key Escape");
    assert_eq!(desktop.exit_code(), Some(0));
    assert!(desktop.summary()["frames"].as_u64().unwrap() >= 100);
}

#[test]
fn ctrl_c_saves_the_recording_reports_and_checks_the_budget() {
    let mut desktop = Desktop::play(&["--feel", "--scale", "1", "--budget", "frames=0"]);
    desktop.xdotool("key --repeat 5 space");
    desktop.game.signal("INT");
    assert_eq!(desktop.exit_code(), Some(1));
    assert_eq!(desktop.summary(), desktop.replay());
}

#[test]
fn a_window_that_is_killed_still_saves_the_recording() {
    let mut desktop = Desktop::play(&["--scale", "1"]);
    desktop.xdotool(&format!("key --repeat 20 space windowkill {}", desktop.window));
    desktop.exit_code();
    assert!(desktop.replay()["frames"].as_u64().unwrap() > 0);
}
