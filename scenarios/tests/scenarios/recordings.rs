use bevy_app::App;
use framelab_scenarios::{Assignments, InputError, Overrides, Recorder, Scenario};
use framelab_sim::{
    Clock, FrameTime, Key, Nanos, Notices, Pace, Profile, Settings, StateHash, new_app,
};

fn read(text: &str) -> Result<Scenario, InputError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    std::fs::write(&path, text).unwrap();
    Scenario::load(path.to_str().unwrap())
}

fn with_words(words: &str) -> Result<Scenario, InputError> {
    read(&format!("(\npace: 60,\nrecording: [\n\"=2\",\n\"{words}\",\n],\n)"))
}

fn play(scenario: &Scenario, frames: usize) -> App {
    let mut app = scenario.assemble().unwrap();
    (0..frames).for_each(|_| app.update());
    app
}

#[test]
fn every_word_of_version_one_is_read_and_written_back() {
    let scenario = with_words("+right 50000000 -Right @3 =1 end:4:00000000000000ff").unwrap();
    assert_eq!(scenario.seconds.nanos(), Nanos(100_000_001));
    assert_eq!(play(&scenario, 4).world().resource::<FrameTime>().now(), Nanos(100_000_001));
    let words = "\"=2 +Right 50000000 -Right @3 =1 end:4:00000000000000ff\"";
    assert!(scenario.to_one_file().contains(words));
}

#[test]
fn a_replay_that_ends_in_another_state_says_so() {
    let app = play(&with_words("=4 end:6:ff").unwrap(), 6);
    assert!(app.world().resource::<Notices>().warnings()[0].contains("drifted"));
}

#[test]
fn damage_is_refused_with_its_place() {
    for (words, line, cause) in [
        ("=x end:2:0", 5, "`=x` is no key, count or frame's duration"),
        ("0 end:3:0", 5, "`0` is no key"),
        ("é end:2:0", 5, "`é` is no key"),
        ("+Rigt end:2:0", 5, "`Right`"),
        ("=1", 3, "cut short"),
        ("=1 end:9:0", 3, "holds 3 frames, but its last word says 9"),
        ("end:2:0 =1 end:3:0", 3, "goes on after"),
        ("=4294967295 end:3:0", 3, "over a day"),
        ("18446744073709551615 end:3:0", 3, "over a day"),
    ] {
        let error = with_words(words).unwrap_err().to_string();
        assert!(error.contains(&format!("mine.ron:{line}:")) && error.contains(cause), "{error}");
    }
}

#[test]
fn only_changes_that_contradict_a_recording_are_refused() {
    let apply = |changes| with_words("=58 end:60:0").unwrap().apply(changes);
    let none = Overrides::default;
    for (changes, flag) in [
        (Overrides { pace: Some(Pace::Free), ..none() }, "--pace"),
        (Overrides { seed: Some(1), ..none() }, "--seed"),
        (Overrides { has_enemies: Some(false), ..none() }, "--enemies"),
        (Overrides { seconds: "1.1".parse().ok(), ..none() }, "--seconds"),
    ] {
        assert!(apply(changes).unwrap_err().to_string().starts_with(flag));
    }
    let (pace, seconds) = ("60".parse().ok(), "0.5".parse().ok());
    assert_eq!(apply(Overrides { pace, seconds, jitter_seed: Some(3), ..none() }), Ok(()));
}

#[test]
fn a_recording_made_with_a_real_thread_replays_on_the_model_clock() {
    let scenario = read(r#"(based_on: "crowd", clock: wall, set: "guest.thread=own")"#).unwrap();
    let (mut app, mut recorder) = (scenario.assemble().unwrap(), Recorder::new(scenario.pace));
    for frame in 0..200 {
        let length = Nanos::from_millis(5 + frame * 7 % 50);
        app.world_mut().resource_mut::<FrameTime>().dictate(length);
        app.update();
        recorder.add_frame(app.world(), &[]);
    }
    let mut recording = read(&scenario.with_recording(&recorder).unwrap().to_one_file()).unwrap();
    recording.clock = Clock::Model;
    let hash = |app: &App| app.world().resource::<StateHash>().value();
    assert_eq!(hash(&play(&recording, 200)), hash(&app));

    let set = Some(Assignments(vec!["guest.thread=game".parse().unwrap()]));
    let error = recording.apply(Overrides { set, ..Overrides::default() }).unwrap_err();
    assert!(error.to_string().contains("guest.thread"), "{error}");
}

#[test]
fn an_hour_of_uneven_frames_takes_under_a_third_of_a_file() {
    // No game, since only the frames' times and keys matter here.
    let mut app = new_app(Settings::new(Profile::unpriced()));
    let mut recorder = Recorder::new(Pace::Free);
    for frame in 0..3_600 * 125 {
        app.world_mut().resource_mut::<FrameTime>().dictate(Nanos(8_000_000 + frame));
        app.update();
        let keys = [(Key::Space, frame % 50 == 0)];
        recorder.add_frame(app.world(), if frame % 25 == 0 { &keys } else { &[] });
    }
    let text = Scenario::with_defaults().unwrap().with_recording(&recorder).unwrap().to_one_file();
    assert!(text.len() < (16 << 20) / 3 && !recorder.is_full(), "{}", text.len());
    assert_eq!(read(&text).unwrap().seconds.nanos(), app.world().resource::<FrameTime>().now());
}
