use crate::{json, number, rows};

#[test]
fn the_heap_model_matches_every_run_of_real_dotnet() {
    let rows = rows(include_str!("../../study/reference/dotnet_gc.csv"));
    assert_eq!(rows.len(), 41);
    let inputs = "bytes_per_frame finalizers_per_frame held_bytes keep_bytes keep_frames live_mib \
                  young_budget frame_ms warmup frames";
    let mut misses = Vec::new();
    for row in rows {
        let flag = |name: &str| format!(" --{} {}", name.replace('_', "-"), row[name]);
        let result =
            json(&format!("heap{}", inputs.split_whitespace().map(flag).collect::<String>()));
        for (key, floor, share) in [
            ("gen0", 2.0, 0.0),
            ("gen1", 2.0, 0.0),
            ("gen2", 2.0, 0.0),
            ("promoted_bytes_mean", 1e3, 0.03),
        ] {
            let (real, ours) = (row[key].parse::<f64>().unwrap(), number(&result[key]));
            if (ours - real).abs() > f64::max(floor, share * real) {
                misses.push(format!("{} {key}: {ours}, not {real}", row["id"]));
            }
        }
    }
    assert_eq!(misses, [""; 0]);
}
