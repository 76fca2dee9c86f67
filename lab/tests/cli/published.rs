use crate::{json, number, rows};

#[test]
fn the_scenes_meet_their_published_rows() {
    let rows = rows(include_str!("../../reference/lab.csv"));
    let fitted: Vec<_> =
        rows.iter().filter(|it| it["role"] == "fit" && it["scene"] != "crowd").collect();
    assert_eq!(fitted.len(), 8);
    for row in fitted {
        let run = json(&format!(
            "run {} --hero {} --profile {}",
            row["scene"], row["hero"], row["profile"]
        ));
        let slow_a_minute = number(&run["over_20ms"]) * 60.0 / number(&run["seconds"]);
        let time_tolerance = if row["profile"] == "gpu" { 0.10 } else { 0.15 };
        let within =
            |share: f64| move |ours: f64, theirs: f64| (ours - theirs).abs() <= share * theirs;
        let cells: [(_, _, &dyn Fn(f64, f64) -> bool); 7] = [
            ("crossings", number(&run["crossings_per_frame"]), &within(0.05)),
            ("garbage_kb", number(&run["garbage_kb_per_frame"]), &within(0.10)),
            ("mean_ms", number(&run["frame_ms"]["mean"]), &within(time_tolerance)),
            ("p99_ms", number(&run["frame_ms"]["p99"]), &within(0.25)),
            ("collections_per_min", number(&run["collections_per_min"]), &within(0.30)),
            ("pause_ms", number(&run["pause_ms_median"]), &|a, b| {
                (a - b).abs() <= (0.3 * b).max(1.2)
            }),
            ("over_20ms_per_min", slow_a_minute, &|a, b| (b / 3.0..=b * 3.0).contains(&a)),
        ];
        for (column, ours, is_within) in cells {
            if let Ok(published) = row[column].parse() {
                assert!(
                    is_within(ours, published),
                    "{} {column}: {ours}, not {published}",
                    row["id"]
                );
            }
        }
    }
}

#[test]
fn the_walk_makes_the_published_calls() {
    let run = json("run walk");
    for row in rows(include_str!("../../reference/calls.csv")) {
        let published: f64 = row["walk"].parse().unwrap();
        let ours = number(&run["hooks"][&row["hook"]]["crossings_per_frame"]);
        // Below one a frame, the table's 0.3 means once a fixed step.
        let steps = number(&run["fixed_steps"]) / number(&run["frames"]);
        let expected = if published < 1.0 { (published / 0.3).round() * steps } else { published };
        assert!(
            (ours - expected).abs() <= 0.1 * expected,
            "{}: {ours}, not {expected}",
            row["hook"]
        );
    }
    assert!(
        (370.0..=590.0).contains(&number(&run["hooks"]["Entity.canUpdate"]["calls_per_frame"]))
    );
    assert!((140.0..=330.0).contains(&number(&run["hooks"]["Mob.canUpdate"]["calls_per_frame"])));
    assert!(number(&run["gen1_share"]) >= 0.9);
}
