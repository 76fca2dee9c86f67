//! The first step at which two games differ, and what differs in it.

use framelab_scenarios::{ConsoleChoice, Runtime, Scenario};
use framelab_sim::{HashedValue, StateHash, WatchedStep};
use serde::{Deserialize, Serialize};

use crate::words::listed;
use crate::{Error, Run};

const VALUES_NAMED: usize = 3;

/// A row of a saved run's `steps.csv`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StepRow {
    /// Counted from 1, over fixed steps and guest steps together.
    pub step: u64,
    frame: u64,
    kind: String,
    /// Of all steps up to this one.
    pub state_hash: String,
    /// Such as `enemy:5f0c21aa hero:09b1c3d4`, for this step alone.
    parts: String,
}

impl Run {
    /// The steps of the last frame. None are kept until this is first called.
    pub fn take_steps(&mut self) -> Vec<StepRow> {
        let frame = self.ledger().last_frame().index;
        let records = self.world_mut().resource_mut::<StateHash>().take_records();
        let rows = records.into_iter().map(|record| {
            let parts =
                record.parts.iter().map(|(name, hash)| format!("{name}:{:08x}", *hash as u32));
            StepRow {
                step: record.index + 1,
                frame,
                kind: record.kind.to_owned(),
                state_hash: format!("{:016x}", record.hash),
                parts: parts.collect::<Vec<_>>().join(" "),
            }
        });
        rows.collect()
    }
}

/// Where two saved runs part.
#[derive(Debug, Serialize)]
pub struct StepDifference {
    pub step: u64,
    /// The frame that holds the step, in A and in B.
    pub frames: [u64; 2],
    /// Those whose state differs, such as `hero`. Empty if the two steps are of different kinds.
    pub subjects: Vec<String>,
    pub description: String,
}

impl StepDifference {
    /// From the first rows of A and B that differ. If both `scenarios` still play to those rows, as
    /// they may not under another executable, the description has the values.
    pub fn of([a, b]: [StepRow; 2], scenarios: [Option<Scenario>; 2]) -> Self {
        let parts = |row: &StepRow| row.parts.split(' ').map(str::to_owned).collect::<Vec<_>>();
        let (ours, theirs) = (parts(&a), parts(&b));
        let unshared =
            ours.iter().chain(&theirs).filter(|it| !(ours.contains(it) && theirs.contains(it)));
        let subjects = unshared
            .filter_map(|it| Some(it.split_once(':')?.0.to_owned()))
            .filter(|_| a.kind == b.kind);
        let subjects = Vec::from_iter(subjects.collect::<indexmap::IndexSet<_>>());

        let replay = |row: &StepRow, scenario: &Option<Scenario>| {
            let mut run = Run::start(safe_to_replay(scenario.clone()?)?).ok()?;
            run.world_mut().resource_mut::<StateHash>().watch(row.step.checked_sub(1)?);
            let own = steps_of(&mut run).find(|it| it.step == row.step)?;
            (own.state_hash == row.state_hash).then_some(run)
        };
        let runs = replay(&a, &scenarios[0]).and_then(|a| Some([a, replay(&b, &scenarios[1])?]));
        let description = match runs {
            _ if a.kind != b.kind => format!("it is a {}, where A has a {}", b.kind, a.kind),
            Some(runs) => describe_states(runs.each_ref(), "A"),
            None => format!(
                "in this {}, the state of {} differs; this executable cannot play both runs again to tell how",
                a.kind,
                listed(subjects.iter().map(|it| if ["enemy", "prop"].contains(&it.as_str()) {
                    format!("some {it}")
                } else {
                    format!("the {it}")
                }))
            ),
        };
        Self { step: a.step, frames: [a.frame, b.frame], subjects, description }
    }
}

/// Looking at a saved run must start no core, ROM or C# that it names. The guest is the same on any
/// console, and the game on either runtime.
fn safe_to_replay(mut scenario: Scenario) -> Option<Scenario> {
    (scenario.console, scenario.runtime) = (Some(ConsoleChoice::Native), Runtime::Model);
    (scenario.rom_name().is_none() && !scenario.has_csharp()).then_some(scenario)
}

fn steps_of(run: &mut Run) -> impl Iterator<Item = StepRow> {
    run.take_steps();
    let next_frame = || {
        (!run.is_over()).then(|| {
            run.next_frame();
            run.take_steps()
        })
    };
    std::iter::from_fn(next_frame).flatten()
}

/// The steps of a run that was saved without them, if `scenario` still plays to its `state_hash`.
pub fn steps_by_replay(scenario: Scenario, state_hash: &str) -> Option<Vec<StepRow>> {
    let mut rows: Vec<StepRow> =
        steps_of(&mut Run::start(safe_to_replay(scenario)?).ok()?).collect();
    rows.truncate(rows.iter().position(|it| it.state_hash == state_hash)? + 1);
    Some(rows)
}

/// Plays until the step with this `index` has ended, and watches that step.
pub(crate) fn play_to_step(scenario: &Scenario, index: u64) -> Result<Run, Error> {
    let mut run = Run::start(scenario.clone())?;
    run.world_mut().resource_mut::<StateHash>().watch(index);
    while !run.is_over() && run.world().resource::<StateHash>().watched().is_none() {
        run.next_frame();
    }
    Ok(run)
}

/// How the step that `after` watched differs from that of `before`, which is called `name`.
pub(crate) fn describe_states([before, after]: [&Run; 2], name: &str) -> String {
    let [before, after] = [before, after].map(|run| run.world().resource::<StateHash>().watched());
    let kind = |step: Option<&WatchedStep>| {
        step.map_or("no step".to_owned(), |it| format!("a {}", it.kind))
    };
    let Some((before, after)) = before.zip(after).filter(|(a, b)| a.kind == b.kind) else {
        return format!("it is {}, where {name} has {}", kind(after), kind(before));
    };
    let label = |value: &HashedValue| match value.subject {
        (subject, Some(number)) => format!("{subject} {number}'s {}", value.name),
        (subject, None) => format!("the {subject}'s {}", value.name),
    };
    let pairs = before.values.iter().zip(&after.values);
    let aligned = pairs.take_while(|(a, b)| (a.subject, a.name) == (b.subject, b.name));
    let changed =
        aligned.filter(|(a, b)| a.value.to_bits() != b.value.to_bits()).take(VALUES_NAMED);
    let mut notes: Vec<String> = changed
        .map(|(a, b)| format!("{} is {}, not {}", label(a), b.value as f32, a.value as f32))
        .collect();
    if notes.is_empty() {
        notes.push("the two builds hold different entities".to_owned());
    }
    format!("in this {}, {}", before.kind, notes.join("; "))
}
