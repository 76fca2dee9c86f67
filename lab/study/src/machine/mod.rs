//! A profile for this computer, from runs of real .NET on made-up loads.
//!
//! No load is a scene with its mod, and none has a young budget that [`check_machine`] tries. So that
//! check is a prediction.

mod check;

pub use check::{MachineCheck, PAUSE_TOLERANCE, check_machine};
use framelab_scenarios::Scenario;
use framelab_sim::{
    Bytes, COLD_METER, MOST_FINALIZERS_WITHOUT_A_WALK, PauseCurve, Price, Profile, Source,
};
use serde::Serialize;

use crate::statistics::{median_of, ratio};
use crate::{Error, Job, Runner, Summary};

/// A load is one declared hook, with so many calls in a frame and so much garbage of its own in each.
/// The toll is then two thirds of the garbage, which is between that of the published scenes.
const CALLS_A_FRAME: u64 = 500;
const OWN_BYTES: u64 = 460;
const BYTES_A_CALL: u64 = 920 + OWN_BYTES;
const FRAMES_A_SECOND: u64 = 100;
/// The young budgets at which the pause is measured, in MiB. One more follows if the machine's own is larger.
const BUDGETS: [u64; 6] = [1, 2, 5, 8, 32, 96];
const LARGEST_BUDGET: Bytes = Bytes::from_mib(256);
/// The young budget of the loads that measure something else than the pause's growth.
const USUAL_BUDGET: Bytes = Bytes::from_mib(8);
/// A load runs for this many collections, but makes no more and no less garbage than this.
const COLLECTIONS: u64 = 15;
const GARBAGE: [Bytes; 2] = [Bytes::from_mib(64), Bytes::from_mib(1_024)];
const DEVIATIONS_BETWEEN_QUARTILES: f64 = 1.349;
/// Every load is played once in each round, so that a busy moment spoils only one of its runs.
const ROUNDS: usize = 3;

/// This is `machine --json`.
#[derive(Serialize)]
pub struct MachineProfile {
    pub file: String,
    /// The profile that gave all that was not measured.
    pub based_on: String,
    pub young_budget_bytes: u64,
    /// The processor's largest cache, if it tells.
    pub cache_bytes: Option<u64>,
    /// The version of .NET.
    pub dotnet: Option<String>,
    pub measured: Option<MachineCosts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why_not_measured: Option<String>,
}

impl MachineProfile {
    /// The profile's own description.
    pub fn about(&self) -> String {
        let found = match (&self.dotnet, self.cache_bytes) {
            (Some(version), _) => format!(
                "The young budget, the toll and the pauses of .NET {version} on one computer"
            ),
            (None, Some(_)) => "The young budget that one processor's cache gives".to_owned(),
            (None, None) => "Nothing of its own".to_owned(),
        };
        format!("{found}, from `framelab machine`. The rest is from {}.", self.based_on)
    }
}

/// What real .NET has cost on this computer. This is `measured` in `machine --json`.
#[derive(Serialize)]
pub struct MachineCosts {
    /// The toll of one handler under the real loader, of one under `cached`, and of a bare detour.
    pub toll_us: f64,
    pub cached_toll_us: f64,
    pub bare_toll_us: f64,
    /// The pause of a collection that finds no finalizer.
    pub fixed_pause_ms: f64,
    pub suppressed_finalizer_us: f64,
    /// The standard deviation of the logarithm of equal pauses, judged by their quartiles.
    pub pause_spread: f64,
    /// From the smallest young budget to the largest.
    pub pauses: Vec<MeasuredPause>,
    pub was_busy: bool,
}

#[derive(Serialize)]
pub struct MeasuredPause {
    pub young_budget_bytes: u64,
    pub finalizers: u64,
    /// The median of each run's median pause, and the least and the greatest of those.
    pub pause_ms: f64,
    pub pause_ms_range: [f64; 2],
}

impl MeasuredPause {
    /// What each finalizable object adds to `fixed_ms`.
    pub fn us_an_object(&self, fixed_ms: f64) -> f64 {
        ratio(1e3 * (self.pause_ms - fixed_ms).max(0.0), self.finalizers as f64)
    }
}

