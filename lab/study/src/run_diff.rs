//! What differs between two saved runs.

use framelab_scenarios::SettingPath;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;

use crate::figures::Figures;
use crate::run::Summary;
use crate::{Judgement, StepDifference};

const DECIDE_THE_GAME: [&str; 8] =
    ["seed", "biome", "enemies", "plan_hash", "seconds", "hero", "rom", "rom_map"];
/// A hook whose crossings a frame changed by less is left out: the frame rate alone does that much.
const LEAST_CHANGE_OF_CROSSINGS: f64 = 0.25;

/// This is `diff --json` for two saved runs. Each pair is A's value and then B's.
#[derive(Serialize)]
pub struct RunDiff<'a> {
    /// It needs the frames of both runs.
    #[serde(flatten)]
    pub judgement: Judgement,
    pub settings: IndexMap<&'a str, [Value; 2]>,
    figures: IndexMap<&'static str, [f64; 2]>,
    pub crossings_by_hook: IndexMap<&'a str, [f64; 2]>,
    pub same_state_hash: bool,
    /// The first step at which their games differ, and what differs there.
    first_difference: Option<u64>,
    pub difference: Option<StepDifference>,
    /// How many steps were compared and found equal. `None` if a run's steps are not known.
    pub equal_steps: Option<u64>,
    pub a: &'a Summary,
    pub b: &'a Summary,
}

fn figures(run: &Summary) -> Figures {
    Figures::of([run])
}

impl<'a> RunDiff<'a> {
    pub fn of(
        runs @ [a, b]: &'a [Summary; 2],
        judgement: Judgement,
        equal_steps: Option<u64>,
        difference: Option<StepDifference>,
    ) -> Self {
        let hooks: IndexSet<&str> =
            a.hooks.keys().chain(b.hooks.keys()).map(String::as_str).collect();
        let crossings = hooks.into_iter().map(|name| {
            (
                name,
                runs.each_ref()
                    .map(|run| run.hooks.get(name).map_or(0.0, |it| it.crossings_per_frame)),
            )
        });
        let pairs = figures(a)
            .all()
            .filter_map(|(key, _, before)| Some((key, [before, figures(b).get(key)?])));
        Self {
            judgement,
            settings: differing_settings([a, b]),
            figures: pairs.collect(),
            crossings_by_hook: crossings
                .filter(|(_, [a, b])| (a - b).abs() >= LEAST_CHANGE_OF_CROSSINGS)
                .collect(),
            same_state_hash: a.state_hash == b.state_hash,
            first_difference: difference.as_ref().map(|it| it.step),
            difference,
            equal_steps,
            a,
            b,
        }
    }

    /// Whether their settings ask for different games, so that their hashes could not be equal.
    pub fn are_different_games(&self) -> bool {
        self.settings.keys().any(|key| {
            DECIDE_THE_GAME.contains(key)
                || SettingPath::named(key).is_ok_and(SettingPath::decides_the_game)
        })
    }
}

/// Each setting in which two runs differ, with both values.
pub fn differing_settings(runs: [&Summary; 2]) -> IndexMap<&str, [Value; 2]> {
    const SETTINGS: &str = "scene seed biome enemies plan_hash jitter_seed hero fix mod bindings lua_gc script_threads paint_threads what_if \
         keys loader profile model_version clock runtime pace console rom rom_map";
    let values = runs.map(|run| serde_json::to_value(run).unwrap_or_default());
    let settings =
        SETTINGS.split(' ').map(|key| (key, values.each_ref().map(|run| run[key].clone())));
    // A run ends with the first frame that is past its length.
    let lengths = ("seconds", runs.map(|run| run.seconds.floor().into()));
    let value_of = |path| runs.map(|run| run.set.get(path).cloned().unwrap_or("not set".into()));
    let set = runs.into_iter().flat_map(|run| run.set.keys()).map(|it| (it.as_str(), value_of(it)));
    settings.chain(set).chain([lengths]).filter(|(_, [a, b])| a != b).collect()
}
