//! `framelab compare`.

use std::path::{Path, PathBuf};

use clap::value_parser;

use crate::budgets;
use crate::compare::{Comparison, Method, Variant, Verdict, compare, default_variants};
use crate::error::Error;
use crate::files::{COMPARISON, PendingFile, REPORT, claim_folder, retire_earlier_result};
use crate::flags::{SceneFlags, VerdictFlags};
use crate::output::{print, to_json, warn};
use crate::page;
use crate::run::Run;

/// Try fixes against a baseline: what each saves, and whether the game still does the same
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  framelab compare crowd
  framelab compare walk --try sprite-hook,keyboard --try cached --try drop:HSprite.draw")]
pub(crate) struct Args {
    /// A built-in scene (see `framelab list`) or a .ron file. With the flags, it is the baseline
    #[arg(default_value = "walk")]
    scene: String,

    /// A variant: fixes, a loader, mods in place of the baseline's, a what-if (drop:HOOK, lift:HOOK,
    /// merge:HOOK) or a .ron file of overrides, joined by commas. May repeat [default: the four
    /// fixes alone, then together; with --mod, its what-ifs, ranked]
    #[arg(long = "try", value_name = "X")]
    variants: Vec<String>,

    /// Runs of each build
    #[arg(long, value_name = "N", default_value_t = 5, allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u16).range(2..=1_000))]
    repeats: u16,

    #[command(flatten)]
    verdict: VerdictFlags,

    /// Print the comparison as JSON, and nothing else
    #[arg(long)]
    json: bool,

    /// Save report.html, compare.json, each build's first run, and pictures of any difference in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Let --out write into a folder that is not empty
    #[arg(long, requires = "out")]
    force: bool,

    #[command(flatten)]
    flags: SceneFlags,
}

pub(crate) fn execute(args: Args) -> Result<(), Error> {
    let baseline = args.flags.resolve(&args.scene)?;
    let is_ranked = args.variants.is_empty() && !baseline.mods.is_empty();
    let names = if args.variants.is_empty() { default_variants(&baseline)? } else { args.variants };
    let variants =
        names.iter().map(|name| Variant::of(&baseline, name)).collect::<Result<Vec<_>, _>>()?;
    // Whatever can be refused is refused before the first run.
    for Variant { scenario, .. } in &variants {
        budgets::check_keys(&scenario.budgets, &Run::start(scenario.clone())?.summary())?;
    }
    let begin_saving = |out: &PathBuf| {
        claim_folder(out, args.force)?;
        // Builds' folders are replaced one by one, so no earlier verdict may stand beside them.
        retire_earlier_result(out);
        PendingFile::create(&out.join(COMPARISON))
    };
    let file = args.out.as_ref().map(begin_saving).transpose()?;

    let (repeats, out) = (args.repeats.into(), args.out.as_deref());
    let mut comparison = compare(
        &baseline,
        &variants,
        &Method { repeats, threshold_percent: args.verdict.threshold.percent, out },
    )?;
    let outcome = check(&comparison, &variants, args.verdict.fail_on_slower);
    if is_ranked {
        comparison.variants.sort_by(|a, b| a.change_percent.mean.total_cmp(&b.change_percent.mean));
    }
    warn(&comparison.warnings);
    let json = to_json(&comparison);
    let saving = file.map_or(Ok(()), |file| file.finish_with(json.as_bytes()));
    let save_page = |out: &Path| page::comparison(&comparison, &names, out).save(&out.join(REPORT));
    let saving = saving.and(out.map_or(Ok(()), save_page));
    print(&if args.json { json } else { crate::text::comparison(&comparison) })?;
    saving.and(outcome)
}

/// Budgets hold for the variants only: a baseline over its budget is why one tries a fix.
fn check(comparison: &Comparison, variants: &[Variant], fail_on_slower: bool) -> Result<(), Error> {
    let mut failures = Vec::new();
    for (outcome, variant) in comparison.variants.iter().zip(variants) {
        let name = &outcome.name;
        if let Some(difference) = outcome.difference.as_ref().filter(|_| !outcome.is_what_if) {
            failures.push(format!("{name} changes behaviour {}", difference.description));
        }
        if fail_on_slower && outcome.verdict == Verdict::Slower {
            failures.push(format!("{name} is slower, by {:.1}%", outcome.change_percent.mean));
        }
        if let Err(over) = budgets::check(&variant.scenario.budgets, &outcome.summary) {
            failures.push(format!("{name}: {over}"));
        }
    }
    Error::unless_none(&failures)
}
