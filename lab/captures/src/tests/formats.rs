//! The files of each tool, and the rows in them that are no frames.

use super::*;

const UNREAL: &str = "\
EVENTS,FrameTime,GameThreadTime
,10.500,5
Map loaded,12.250,5
,9.125,5,0.25
,40.000,5,0.25,7
EVENTS,FrameTime,GameThreadTime,Late,Later
[HasHeaderRowAtEnd],1,[platform],Windows,[config],Test,[commandline],\" -a,b\"
";
const FRAPS: &str = "\
Frame, Time (ms)
    1,     0.000
    2,    10.500
    3,    22.750
    4,    31.875
    5,    71.875
";
const CAPFRAMEX: &str = r#"{"Hash": "a", "Info": {"ProcessName": "game.exe"}, "Runs": [{"CaptureData": {
    "TimeInSeconds": [0.0105, 0.02275, 0.031875, 0.071875], "Dropped": [false, false, false, true],
    "MsBetweenPresents": [10.5, 12.25, 9.125, 40], "MsBetweenDisplayChange": [10.5, 12.25, "NaN", null]}}]}"#;

fn afterburner(columns: &str, cells: &str) -> String {
    let samples =
        (50..80).map(|it| format!("80, 01-01-2025 12:{:02}:{:02},{cells}\n", it / 60, it % 60));
    let date = "01-01-2025 12:00:49";
    format!(
        "00, {date}, Hardware monitoring log v1.6\n02, {date},{columns}\n03, {date},Frametime ,ms ,0,200,1,1\n"
    ) + &String::from_iter(samples)
}

#[test]
fn fraps_unreal_capframex_and_two_gpus_give_their_frame_times() {
    let ocat = "Application,MsBetweenPresents,Motherboard,GPU #,GPU\n\
                a,10.500,Board,2,One,Two,1,2,3\na,12.250\na,9.125\na,40.000\n";
    let cut_unreal = &UNREAL[..UNREAL.rfind("EVENTS").unwrap()];
    for (text, source) in [
        (FRAPS, "FRAPS"),
        (UNREAL, "Unreal's CSV profiler"),
        (cut_unreal, "Unreal's CSV profiler"),
        (CAPFRAMEX, "CapFrameX"),
        (ocat, "OCAT"),
    ] {
        let saved_again = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for text in [text, &saved_again] {
            assert_eq!(times(text), (TIMES.to_vec(), Vec::new()), "{text}");
            assert_eq!(stats(text).source, source);
        }
    }
    assert_eq!(stats(CAPFRAMEX).process.as_deref(), Some("game.exe"));
}

