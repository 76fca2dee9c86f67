mod clock;
mod formats;
mod screen;

use framelab_sheet::Fault;
use framelab_sim::Nanos;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;

use super::read::Log;
use super::*;

const PRESENT_MON: &str = "\
Application,ProcessID,SwapChainAddress,SyncInterval,MsBetweenPresents,MsInPresentAPI
game.exe,7,0xA,0,10.500,0.125
game.exe,7,0xA,0,12.250,0.125
game.exe,7,0xA,0,9.125,0.125
game.exe,7,0xA,0,40.000,0.125
";
const TIMES: [f64; 4] = [10.5, 12.25, 9.125, 40.0];

fn read(bytes: impl AsRef<[u8]>) -> Result<Capture, Fault> {
    let selection = Selection::default();
    Capture::of(Log::read(bytes.as_ref(), "run.csv", &selection)?, "run.csv", &selection)
}

fn cut_short(line: u64) -> String {
    format!("its last line, {line}, is cut short and was skipped")
}

#[track_caller]
fn times(bytes: impl AsRef<[u8]>) -> (Vec<f64>, Vec<String>) {
    let capture = read(bytes).unwrap();
    (capture.times.iter().map(|time| time.millis()).collect(), capture.warnings)
}

#[track_caller]
fn stats(bytes: impl AsRef<[u8]>) -> Stats {
    Stats::of(&read(bytes).unwrap())
}

/// PresentMon's log of `frames`, each with its milliseconds between presents and on screen.
fn present_mon(sync_interval: u8, frames: impl IntoIterator<Item = (f64, f64)>) -> String {
    let mut end = 0.0;
    let rows = frames.into_iter().map(|(millis, shown)| {
        end += millis / 1e3;
        format!("game.exe,{sync_interval},{end:.6},{millis:.3},{shown:.3}\n")
    });
    "Application,SyncInterval,TimeInSeconds,MsBetweenPresents,MsBetweenDisplayChange\n".to_owned()
        + &String::from_iter(rows)
}

fn of_millis(times: impl IntoIterator<Item = f64>) -> Stats {
    let times = times.into_iter().map(|millis| Nanos::from_seconds(millis / 1e3)).collect();
    Stats::of(&Capture { times, ..Capture::default() })
}

fn uniform(seed: u64) -> impl FnMut() -> f64 {
    let mut stream = framelab_sim::Seed(seed).stream("test");
    move || stream.random()
}

#[test]
fn every_dialect_gives_its_frame_times() {
    let table = |header: &str, row: &dyn Fn(f64) -> String| {
        format!("{header}\n{}\n", TIMES.map(row).join("\n"))
    };
    let mango_hud = "os,cpu\nLinux,Some CPU\nfps,frametime,cpu_load";
    for text in [
        PRESENT_MON.to_owned(),
        table("Application,FrameTime,CPUBusy,CPUWait", &|ms| format!("a,{ms},1,1")),
        table("Application,CPUBusy,CPUWait", &|ms| format!("a,{},2", ms - 2.0)),
        table("//Game=a\n//Comment=b, c\nApplication,msBetweenPresents", &|ms| format!("a,{ms}")),
        table("Application,MsBetweenPresents,Motherboard", &|ms| {
            format!("a,{ms}{}", if ms == 10.5 { ",\"b, c\"" } else { "" })
        }),
        table(mango_hud, &|ms| format!("{},{ms},5", 1e3 / ms)),
        table(mango_hud, &|ms| format!("{},{},5", 1e3 / ms, ms * 1e3)),
        table("frame,Frame time (ms)", &|ms| format!("1,{ms}")),
        table("", &|ms| ms.to_string()),
        table("My run\nms", &|ms| ms.to_string().replace('.', ",")),
    ] {
        assert_eq!(times(&text), (TIMES.to_vec(), Vec::new()), "{text}");
    }
}

