//! `framelab machine`.

use std::path::PathBuf;

use framelab_dotnet::Sdk;
use framelab_pages::text;
use framelab_scenarios::{Catalogue, Loaded, Overrides, Scenario};
use framelab_sim::Bytes;
use framelab_study::{Error, MachineProfile, check_machine, measure_machine};

use crate::files::create_new;
use crate::machine::{largest_cache, load_warning};
use crate::output::{print, to_json, warn};
use crate::workers::Workers;

const BUSY: &str =
    "other programs stretched some pauses; for better figures, run this again on a quiet machine";

/// Measure real .NET on this computer, and write a profile with which the model speaks for it
#[derive(clap::Args)]
#[command(after_help = "\
Without .NET, it sets only the young budget, from the processor's cache.

Examples:
  framelab machine --out mine.ron && framelab compare crowd --profile mine.ron
  framelab machine --check mine.ron")]
pub(crate) struct Args {
    /// The profile to write
    #[arg(long, value_name = "FILE", default_value = "machine.ron")]
    out: PathBuf,

    /// Let --out replace a file
    #[arg(long)]
    force: bool,

    /// The profile that gives every price which is not measured: software, gpu, or a .ron file
    #[arg(long, default_value = "software")]
    profile: String,

    /// Write nothing, but set this profile's pauses beside real .NET's, on builds that `machine` does not
    /// measure. Exit 1 if one is off by over 25%
    #[arg(long, value_name = "PROFILE", conflicts_with_all = ["out", "force", "profile"])]
    check: Option<String>,

    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    let mut scenario = Scenario::with_defaults()?;
    let (flag, name) =
        args.check.as_ref().map_or(("--profile", &args.profile), |it| ("--check", it));
    let base = Catalogue::Profiles.refer(name).map_err(|unknown| Error::input(flag, unknown))?;
    let changes = Overrides { profile: Some(Loaded::open(base)?), ..Overrides::default() };
    if args.check.is_some() {
        return check(&changes, args.json);
    }
    scenario.apply(changes)?;
    let file = create_new(&args.out, args.force)?;

    let (mut profile, cache, sdk) = (scenario.profile(), largest_cache(), Sdk::find());
    let (mut budget, mut measured) = (cache.map(|it| Bytes(it.0 / 2)), None);
    if let Ok(sdk) = &sdk {
        warn(load_warning());
        let own = *budget.insert(framelab_dotnet::default_young_budget()?);
        let costs = measured.insert(measure_machine(own, &Workers::new(1, None))?);
        costs.apply_to(&mut profile, &sdk.version);
        warn(costs.was_busy.then_some(BUSY));
    }
    profile.heaps.young_budget_bytes = budget.map_or(profile.heaps.young_budget_bytes, |it| it.0);

    let machine = MachineProfile {
        file: args.out.display().to_string(),
        based_on: scenario.profile_name(),
        young_budget_bytes: profile.heaps.young_budget_bytes,
        cache_bytes: cache.map(|it| it.0),
        dotnet: sdk.as_ref().ok().map(|it| it.version.clone()),
        why_not_measured: sdk.err(),
        measured,
    };
    file.finish_with(scenario.set_profile(&machine.file, &profile, &machine.about())?.as_bytes())?;
    print(&if args.json { to_json(&machine) } else { text::machine(&machine) })
}

fn check(changes: &Overrides, json: bool) -> Result<(), Error> {
    Sdk::find().map_err(|cause| Error::input("--check", cause))?;
    warn(load_warning());
    let check = check_machine(changes, &Workers::new(1, None))?;
    warn(check.was_busy.then_some(BUSY));
    print(&if json { to_json(&check) } else { text::machine_check(&check) })?;
    let misses = check.rows.iter().filter(|it| !it.is_within_tolerance);
    let misses =
        misses.map(|it| format!("the pause of {} is off by {:+.0}%", it.name, it.error_percent));
    Error::unless_none(&Vec::from_iter(misses))
}