/// Measures the toll and the pauses, on a computer where .NET chooses the young budget `own_budget`.
/// `runner` must play one run at a time.
pub fn measure_machine(own_budget: Bytes, runner: &impl Runner) -> Result<MachineCosts, Error> {
    let mut budgets = Vec::from(BUDGETS.map(Bytes::from_mib));
    let beyond_own = own_budget.scaled(1.25).min(LARGEST_BUDGET);
    budgets
        .extend(Some(beyond_own).filter(|it| budgets.iter().all(|known| known.scaled(1.25) < *it)));
    let others = [("cached", 1), ("dccm", 0), ("no-finalizer", 1), ("suppressed-finalizer", 1)];
    let loads = others.map(|(loader, handlers)| load(loader, handlers, USUAL_BUDGET));
    let loads = loads.into_iter().chain(budgets.iter().map(|&budget| load("dccm", 1, budget)));
    let runs = play_in_rounds("measuring", &loads.collect::<Result<Vec<_>, _>>()?, runner)?;

    let Some(([cached, bare, no_finalizer, suppressed], by_budget)) = runs.split_first_chunk()
    else {
        return Err(Error::RunFailed("some loads were not played".to_owned()));
    };
    let toll = |runs: &[Summary]| median_by(runs, |it| it.dotnet.unwrap_or_default().toll_us);
    let fixed_pause_ms = median_by(no_finalizer, quiet_pause_ms);
    let suppressed_ms = (median_by(suppressed, quiet_pause_ms) - fixed_pause_ms).max(0.0);
    let pause = |(budget, runs): (&Bytes, &Vec<Summary>)| MeasuredPause {
        young_budget_bytes: budget.0,
        finalizers: median_by(runs, |it| it.finalizers_median as f64) as u64,
        pause_ms: median_by(runs, quiet_pause_ms),
        pause_ms_range: range_by(runs, quiet_pause_ms),
    };
    Ok(MachineCosts {
        toll_us: toll(&by_budget.concat()),
        cached_toll_us: toll(cached),
        bare_toll_us: toll(bare),
        fixed_pause_ms,
        suppressed_finalizer_us: ratio(1e3 * suppressed_ms, (USUAL_BUDGET.0 / BYTES_A_CALL) as f64),
        pause_spread: median_by(&by_budget.concat(), |run| {
            let [low, high] = run.pause_ms_quartiles;
            libm::log(ratio(high, low).max(1.0)) / DEVIATIONS_BETWEEN_QUARTILES
        }),
        pauses: budgets.iter().zip(by_budget).map(pause).collect(),
        was_busy: runs.iter().flatten().any(was_disturbed),
    })
}

impl MachineCosts {
    /// Gives `profile` these costs in place of its own. Their sources name `dotnet_version`.
    pub fn apply_to(&self, profile: &mut Profile, dotnet_version: &str) {
        // Small pauses are all finalizers. What that price leaves of a large one is the walk.
        let (walked, small): (Vec<_>, Vec<_>) =
            self.pauses.iter().partition(|it| it.finalizers > MOST_FINALIZERS_WITHOUT_A_WALK);
        let object_us =
            median_of(&Vec::from_iter(small.iter().map(|it| it.us_an_object(self.fixed_pause_ms))));
        let us_a_kib = |pause: &&MeasuredPause| {
            let rest = (pause.us_an_object(self.fixed_pause_ms) - object_us).max(0.0);
            ratio(rest * pause.finalizers as f64, (pause.young_budget_bytes >> 10) as f64)
        };
        let walk_us = three_decimals(walked.iter().map(us_a_kib).fold(0.0, f64::max));
        let curve = walked
            .iter()
            .map(|it| (it.young_budget_bytes, three_decimals(ratio(us_a_kib(it), walk_us))));
        profile.pause_curve = PauseCurve::through(curve.collect()).unwrap_or_default();

        profile.pause_spread = three_decimals(self.pause_spread);

        let origin =
            |what| format!("`framelab machine`, with our loader on .NET {dotnet_version}: {what}");
        let (measured, fitted) =
            (|it| Source::Measured(origin(it)), |it| Source::Fitted(origin(it)));
        for (meter, us, source) in [
            ("loader.bare_detour", self.bare_toll_us, measured("a detour with no handler")),
            ("loader.handler_call", self.cached_toll_us, measured("a handler in a cached chain")),
            (
                "loader.chain_link",
                self.toll_us - self.cached_toll_us,
                fitted("the rest of a handler's toll"),
            ),
            ("loader.boxed_call", self.bare_toll_us, fitted("as a detour with no handler")),
            ("gc.finalizer_run", 0.0, fitted("its finalizers do next to nothing")),
            (COLD_METER, 0.0, fitted("the toll is as it was measured, at any frame rate")),
            (
                "gc.managed_collection",
                1e3 * self.fixed_pause_ms,
                measured("a pause with no finalizer"),
            ),
            ("gc.finalizable_object", object_us, fitted("the pauses at small young budgets")),
            (
                "gc.walked_kib",
                walk_us,
                fitted("with `pause_curve`, the pauses at large young budgets"),
            ),
            (
                "gc.suppressed_finalizer",
                self.suppressed_finalizer_us,
                fitted("the pause with finalizers suppressed"),
            ),
        ] {
            let price =
                profile.prices.entry(meter.to_owned()).or_insert(Price::free(source.clone()));
            (price.us, price.us_range, price.source) = (three_decimals(us.max(0.0)), None, source);
        }
    }
}

