use framelab_scenarios::{Catalogue, Loaded, Overrides, Scenario};
use framelab_sim::{Price, Source};

use crate::{framelab, json, number, rows};

/// `predict` cells and claims that are outside their tolerance. This list may shrink, never grow.
const KNOWN_MISSES: [&str; 0] = [];

#[test]
fn every_published_figure_is_met_and_the_manual_shows_them_as_they_are() {
    let outcome = framelab("reproduce --markdown");
    let misses: Vec<&str> =
        outcome.stderr.lines().map(|line| line.trim_start_matches("error:").trim()).collect();
    let misses: Vec<&str> = misses.iter().filter_map(|line| line.split(" is ").next()).collect();
    assert_eq!(misses, KNOWN_MISSES, "{}", outcome.stderr);
    assert_eq!(outcome.code, i32::from(!misses.is_empty()));

    for row in rows(include_str!("../../study/reference/lab.csv")) {
        assert!(outcome.stdout.contains(&format!("\n| {} | {} | ", row["id"], row["role"])));
    }
    assert!(
        manual().contains(&outcome.stdout),
        "docs/reproduction.md should hold:\n{}",
        outcome.stdout
    );
}

fn manual() -> String {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/reproduction.md");
    std::fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

fn short(us: f64) -> f64 {
    format!("{us:.2e}").parse().unwrap()
}

#[test]
fn the_manual_lists_every_fitted_price() {
    for profile in Catalogue::Profiles.entries() {
        let mut scenario = Scenario::with_defaults().unwrap();
        let profile = Some(Loaded::open(Catalogue::Profiles.refer(profile.name).unwrap()).unwrap());
        scenario.apply(Overrides { profile, ..Overrides::default() }).unwrap();
        for (meter, price) in &scenario.profile().prices {
            let (Price { us, managed_bytes, host_bytes, source, .. }, [low, high]) =
                (price, price.likely_us());
            if let Source::Fitted(to) = source {
                let line = format!(
                    "| `{meter}` | {us} | {} to {} | {managed_bytes} | {host_bytes} | {to} |",
                    short(low),
                    short(high)
                );
                assert!(manual().contains(&line), "docs/reproduction.md should hold:\n{line}");
            }
        }
    }
}

#[test]
fn in_the_crowd_a_short_hold_leaves_detours_for_the_rest_of_the_run() {
    let run = json("run crowd");
    assert!(
        (0.022..=0.028).contains(&number(&run["hooks"]["Mob.canUpdate"]["handled_frame_share"]))
    );
    assert!((252.0..=308.0).contains(&number(&run["empty_crossings_per_frame"])));
    for row in rows(include_str!("../../study/reference/calls.csv")) {
        if let Ok(published) = row["crowd"].parse::<f64>() {
            let ours = number(&run["hooks"][&row["hook"]]["crossings_per_frame"]);
            assert!(
                (ours / published - 1.0).abs() <= 0.1,
                "{}: {ours}, not {published}",
                row["hook"]
            );
        }
    }
}

#[test]
fn the_walk_makes_the_published_calls() {
    let run = json("run walk");
    for row in rows(include_str!("../../study/reference/calls.csv")) {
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
