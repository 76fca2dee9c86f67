use framelab_sim::{Nanos, Seed};
use rand::RngExt;

use super::*;
use crate::statistics::Distribution;

fn run(mean: f64, worst: f64, missed: Option<[f64; 2]>) -> Sample {
    let times = Distribution { mean, p99: 1.5 * mean, worst, ..Distribution::default() };
    let misses =
        missed.map(|[refreshes, late_frames]| Misses { refreshes, late_frames, minutes: 1.0 });
    Sample { times, misses, worst_is_the_games: false }
}

fn judge(before: &[Sample], after: &[Sample]) -> Judgement {
    Judgement::paired(before, after, &Rules::default())
}

#[test]
fn the_means_interval_is_students_on_the_logarithms() {
    // Logarithms 0, 0.1 and 0.2: mean 0.1, and margin 4.303 x 0.1 / sqrt 3.
    let Interval { mean, low, high } =
        interval::paired(Metric::Mean, &[1.0; 3], &[0.0, 0.1, 0.2].map(f64::exp));
    for (ours, expected) in [mean, low, high].into_iter().zip([10.517, -13.794, 41.685]) {
        assert!((ours - expected).abs() < 0.002, "{ours}");
    }
}

#[test]
fn a_verdict_on_the_mean_needs_the_whole_interval() {
    let verdict = |after: [f64; 4]| {
        judge(&[run(10.0, 20.0, None); 4], &after.map(|it| run(it, 20.0, None))).verdicts
            [&Metric::Mean]
    };
    assert_eq!(verdict([9.5, 9.6, 9.5, 9.4]), Some(Verdict::Faster));
    assert_eq!(verdict([10.5, 10.6, 10.5, 10.4]), Some(Verdict::Slower));
    assert_eq!(verdict([10.05, 10.06, 10.05, 10.04]), Some(Verdict::Same));
    assert_eq!(verdict([9.0, 10.2, 9.1, 10.0]), Some(Verdict::Inconclusive));
}

#[test]
fn any_slower_figure_outweighs_a_faster_mean_unless_only_the_mean_is_judged() {
    let (before, after) =
        ([run(10.0, 20.0, None); 5], [60.0, 62.0, 57.0, 65.0, 59.0].map(|it| run(9.0, it, None)));
    let judgement = judge(&before, &after);
    assert_eq!((judgement.verdict, judgement.verdicts[&Metric::Missed]), (Verdict::Slower, None));
    let only_mean = Judgement::paired(
        &before,
        &after,
        &Rules { judged: vec![Metric::Mean], ..Rules::default() },
    );
    assert_eq!((only_mean.verdict, only_mean.verdicts[&Metric::Worst]), (Verdict::Faster, None));
}

#[test]
fn a_certain_change_below_the_floor_is_the_same() {
    for (before, after, verdict) in
        [(3.0, 3.9, Verdict::Same), (3.0, 4.1, Verdict::Slower), (100.0, 104.0, Verdict::Same)]
    {
        assert_eq!(
            judge(&[run(1.0, before, None); 5], &[run(1.0, after, None); 5]).verdict,
            verdict,
            "{after}"
        );
    }
}

#[test]
fn missed_refreshes_are_judged_by_the_late_frames_behind_them() {
    let calm = [run(5.0, 20.0, Some([0.0; 2])); 5];
    let verdict =
        |missed| judge(&calm, &[run(5.0, 20.0, Some(missed)); 5]).verdicts[&Metric::Missed];
    assert_eq!(verdict([0.0, 0.0]), Some(Verdict::Same));
    assert_eq!(verdict([6.0, 6.0]), Some(Verdict::Slower));
    // Five late frames in all prove little, however long each is.
    assert_eq!(verdict([6.0, 1.0]), Some(Verdict::Inconclusive));
}

#[test]
fn chance_alone_almost_never_gives_a_verdict() {
    let mut stream = Seed(1).stream("test");
    for (chance, noise) in [(0.001, 0.05), (0.01, 0.2), (0.1, 0.5)] {
        let mut sample = || {
            let late = (0..300).filter(|_| stream.random_bool(chance)).count() as f64;
            run(
                10.0,
                20.0 * (1.0 - noise * libm::log(1.0 - stream.random::<f64>())),
                Some([late, late]),
            )
        };
        let verdicts = (0..1_000)
            .map(|_| judge(&[(); 5].map(|()| sample()), &[(); 5].map(|()| sample())).verdict);
        let alarms = verdicts.filter(|it| matches!(it, Verdict::Faster | Verdict::Slower)).count();
        assert!(alarms <= 4, "{alarms} of 1,000 at {chance}");
    }
}

#[test]
fn in_a_lone_run_a_beat_of_hitches_counts_and_one_hitch_does_not() {
    let side = |is_hitch: fn(usize) -> bool| {
        let times: Vec<Nanos> = (0..3_600)
            .map(|it| Nanos::from_micros(if is_hitch(it) { 50_000 } else { 16_667 }))
            .collect();
        Side::of_frames(&times, 60.0, Some(|frame| 2 * u64::from(is_hitch(frame)))).unwrap()
    };
    let verdicts = |after| {
        let judgement = Judgement::unpaired(&side(|_| false), &after, &Rules::default());
        [Metric::Worst, Metric::Missed].map(|it| judgement.verdicts[&it].unwrap())
    };
    assert_eq!(verdicts(side(|frame| frame % 150 == 7)), [Verdict::Slower; 2]);
    assert_eq!(verdicts(side(|frame| frame == 7)), [Verdict::Inconclusive; 2]);
}
