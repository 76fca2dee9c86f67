//! `framelab diff`.

use std::path::PathBuf;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;

use crate::cli::ThresholdFlag;
use crate::error::Error;
use crate::figures::Figures;
use crate::output::{print, to_json};
use crate::run::Summary;
use crate::save::read_summary;
use crate::sweep::{self, Report, holds_sweep};
use crate::text::{self, Style, Table, changes, differing_settings};

const DECIDE_THE_GAME: [&str; 8] =
    ["seed", "biome", "enemies", "plan_hash", "seconds", "hero", "rom", "rom_map"];
/// A hook whose crossings moved by less is left out, as the frame rate alone moves them that much.
const TELLING_CROSSINGS: f64 = 0.25;

/// Set two saved runs, or two sweeps, side by side
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  framelab run crowd --out before && framelab run crowd --fix four --out after
  framelab diff before after")]
pub(crate) struct Args {
    /// A folder that `run --out` or `sweep --out` wrote, or a summary's JSON
    a: PathBuf,

    /// Another, to show as changes against the first
    b: PathBuf,

    #[command(flatten)]
    threshold: ThresholdFlag,

    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

/// Each pair is of A and then B.
#[derive(Serialize)]
struct Diff<'a> {
    settings: IndexMap<&'static str, [Value; 2]>,
    figures: IndexMap<&'static str, [f64; 2]>,
    crossings_by_hook: IndexMap<&'a str, [f64; 2]>,
    same_state_hash: bool,
    a: &'a Summary,
    b: &'a Summary,
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    if holds_sweep(&args.a) || holds_sweep(&args.b) {
        return diff_sweeps(args);
    }
    let runs = [read_summary(&args.a)?, read_summary(&args.b)?];
    let diff = Diff::of(&runs);
    print(&if args.json { to_json(&diff) } else { diff.describe(args) })
}

fn diff_sweeps(args: &Args) -> Result<(), Error> {
    let (a, b) = (sweep::read(&args.a)?, sweep::read(&args.b)?);
    a.check_pairs_with(&b.plan).map_err(|cause| Error::input(args.a.display(), cause))?;
    let reports = Report::of_changes(&a, &b, args.threshold.percent);
    if args.json {
        return print(&to_json(&serde_json::json!({ "builds": reports })));
    }
    let sections = reports.iter().map(|(name, report)| {
        let (a, b) = (args.a.display(), args.b.display());
        format!("{name}: A is {a}, and B is {b}.\n{}", text::sweep(report, Style::Terminal))
    });
    print(&sections.collect::<Vec<_>>().join("\n"))
}

fn figures(run: &Summary) -> Figures {
    Figures::of([run])
}

impl<'a> Diff<'a> {
    fn of(runs @ [a, b]: &'a [Summary; 2]) -> Self {
        let hooks: IndexSet<&str> =
            a.hooks.keys().chain(b.hooks.keys()).map(String::as_str).collect();
        let crossings = hooks.into_iter().map(|name| {
            (
                name,
                runs.each_ref()
                    .map(|run| run.hooks.get(name).map_or(0.0, |it| it.crossings_per_frame)),
            )
        });
        let pairs = figures(a).values().into_iter().zip(figures(b).values()).map(Into::into);
        Self {
            settings: differing_settings([a, b]),
            figures: Figures::NAMES.map(|(key, _)| key).into_iter().zip(pairs).collect(),
            crossings_by_hook: crossings
                .filter(|(_, [a, b])| (a - b).abs() >= TELLING_CROSSINGS)
                .collect(),
            same_state_hash: a.state_hash == b.state_hash,
            a,
            b,
        }
    }

    fn describe(&self, args: &Args) -> String {
        let (a, b) = (self.a, self.b);
        let mut sections = vec![format!(
            "A is {}, with {} times. B is {}, with {} times. Pauses are modelled.\n",
            args.a.display(),
            a.origin(),
            args.b.display(),
            b.origin()
        )];
        let mut settings = Table::new("Settings that differ", &["A", "B"]);
        for (key, values) in &self.settings {
            settings.row(key, values.each_ref().map(|it| it.to_string().replace('"', "")));
        }
        sections.extend((!self.settings.is_empty()).then(|| settings.to_string()));
        sections.push(changes(("A", figures(a)), &[], [("B", figures(b), Vec::new())]).to_string());
        let mut hooks = Table::new("Crossings that differ, a frame", &["A", "B"]);
        for (name, crossings) in &self.crossings_by_hook {
            hooks.row(name, crossings.map(|it| format!("{it:.1}")));
        }
        sections.extend((!self.crossings_by_hook.is_empty()).then(|| hooks.to_string()));

        let has_equal_pace =
            a.pace == b.pace && a.frames == b.frames && a.pace.parse::<f64>().is_ok();
        let behaviour = match (self.same_state_hash, has_equal_pace) {
            (true, _) => "The state hashes are the same: both played the same game.",
            _ if DECIDE_THE_GAME.iter().any(|key| self.settings.contains_key(key)) => {
                "The state hashes differ, as their settings ask for different games."
            }
            (false, true) => "The state hashes differ at equal pace: they played different games.",
            (false, false) => "The state hashes differ, as they do whenever frame times differ.",
        };
        sections.push(format!(
            "{behaviour}\nOne run a side gives no verdict; `framelab compare` gives one.\n"
        ));
        sections.join("\n")
    }
}