fn three_decimals(figure: f64) -> f64 {
    (figure * 1e3).round() / 1e3
}

/// The game with one declared hook and no other mod. Its host never collects, as that would cut
/// a young generation short.
fn load(loader: &str, handlers: u8, budget: Bytes) -> Result<Job, Error> {
    let garbage = Bytes(COLLECTIONS * budget.0).clamp(GARBAGE[0], GARBAGE[1]);
    let seconds = garbage.0 as f64 / (BYTES_A_CALL * CALLS_A_FRAME * FRAMES_A_SECOND) as f64;
    let table =
        format!("hook,calls_per_frame,handlers,bytes\nload,{CALLS_A_FRAME},{handlers},{OWN_BYTES}");
    let text = format!(
        r#"(based_on: "walk", hero: none, runtime: dotnet, pace: {FRAMES_A_SECOND}, seconds: {seconds:.2},
            loader: {loader:?}, mod: "load.csv", files: {{"load.csv": {table:?}}},
            set: {{"heaps.young_budget_bytes": {}, "heaps.host_heap_bytes": "100GB"}})"#,
        budget.0
    );
    Ok(Job::new(loader, Scenario::parse("load", &text)?))
}

/// Each job's runs, one from each round.
fn play_in_rounds(
    title: &str,
    jobs: &[Job],
    runner: &impl Runner,
) -> Result<Vec<Vec<Summary>>, Error> {
    let played = runner.run_all(title, &[jobs; ROUNDS].concat())?;
    let runs_of =
        |job| played.iter().skip(job).step_by(jobs.len()).map(|it| it.summary.clone()).collect();
    Ok((0..jobs.len()).map(runs_of).collect())
}

fn was_disturbed(run: &Summary) -> bool {
    run.dotnet.is_some_and(|it| it.was_disturbed(run.pause_ms_median))
}

/// A run's median pause. If other programs have stretched that, its CPU time is nearer the truth.
fn quiet_pause_ms(run: &Summary) -> f64 {
    let on_cpu = run.dotnet.filter(|_| was_disturbed(run)).map(|it| it.pause_cpu_ms_median);
    on_cpu.unwrap_or(run.pause_ms_median)
}

fn median_by(runs: &[Summary], figure: impl Fn(&Summary) -> f64) -> f64 {
    median_of(&Vec::from_iter(runs.iter().map(figure)))
}

fn range_by(runs: &[Summary], figure: fn(&Summary) -> f64) -> [f64; 2] {
    [f64::min, f64::max].map(|pick| runs.iter().map(figure).reduce(pick).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_profile_gives_back_each_pause_that_was_measured() {
        let points = [(1_000, 0.7), (10_000, 9.2), (100_000, 200.2)];
        let pause = |(finalizers, pause_ms)| MeasuredPause {
            young_budget_bytes: finalizers << 10,
            finalizers,
            pause_ms,
            pause_ms_range: [pause_ms; 2],
        };
        let costs = MachineCosts {
            toll_us: 2.0,
            cached_toll_us: 0.25,
            bare_toll_us: 0.5,
            fixed_pause_ms: 0.2,
            suppressed_finalizer_us: 0.05,
            pause_spread: 0.0,
            pauses: points.map(pause).into(),
            was_busy: false,
        };
        let mut profile = Scenario::with_defaults().unwrap().profile();
        costs.apply_to(&mut profile, "10");
        let us = |meter: &str| profile.prices[meter].us;
        assert_eq!(us("loader.handler_call") + us("loader.chain_link"), 2.0);
        assert_eq!(profile.prices["loader.chain_link"].managed_bytes, 434);
        for (objects, pause_ms) in points {
            let is_walked = objects > MOST_FINALIZERS_WITHOUT_A_WALK;
            let walk = us("gc.walked_kib") * profile.pause_curve.factor(objects << 10);
            let moving =
                (us("gc.finalizable_object") + f64::from(is_walked) * walk) * objects as f64;
            assert!(
                ((us("gc.managed_collection") + moving) / (1e3 * pause_ms) - 1.0).abs() < 0.002
            );
        }
    }
}