#[test]
fn the_runs_of_capframex_are_counted_end_to_end() {
    let run = r#"{"CaptureData": {"TimeInSeconds": [7.01, 7.03], "MsBetweenPresents": [10, 20]}}"#;
    let stats = stats(format!(r#"{{"Runs": [{run}, {}]}}"#, run.replace("7.", "90.")));
    assert_eq!((stats.frames, stats.seconds), (4, 0.06));
    assert_eq!(stats.warnings, ["it holds 2 runs, which are counted end to end"]);
}

#[test]
fn afterburners_rows_are_samples_at_its_frame_rate() {
    for (columns, cells) in [
        ("GPU usage ,Framerate ,Frametime ", "50.000 ,125.000 ,14.000 "),
        ("Frametime ,Frametime ", "8.000 ,14.000 "),
    ] {
        let whole = afterburner(columns, cells);
        let without_codes = whole.lines().filter(|it| it.starts_with("02") || it.starts_with("80"));
        let trimmed = stats(String::from_iter(without_codes.map(|it| format!("{}\n", &it[4..]))));
        let stats = stats(whole);
        assert_eq!((trimmed.sampled, trimmed.seconds), (true, 30.0));
        assert_eq!(
            (stats.sampled, stats.frames, stats.seconds, stats.fps),
            (true, 30, 30.0, 125.0)
        );
        assert!(matches!(&stats.warnings[..], [only] if only.contains("samples and not frames")));
    }
}

#[test]
fn a_file_with_no_frames_or_a_damaged_one_is_refused_with_its_real_cause() {
    for (text, line, cause) in [
        (FRAPS.replace("31.875", "9.125"), Some(5), "the time goes back here"),
        (UNREAL.replace("40.000", "40,000"), Some(5), "more cells than the header at the end"),
        ((1..20).map(|it| format!("{it}\n")).collect(), None, "count up by one"),
        (UNREAL.repeat(2), Some(8), "header stands here again"),
        (CAPFRAMEX[..120].to_owned(), None, "is cut short"),
        (CAPFRAMEX.replace(", 40]", "]"), None, "`TimeInSeconds` has 4 values"),
        (CAPFRAMEX.replace("9.125", "-1"), None, "in run 1, frame 3: a frame cannot take -1"),
        (CAPFRAMEX.replace("9.125", "\"x\""), None, "is not a number"),
        (r#"{"format_version": 1}"#.to_owned(), None, "no `Runs`"),
        (afterburner("GPU usage", "50"), Some(2), "neither `Framerate` nor `Frametime`"),
        (afterburner("Framerate", "50").repeat(2), Some(35), "header stands here again"),
        ("Duration,Total Frames,Average FPS\n1,2,3\n".to_owned(), None, "PresentMon's summary"),
        ("Frames, Time (ms), Min, Max, Avg\n1,2,3,4,5\n".to_owned(), None, "FRAPS's summary"),
    ] {
        let fault = read(&text).unwrap_err();
        assert!(fault.line == line && fault.cause.contains(cause), "{text}: {fault:?}");
    }
}

#[test]
fn rows_of_totals_and_averages_are_left_out_and_named() {
    let numbered = "frame,frame_ms\n0,10.5\n1,12.25\n2,9.125\n3,40\n";
    let column = "ms\n10.5\n12.25\n9.125\n40\n";
    for (table, last_rows) in [
        (numbered, "Total,71.875"),
        (numbered, "Average,17.97\nMax,40\n1% low,25"),
        (numbered, "Yhteensä,71.9"),
        (numbered, ",17.97"),
        (numbered, "6,71.875"),
        (column, "71.875"),
        (column, "17.96875"),
        (column, "Total: 71.875"),
        (column, "Average\n17.97"),
        (column, "40;Max"),
        (PRESENT_MON, "Average FPS,55.6"),
        (PRESENT_MON, ",,,,17.969,0.125"),
        (PRESENT_MON, ",,,Sum,71.875,0.500"),
        (FRAPS, "Total,136.999"),
    ] {
        let (times, warnings) = times(format!("{table}{last_rows}\n"));
        let line = format!(
            "of totals or averages left out; the first is line {}",
            table.lines().count() + 1
        );
        assert_eq!(times, TIMES, "{last_rows}");
        assert!(
            matches!(&warnings[..], [only] if only.ends_with(&line)),
            "{last_rows}: {warnings:?}"
        );
    }
    assert_eq!(times(numbered.replace("ms\n", "ms\nTotal,71.875\n")).0, TIMES);
}

#[test]
fn frames_that_only_look_like_totals_are_kept() {
    for (text, frames) in [
        ("preset,frame_ms\nmax,10\nmax,11\nmin,5\nmin,6\n", 4),
        ("Application,FrameTime\nTotal War.exe,10\n", 1),
        ("frame_ms,note\n10,\n30,max\n", 2),
        ("10\n10\n10\n10\n40\n", 5),
        ("10.5\n10\n10\n30.5\n10\n", 5),
        ("10\n20\n15\n15\n", 4),
    ] {
        let (times, warnings) = times(text);
        assert_eq!((times.len(), warnings), (frames, Vec::new()), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), failure_persistence: None, cases: 600, ..ProptestConfig::default() })]

    #[test]
    fn no_damage_to_any_format_panics(
        format in 0..6_usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[-0-9,;.\"\n\re#:]{0,3}|e300|Total"), 1..6),
    ) {
        let (samples, timed) = (afterburner("Framerate", "50"), present_mon(1, [(16.7, 16.7), (8.0, 33.3)].repeat(30)));
        let mut text = [PRESENT_MON, UNREAL, FRAPS, CAPFRAMEX, &samples, &timed][format].to_owned();
        for (at, new) in &edits {
            let at = at.index(text.len());
            text.replace_range(at..at + 1, new);
        }
        if let Ok(capture) = read(&text) {
            let stats = Stats::of(&capture);
            prop_assert!(stats.frames > 0 && stats.fps.is_finite() && stats.seconds.is_finite());
        }
    }
}
