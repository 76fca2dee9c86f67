//! `framelab list`.

use framelab_pages::text;
use framelab_scenarios::{Catalogue, ConsoleChoice, Fix, Mod, RateRule, Scenario, SettingPath};
use framelab_sim::{HookPoints, PointInfo, UnknownName};
use framelab_study::Error;
use indexmap::IndexMap;
use serde::Serialize;

use crate::output::{print, to_json};

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Files(Catalogue),
    Fixes,
    Mods,
    Hooks,
    Settings,
    Rates,
}

const SECTIONS: [(&str, Section); 9] = [
    ("scenes", Section::Files(Catalogue::Scenes)),
    ("biomes", Section::Files(Catalogue::Biomes)),
    ("fixes", Section::Fixes),
    ("loaders", Section::Files(Catalogue::Loaders)),
    ("profiles", Section::Files(Catalogue::Profiles)),
    ("mods", Section::Mods),
    ("hooks", Section::Hooks),
    ("settings", Section::Settings),
    ("rates", Section::Rates),
];

/// List the built-in scenes, biomes, fixes, loaders and profiles, and the hook points with their callers
#[derive(clap::Args)]
#[command(after_help = "Example:\n  framelab list hooks")]
pub(crate) struct Args {
    /// Only this part: scenes, biomes, fixes, loaders, profiles, mods or hooks; or settings, for each path that --set takes;
    /// or rates, for how often the real game calls its functions
    #[arg(value_parser = |word: &str| UnknownName::choose("part", word, SECTIONS))]
    part: Option<Section>,

    /// Print the lists as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Item {
    name: String,
    about: String,
    #[serde(flatten)]
    point: Option<PointDetails>,
    #[serde(flatten)]
    setting: Option<SettingDetails>,
    #[serde(flatten)]
    rate: Option<RateDetails>,
}

#[derive(Serialize)]
struct RateDetails {
    calls: [f64; 2],
    per: &'static str,
    source: &'static str,
}

#[derive(Serialize)]
struct SettingDetails {
    path: &'static str,
    unit: &'static str,
    range: String,
    default: Option<String>,
}

#[derive(Serialize)]
struct PointDetails {
    arguments: &'static [&'static str],
    results: &'static [&'static str],
    callers: &'static str,
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    let mut lists = IndexMap::new();
    for (title, section) in SECTIONS {
        // These are too many to list unasked.
        let is_long = matches!(section, Section::Settings | Section::Rates);
        if args.part.map_or(!is_long, |part| part == section) {
            lists.insert(title, items(section)?);
        }
    }
    if args.json {
        return print(&to_json(&lists));
    }
    let sections = lists.iter().filter(|(_, items)| !items.is_empty()).map(|(title, items)| {
        format!("{title}\n{}", items.iter().map(describe).collect::<String>())
    });
    print(&sections.collect::<Vec<_>>().join("\n"))
}

fn items(section: Section) -> Result<Vec<Item>, Error> {
    let item = |name: &str, about: &str| Item {
        name: name.into(),
        about: about.into(),
        point: None,
        setting: None,
        rate: None,
    };
    let mod_item = |it: &Mod| item(it.name(), "Compiled into this program.");
    let hook_item = |&PointInfo { name, about, callers, arguments, results, .. }: &PointInfo| {
        Item { point: Some(PointDetails { arguments, results, callers }), ..item(name, about) }
    };
    let setting_item = |(it, default): (SettingPath, _)| {
        let details =
            SettingDetails { path: it.name(), unit: it.unit(), range: it.range(), default };
        Item { setting: Some(details), ..item(it.name(), it.about()) }
    };
    let rate_item = |it: &RateRule| {
        let details = RateDetails { calls: it.calls, per: it.per(), source: it.source };
        Item { rate: Some(details), ..item(it.functions, it.why) }
    };
    Ok(match section {
        Section::Rates => RateRule::all().iter().map(rate_item).collect(),
        Section::Settings => SettingPath::defaults()?.into_iter().map(setting_item).collect(),
        Section::Files(files) => {
            files.entries().iter().map(|it| item(it.name, &it.about)).collect()
        }
        Section::Fixes => Fix::ALL.map(|fix| item(fix.name(), fix.about())).into(),
        Section::Mods => Mod::registered().iter().map(mod_item).collect(),
        Section::Hooks => hook_points()?.iter().map(hook_item).collect(),
    })
}

pub(super) fn hook_points() -> Result<Vec<PointInfo>, Error> {
    let mut scenario = Scenario::with_defaults()?;
    scenario.console = Some(ConsoleChoice::Native);
    Ok(scenario.assemble()?.world().resource::<HookPoints>().all().to_vec())
}

fn describe(Item { name, about, point, setting, rate }: &Item) -> String {
    if let Some(RateDetails { calls: [low, high], per, source }) = rate {
        let calls = if low == high { low.to_string() } else { format!("{low}..{high}") };
        return text::indented(name, 2)
            + &text::indented(&format!("{calls} per {per} ({source}): {about}"), 6);
    }
    if let Some(SettingDetails { unit, range, default, .. }) = setting {
        let unit = if unit.is_empty() { String::new() } else { format!(" ({unit})") };
        let default = default.iter().map(|it| format!("; default {it}")).collect::<String>();
        // A price's path says all that its description does.
        let about =
            if name.starts_with("prices.") { String::new() } else { text::indented(about, 6) };
        return format!("  {name}{unit}: {range}{default}\n{about}");
    }
    let Some(PointDetails { arguments, results, callers }) = point else {
        return format!("  {name:<13} {about}\n");
    };
    let arrow = if results.is_empty() { "" } else { " -> " };
    let (arguments, results) = (arguments.join(", "), results.join(", "));
    format!("  {name}({arguments}){arrow}{results}\n      {about}\n      Called by {callers}.\n")
}
