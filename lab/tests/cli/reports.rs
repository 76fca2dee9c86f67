use serde_json::Value;

use crate::test_dir::TestDir;
use crate::{number, rows};

fn nanos(micros: &Value) -> u64 {
    (number(micros) * 1e3).round() as u64
}

#[test]
fn trace_slices_nest_strictly_and_sum_to_the_ledgers_times() {
    let dir = TestDir::empty();
    // At the second pace frames cost more than their period.
    for flags in ["--pace free", "--pace 200", "--clock wall --seconds 0.5"] {
        let seconds = if flags.contains("seconds") { "" } else { "--seconds 5" };
        dir.json(&format!("run crowd {seconds} {flags} --out run --force --trace-frames 10..410"));
        let (frames, trace) = (rows(&dir.read("run/frames.csv")), dir.read("run/trace.json"));
        let trace: Value = serde_json::from_str(&trace).unwrap();
        let on_thread = |thread: u32| {
            trace["traceEvents"]
                .as_array()
                .unwrap()
                .iter()
                .filter(move |it| it["ph"] == "X" && it["tid"] == thread)
        };
        let (mut open, mut by_depth) = (Vec::<u64>::new(), [0; 10]);
        let mut last_start = 0;
        for slice in on_thread(1) {
            let (start, length) = (nanos(&slice["ts"]), nanos(&slice["dur"]));
            open.retain(|&end| end > start);
            assert!(
                start >= last_start && open.last().is_none_or(|&end| start + length <= end),
                "{slice}"
            );
            assert_eq!(open.is_empty(), slice["name"] == "frame", "{slice}");
            by_depth[open.len()] += length;
            open.push(start + length);
            last_start = start;
        }
        let sum = |column: &str| -> u64 {
            frames
                .iter()
                .skip(10)
                .take(400)
                .map(|row| (row[column].parse::<f64>().unwrap() * 1e6).round() as u64)
                .sum()
        };
        let paused: u64 = on_thread(2).map(|slice| nanos(&slice["dur"])).sum();
        assert_eq!(
            [by_depth[0], by_depth[1], paused],
            [sum("work_ms"), sum("work_ms"), sum("modelled_pause_ms")],
            "{flags}"
        );
        assert!(by_depth[2] > 0);
    }
}

#[test]
fn names_are_escaped_in_html_and_in_csv() {
    let dir = TestDir::with("=1+1.lua", b"");
    dir.write("my.ron", r#"(name: "</script><script>", seconds: 0.2)"#);
    dir.json("sweep my.ron --seeds 0..2 --try =1+1.lua --out sweep");
    assert_eq!(rows(&dir.read("sweep/runs.csv"))[3]["variant"], "'=1+1.lua");
    assert_eq!(dir.read("sweep/report.html").matches("<script").count(), 2);
}

#[test]
fn saving_changes_no_figure() {
    let dir = TestDir::empty();
    assert_eq!(dir.json("run --seconds 2 --out run --gif run.gif"), dir.json("run --seconds 2"));
}

#[test]
fn an_animation_lasts_as_long_as_its_time_range_and_moves() {
    let dir = TestDir::with("notes", b"mine");
    dir.json("run --seconds 2 --gif run.gif --gif-seconds 0.5..1.5");
    let mut decoder =
        gif::Decoder::new(std::fs::File::open(dir.path().join("run.gif")).unwrap()).unwrap();
    let mut hundredths = 0;
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.buffer.iter().any(|&index| Some(index) != frame.transparent));
        hundredths += frame.delay;
    }
    assert_eq!((hundredths, decoder.width()), (100, 720));
    for flags in [
        "notes",
        "a.gif --gif-seconds 3..4",
        "a.gif --gif-seconds 1..0",
        "a.gif --gif-seconds 0..11",
    ] {
        assert_eq!(dir.run(&format!("run --seconds 2 --gif {flags}")).code, 2, "{flags}");
    }
}
