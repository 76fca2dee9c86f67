use framelab_scenarios::Scenario;

use super::*;
use crate::{CompareOptions, Comparison, InProcess, Rules, Run, Variant, compare};

fn scene(fields: &str) -> Scenario {
    Scenario::parse("scene", &format!("(seconds: 12, console: native, {fields})")).unwrap()
}

fn priced(fields: &str) -> PricedRun {
    let mut run = Run::start(scene(fields)).unwrap();
    while !run.is_over() {
        run.next_frame();
    }
    PricedRun::of(&run)
}

fn with_table(rows: &str, more: &str) -> String {
    let table = format!("hook,calls_per_frame,us,bytes\n{rows}");
    format!(r#"hero: none, mod: "m.csv", files: {{"m.csv": {table:?}}}, {more}"#)
}

/// What pricing again makes of the mean frame of `from`, with `unknown` at `factor` times its value.
fn predicted(from: &str, unknown: &str, factor: f64) -> f64 {
    let run = priced(from);
    assert!(run.unknowns.iter().any(|it| it.name == unknown), "{:?}", run.unknowns);
    let factors = run.unknowns.iter().map(|it| if it.name == unknown { factor } else { 1.0 });
    run.frame_ms_with(&Vec::from_iter(factors))
}

#[test]
fn pricing_again_gives_the_frame_that_playing_again_does() {
    for pace in ["free", "60"] {
        for (meter, factor) in
            [("loader.cold_cache", 3.0), ("guest.step", 2.0), ("draw.tile_pixel", 0.5)]
        {
            let crowd = format!(r#"based_on: "crowd", pace: "{pace}""#);
            let us = factor * scene(&crowd).profile().prices[meter].us;
            let path = format!("prices.{meter}.us");
            let played = priced(&format!(r#"{crowd}, set: {{"{path}": {us}}}"#)).frame_ms;
            let error = predicted(&crowd, &path, factor) / played - 1.0;
            assert!(
                error.abs() < if pace == "free" { 0.015 } else { 1e-6 },
                "{meter}, {pace}: {error}"
            );
        }
    }
}

#[test]
fn a_declared_range_is_priced_as_a_table_with_that_value_is() {
    for (ranged, unknown, exact) in [
        ("A.b,100..1600,2,500", "calls of A.b", "A.b,1600,2,500"),
        ("A.b,400,0.5..8,500", "us of A.b", "A.b,400,8,500"),
    ] {
        let error = predicted(&with_table(ranged, ""), unknown, 4.0)
            / priced(&with_table(exact, "")).frame_ms
            - 1.0;
        assert!(error.abs() < 0.02, "{unknown}: {error}");
    }
}

fn dropping_each(rows: &str) -> Comparison {
    let variant = |hook: &str| Variant {
        name: hook.to_owned(),
        about: String::new(),
        scenario: scene(&with_table(rows, &format!(r#"what_if: "drop:{hook}""#))),
    };
    let options =
        CompareOptions { repeats: 2, rules: Rules::default(), keeps_history: false, factors: None };
    compare(&scene(&with_table(rows, "")), &["A.a", "B.b"].map(variant), &options, &InProcess)
        .unwrap()
}

#[test]
fn the_ranking_holds_unless_a_range_lets_another_variant_win() {
    let sure = dropping_each("A.a,300\nB.b,200");
    assert!(sure.ranking.unwrap().holds);

    let unsure = dropping_each("A.a,300\nB.b,20..2000");
    let swaps = unsure.ranking.unwrap().swaps;
    let [Swap { ahead, behind, share }] = &swaps[..] else { panic!("{swaps:?}") };
    // 300 is 0.29 standard deviations above the middle, 200.
    assert!(
        (ahead.as_str(), behind.as_str()) == ("A.a", "B.b") && (0.33..0.44).contains(share),
        "{swaps:?}"
    );

    let (narrow, wide) = (&sure.variants[1], &unsure.variants[1]);
    assert_eq!(wide.hinges_on.as_ref().unwrap().unknown, "calls of B.b");
    let [narrow, wide] = [narrow, wide].map(|it| it.likely_change_percent.unwrap());
    assert!(wide.low < 2.0 * narrow.low && wide.high > narrow.high / 2.0, "{narrow:?}, {wide:?}");
}

#[test]
fn a_price_that_was_set_is_no_unknown() {
    let has_unknown =
        |fields| priced(fields).unknowns.iter().any(|it| it.name == "prices.guest.step.us");
    assert!(has_unknown("") && !has_unknown(r#"set: "prices.guest.step.us=900""#));
}

#[test]
fn an_order_that_is_only_noise_does_not_hold() {
    let run = priced("hero: none");
    let build = Repriced::of(&run, &mut Deviations::default()).unwrap();
    let holds = |margin: f64| {
        let [a, b] = [("a", -10.0), ("b", -10.1)].map(|(name, mean)| {
            build.against(&build, name, Interval { mean, low: mean - margin, high: mean + margin })
        });
        Ranking::of(vec![("a", &a), ("b", &b)], 1.0).unwrap().holds
    };
    assert!(holds(0.01) && !holds(1.0));
}