#[test]
fn a_spreadsheet_changes_no_figure() {
    let semicolons =
        PRESENT_MON.replace(',', ";").replace("0.", "0,").replace("2.", "2,").replace("9.", "9,");
    let quoted = format!("\"{}", semicolons.replace(';', "\",\"").replace('\n', "\"\n\""))
        .trim_end_matches('"')
        .to_owned();
    let utf16: Vec<u8> =
        format!("\u{feff}{semicolons}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        PRESENT_MON.replace(',', "\t"),
        PRESENT_MON.to_uppercase(),
        PRESENT_MON.trim_end().to_owned(),
        format!("\u{feff}{}", PRESENT_MON.replace('\n', "\r\n")),
        format!("Tuesday's run,,,\n,,,\n{}", PRESENT_MON.replace('\n', "\n,,,,,\n\n")),
        semicolons,
        quoted,
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(
            times(&bytes),
            (TIMES.to_vec(), Vec::new()),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_last_line_is_skipped_wherever_it_is_cut() {
    let start = PRESENT_MON.trim_end().rfind('\n').unwrap() + 1;
    for end in start + 1..PRESENT_MON.trim_end().len() {
        assert_eq!(times(&PRESENT_MON[..end]), (TIMES[..3].to_vec(), vec![cut_short(5)]), "{end}");
    }
    assert_eq!(times("9.25\n8.75\n9.50\n1").1, [cut_short(4)]);
}

#[test]
fn a_missing_time_is_left_out_with_a_warning() {
    let (times, warnings) = times(PRESENT_MON.replace("12.250", "NA"));
    assert_eq!(
        (times.len(), warnings),
        (3, vec!["1 row without a frame time left out; the first is line 3".to_owned()])
    );
}

#[test]
fn what_cannot_be_trusted_is_refused_with_its_line_and_its_cause() {
    for (text, line, cause) in [
        (PRESENT_MON.replace("12.250", "12.x"), Some(3), "`12.x` is not a number"),
        (PRESENT_MON.replace("12.250", "-1"), Some(3), "cannot take -1"),
        (PRESENT_MON.replace("12.250", "1e300"), Some(3), "centuries"),
        (PRESENT_MON.replace("12.250", "12,250"), Some(3), "needs quotes"),
        (PRESENT_MON.replace("12.250", "\"1,225\""), Some(3), "decimal mark"),
        (PRESENT_MON.replace("0,12.250", "12.250"), Some(3), "only 5 cells"),
        (PRESENT_MON.replace("MsInPresentAPI", "msbetweenpresents"), Some(1), "two columns"),
        (PRESENT_MON.repeat(2), Some(6), "header stands here again"),
        (PRESENT_MON.replace('.', ""), None, "no time in milliseconds"),
        (PRESENT_MON.replace("MsBetweenPresents", "Other"), None, "no column of frame times"),
        ("fps\n60\n61\n".to_owned(), Some(1), "must hold milliseconds"),
        ("0.016\n0.017\n".to_owned(), None, "are they seconds"),
        ("16.x\n17\n".to_owned(), Some(1), "not a number"),
        ((1..20).map(|it| format!("{it},16\n")).collect(), None, "a frame's number"),
        ("1% Min FPS,Average FPS\n1,2".to_owned(), None, "MangoHud's summary"),
        (String::new(), None, "no frames"),
    ] {
        let fault = read(&text).unwrap_err();
        assert!(fault.line == line && fault.cause.contains(cause), "{text}: {fault:?}");
    }
}

#[test]
fn rows_that_fill_little_of_their_time_are_samples() {
    let rows: String = (0..50).map(|row| format!("100,10,{}\n", row * 100_000_000_u64)).collect();
    let stats = Stats::of(&read(format!("fps,frametime,elapsed\n{rows}")).unwrap());
    assert_eq!((stats.sampled, stats.fps, stats.seconds), (true, 100.0, 5.0));
    assert!(stats.warnings[0].contains("samples and not frames"));
}

#[test]
fn a_beat_is_found_among_stray_spikes_though_it_wanders() {
    for (seed, period) in [(1, 0.4), (2, 1.3), (3, 4.0)] {
        let (mut uniform, mut due) = (uniform(seed), period);
        let stats = of_millis((0..6_000).map(|_| {
            let is_stray = uniform() < 0.001;
            let millis = 9.0 + 2.0 * uniform() + if due <= 0.0 || is_stray { 12.0 } else { 0.0 };
            due += if due <= 0.0 { period * (0.95 + 0.1 * uniform()) } else { 0.0 } - millis / 1e3;
            millis
        }));
        let found = stats.stutter.unwrap().period_s;
        assert!((found / period - 1.0).abs() < 0.03, "{found} for {period}");
    }
}

#[test]
fn spikes_at_random_are_no_beat_and_free_frames_no_cap() {
    for seed in 0..100 {
        let (mut uniform, chance) = (uniform(seed), 0.001 * (1 + seed % 40) as f64);
        let stats = of_millis((0..3_000).map(|_| {
            14.0 + 5.0 * uniform() + if uniform() < chance { 30.0 * uniform() } else { 0.0 }
        }));
        assert_eq!((stats.stutter, stats.capped_hz), (None, None), "{seed}");
    }
}

#[test]
fn a_cap_is_found_through_noise_and_missed_refreshes() {
    for (hertz, noise) in [(60.0, 1.5), (144.0, 0.4), (141.0, 0.01)] {
        let (mut uniform, mut late) = (uniform(1), 0.0);
        let stats = of_millis((0..1_000).map(|_| {
            let before = std::mem::replace(&mut late, noise * uniform());
            1e3 / hertz * if uniform() < 0.02 { 2.0 } else { 1.0 } + late - before
        }));
        assert_eq!(stats.capped_hz, Some(hertz));
    }
}

#[test]
fn a_cap_is_found_when_every_frame_takes_several_refreshes() {
    for (hertz, fewest) in [(60.0, 1.0), (144.0, 2.0), (240.0, 3.0)] {
        let mut uniform = uniform(2);
        let times = (0..1_000).map(|_| 1e3 / hertz * (fewest + (2.1 * uniform()).floor()));
        assert_eq!(of_millis(times).capped_hz, Some(hertz));
    }
}

#[test]
fn a_title_that_names_a_column_is_no_header_and_an_empty_last_cell_cuts_nothing() {
    assert_eq!(times(format!("My game, frametime\n{PRESENT_MON}")), (TIMES.to_vec(), Vec::new()));
    assert_eq!(times("frame_ms,note\n16,a\n17,b\n50,\n"), (vec![16.0, 17.0, 50.0], Vec::new()));
}
