//! Frame times against the file's own clock.

use super::*;

/// The end in seconds and the milliseconds of 2,000 frames, with a spike in every 100th.
fn frames() -> Vec<(f64, f64)> {
    let (mut uniform, mut end) = (uniform(1), 0.0);
    let times =
        (0..2_000).map(|frame| if frame % 100 == 50 { 30.0 } else { 8.0 + 4.0 * uniform() });
    let stamped = times.map(|millis| {
        end += millis / 1e3;
        (end, millis)
    });
    stamped.collect()
}

type Dialect = (&'static str, fn(f64, f64) -> String);

/// Each tool's header, and its row for a frame's end and time.
const DIALECTS: [Dialect; 9] = [
    ("Application,TimeInSeconds,MsBetweenPresents", |end, ms| {
        format!("a,{:.6},{ms:.3}", 9.0 + end)
    }),
    ("Application,TimeInSeconds,MsBetweenPresents", |end, ms| {
        format!("a,{:.4},{ms:.3}", 1e3 * end)
    }),
    ("Application,CPUStartTime,FrameTime", |end, ms| format!("a,{:.4},{ms:.4}", 1e3 * end - ms)),
    ("Application,TimeInQPC,MsBetweenPresents", |end, ms| {
        format!("a,{:.0},{ms:.4}", 1e9 + 1e7 * end)
    }),
    ("Application,CPUStartDateTime,FrameTime", |end, ms| {
        format!("a,2025-1-1 12:00:{:09.6},{ms:.4}", end - ms / 1e3)
    }),
    ("fps,frametime,elapsed", |end, ms| format!("{},{:.0},{:.0}", 1e3 / ms, 1e3 * ms, 1e9 * end)),
    ("time_s,frame_ms", |end, ms| format!("{end:.5},{ms:.2}")),
    ("timestamp,frame_ms", |end, ms| format!("{:.0},{ms:.2}", 1.7e12 + 1e3 * end)),
    ("Elapsed,frame_ms", |end, ms| format!("{:.0},{ms:.2}", 1e6 * end)),
];

fn stats_in((header, row): Dialect, frames: impl IntoIterator<Item = (f64, f64)>) -> Stats {
    let rows: String = frames.into_iter().map(|(end, millis)| row(end, millis) + "\n").collect();
    stats(format!("{header}\n{rows}"))
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64, what: &str) {
    assert!((found - expected).abs() <= within, "{what}: {found} for {expected}");
}

#[test]
fn a_whole_capture_agrees_with_its_clock_however_coarse_or_noisy_that_is() {
    let odd: [Dialect; 5] = [
        ("time_s,frame_ms", |end, ms| format!("{},{ms}", end.floor())),
        ("time_s,frame_ms", |end, ms| format!("{end:.1},{ms:.0}")),
        ("time_s,frame_ms", |end, ms| format!("{},{ms}", end + (ms * 1e3).fract() / 200.0)),
        ("Application,CPUStartQPC,FrameTime", |end, ms| {
            format!("a,{:.0},{ms}", 24e3 * (1e3 * end - ms))
        }),
        ("time,frame_ms", |_, ms| format!("noon,{ms}")),
    ];
    for dialect in DIALECTS.into_iter().chain(odd) {
        let stats = stats_in(dialect, frames());
        assert_eq!(
            (stats.missing_s, stats.sampled, stats.warnings),
            (0.0, false, vec![]),
            "{}",
            dialect.1(1.0, 1.0)
        );
    }
}

#[test]
fn one_missing_row_or_a_stretch_of_them_shows_on_every_clock() {
    for (dialect, cut) in DIALECTS.into_iter().flat_map(|it| [(it, 700..701), (it, 300..1_500)]) {
        let mut rows = frames();
        let missing_s = rows.drain(cut).map(|it| it.1 / 1e3).sum();
        let stats = stats_in(dialect, rows);
        assert_near(stats.missing_s, missing_s, 0.002, dialect.0);
        assert_near(stats.seconds, frames()[1_999].0, 0.002, dialect.0);
        assert!(!stats.sampled && stats.warnings[0].contains("in 1 gap"), "{:?}", stats.warnings);
    }
}

#[test]
fn with_every_other_row_missing_a_beat_keeps_its_true_period() {
    for dialect in &DIALECTS[..5] {
        let stats = stats_in(*dialect, frames().into_iter().step_by(2));
        assert_near(stats.stutter.unwrap().period_s, 1.02, 0.01, dialect.0);
        assert!(stats.warnings[0].starts_with("rows are missing"), "{:?}", stats.warnings);
    }
}

#[test]
fn a_row_now_and_then_is_a_sample() {
    let whole_seconds: Dialect =
        ("time,frame_ms", |end, ms| format!("12:00:{:02},{ms}", end as u8));
    for dialect in DIALECTS[5..].iter().chain([&whole_seconds]) {
        let stats = stats_in(*dialect, frames().into_iter().skip(1).step_by(10));
        assert!(stats.sampled && stats.stutter.is_none(), "{}", dialect.0);
        assert_near(stats.seconds, 20.4, 0.4, dialect.0);
        assert_near(stats.fps, 100.0, 2.0, dialect.0);
    }
}

#[test]
fn sorted_rows_are_put_back_and_repeated_or_joined_ones_get_a_warning() {
    let whole = stats_in(DIALECTS[0], frames());
    let mut sorted = frames();
    sorted.sort_by(|a, b| a.1.total_cmp(&b.1));
    for rows in [sorted, frames().into_iter().rev().collect()] {
        let stats = stats_in(DIALECTS[0], rows);
        assert_eq!((stats.stutter, stats.seconds), (whole.stutter, whole.seconds));
    }
    let twice = frames().into_iter().flat_map(|row| [row, row]);
    assert!(stats_in(DIALECTS[0], twice).warnings[0].ends_with("rows may be repeated"));
    let joined = stats_in(DIALECTS[0], frames().repeat(2));
    assert!(joined.warnings[0].contains("several captures") && joined.missing_s == 0.0);
}

#[test]
fn skipped_frame_numbers_are_missing_rows_and_no_hitch() {
    let fraps = stats("Frame, Time (ms)\n1,0\n2,10\n3,20\n9,80\n10,90\n11,100\n");
    assert_eq!(
        (fraps.frames, fraps.frame_ms.max, fraps.seconds, fraps.missing_s),
        (4, 10.0, 0.1, 0.06)
    );
    let warnings = stats("frame,frame_ms\n1,10\n2,11\n5,10\n").warnings;
    assert!(warnings[0].ends_with("it skips 2 frame numbers, first at line 4"), "{warnings:?}");
}

#[test]
fn skip_and_until_follow_the_clock() {
    let text = "time_s,frame_ms\n0,10\n0.01,12\n0.022,10\n5,20\n5.02,25\n5.045,20\n";
    let selection = Selection { process: None, window: Nanos::SECOND..Nanos::from_millis(5_030) };
    let log = Log::read(text.as_bytes(), "", &selection).unwrap();
    let stats = Stats::of(&Capture::of(log, "", &selection).unwrap());
    assert_eq!((stats.frames, stats.start_s, stats.seconds, stats.missing_s), (2, 5.0, 0.045, 0.0));
}

#[test]
fn a_stamp_that_cannot_be_read_gets_a_warning_and_costs_no_frame() {
    let stats = stats("time_s,frame_ms\n0,10\n?,12\n0.022,10\n0.032,11\n");
    assert!(stats.frames == 4 && stats.warnings[0].contains("first on line 3"), "{stats:?}");
}
