//! `framelab compare`.

use std::path::{Path, PathBuf};

use clap::value_parser;
use framelab_pages::{encode_png, html};
use framelab_scenarios::{Fixes, Mod, Scenario};
use framelab_study::{
    CompareOptions, Comparison, Error, Factors, Run, Variant, Verdict, budgets, compare,
    default_variants, folder_name,
};

use crate::files::{
    COMPARISON, PendingFile, REPORT, check_keeps_inputs, claim_folder, retire_earlier_result,
    save_page,
};
use crate::flags::{SceneFlags, VerdictFlags, variant};
use crate::machine;
use crate::output::{print, tell, to_json, warn};
use crate::save::SavedRun;
use crate::workers::Workers;

/// Each takes several runs, and a table may declare thousands of hooks.
const MOST_DEFAULT_VARIANTS: usize = 20;

/// Try fixes against a baseline: what each saves, and whether the game still does the same
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  framelab compare crowd
  framelab compare crowd --factorial all --out fixes
  framelab compare walk --try sprite-hook,keyboard --try cached --try drop:HSprite.draw")]
pub(crate) struct Args {
    /// A built-in scene (see `framelab list`) or a .ron file. With the flags, it is the baseline
    #[arg(default_value = "walk")]
    scene: String,

    /// A variant: fixes, a loader, mods in place of the baseline's, a what-if (as --what-if takes it),
    /// PATH=VALUE (as --set takes it) or a .ron file of overrides, joined by commas. May repeat [default: the four fixes alone, then
    /// together; with --mod, its what-ifs]
    #[arg(long = "try", value_name = "X")]
    variants: Vec<String>,

    /// Try every combination of these variants, with commas between. It tells each one's own effect, the
    /// pairs that interact, and the smallest set that gives 90% of the gain. `four` and `all` stand for
    /// their fixes
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with = "variants")]
    factorial: Vec<String>,

    /// How many times to run each build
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
    Run::checked(&baseline)?;
    let factors =
        (!args.factorial.is_empty()).then(|| factors(&args.factorial, &baseline)).transpose()?;
    let names = factors.as_ref().map_or(args.variants, Factors::combinations);
    let is_ranked = names.is_empty() && !baseline.mods.is_empty();
    let names = if names.is_empty() { variants_to_try(&baseline)? } else { names };
    let variants =
        names.iter().map(|name| variant(&baseline, name)).collect::<Result<Vec<_>, _>>()?;
    // Whatever can be refused is refused before the first run.
    for Variant { scenario, .. } in &variants {
        budgets::check_keys(&scenario.budgets, &Run::checked(scenario)?.summary())?;
    }
    let begin_saving = |out: &PathBuf| {
        check_keeps_inputs(out, [])?;
        let others = variants.iter().map(|it| (it.name.as_str(), &it.scenario));
        for (build, (name, scenario)) in
            [("baseline", &baseline)].into_iter().chain(others).enumerate()
        {
            SavedRun::check_keeps_inputs(&out.join(folder_name(build, name)), scenario)?;
        }
        claim_folder(out, args.force)?;
        // Builds' folders are replaced one by one, so no earlier verdict may stand beside them.
        retire_earlier_result(out);
        PendingFile::create(&out.join(COMPARISON))
    };
    let file = args.out.as_ref().map(begin_saving).transpose()?;

    let (out, is_measured) = (args.out.as_deref(), baseline.measures_time());
    let options = CompareOptions {
        repeats: args.repeats.into(),
        rules: args.verdict.rules(),
        keeps_history: out.is_some(),
        factors,
    };
    let load_warning = machine::load_warning().filter(|_| is_measured);
    let workers = Workers::new(if is_measured { 1 } else { machine::cores() }, out);
    let mut comparison = compare(&baseline, &variants, &options, &workers)?;
    comparison.warnings.splice(..0, load_warning);
    out.iter().try_for_each(|out| save_differences(&comparison, out))?;
    let outcome = check(&comparison, &variants, args.verdict.fail_on_slower);
    if is_ranked {
        comparison.variants.sort_by_key(|variant| variant.rank);
    }
    warn(&comparison.warnings);
    let json = to_json(&comparison);
    let saving = file.map_or(Ok(()), |file| file.finish_with(json.as_bytes()));
    let page = |out: &Path| save_page(&html::comparison(&comparison), &out.join(REPORT));
    let saving = saving.and(out.map_or(Ok(()), page));
    print(&if args.json { json } else { framelab_pages::text::comparison(&comparison) })?;
    saving.and(outcome)
}

fn factors(typed: &[String], baseline: &Scenario) -> Result<Factors, Error> {
    if typed.iter().filter(|it| Mod::is_file(it.trim())).count() > 1 && !baseline.mods.is_empty() {
        let cause = "each of these mods would take the place of the baseline's, so their effects cannot be told apart; leave out --mod";
        return Err(Error::input("--factorial", cause));
    }
    let singles = |word: &String| match word.trim().parse::<Fixes>() {
        Ok(fixes) => fixes.iter().map(|fix| fix.name().to_owned()).collect(),
        Err(_) => vec![word.trim().to_owned()],
    };
    Factors::new(typed.iter().flat_map(singles).collect())
}

fn variants_to_try(baseline: &Scenario) -> Result<Vec<String>, Error> {
    let mut names = default_variants(baseline, &Workers::new(1, None))?;
    if names.len() > MOST_DEFAULT_VARIANTS {
        tell(format_args!(
            "Trying the most promising {MOST_DEFAULT_VARIANTS} of {} what-ifs; --try names any other.",
            names.len()
        ));
    }
    names.truncate(MOST_DEFAULT_VARIANTS);
    Ok(names)
}

/// Saves both pictures of each variant's first difference, in the variant's folder.
fn save_differences(comparison: &Comparison, out: &Path) -> Result<(), Error> {
    for variant in &comparison.variants {
        for (side, name) in ["baseline.png", "variant.png"].into_iter().enumerate() {
            let path = out.join(folder_name(variant.index + 1, &variant.name)).join(name);
            match &variant.difference {
                Some(it) => {
                    PendingFile::create(&path)?.finish_with(&encode_png(&it.pictures[side]))?
                }
                // An earlier comparison's picture would pass for this one's.
                None => _ = std::fs::remove_file(path),
            }
        }
    }
    Ok(())
}

/// Budgets hold for the variants only: a baseline over its budget is why one tries a fix.
fn check(comparison: &Comparison, variants: &[Variant], fail_on_slower: bool) -> Result<(), Error> {
    let mut failures = Vec::new();
    for outcome in &comparison.variants {
        let (name, variant) = (&outcome.name, &variants[outcome.index]);
        if let Some(difference) = outcome.difference.as_ref().filter(|_| !outcome.is_what_if) {
            failures.push(format!("{name} changes behaviour {}", difference.description));
        }
        if fail_on_slower && outcome.judgement.verdict == Verdict::Slower {
            failures.push(format!(
                "{name} is slower: {}",
                outcome.judgement.describe(Verdict::Slower, usize::MAX)
            ));
        }
        if let Err(over) = budgets::check(&variant.scenario.budgets, &outcome.summary) {
            failures.push(format!("{name}: {over}"));
        }
    }
    if comparison.failures.is_empty() {
        return Error::unless_none(&failures);
    }
    let errors =
        comparison.failures.iter().map(|it| format!("the run of {} failed: {}", it.name, it.error));
    Err(Error::RunFailed(errors.chain(failures).collect::<Vec<_>>().join("\n       ")))
}
