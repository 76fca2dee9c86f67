//! `framelab level`.

use std::ops::Range;
use std::path::PathBuf;

use framelab_levelgen::generate;
use framelab_pages::encode_png;
use framelab_pages::level::{LevelReport, Survey, draw_map};
use framelab_scenarios::{Catalogue, Loaded, Overrides, Reference, Scenario};
use framelab_study::Error;

use crate::files::create_png;
use crate::flags::{seed, seeds};
use crate::output::{print, to_json};
use crate::progress::Progress;

/// Generate a level, and describe it or draw its map
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  framelab level --biome belfry --seed 7 --png map.png
  framelab level --biome my-biome.ron --seeds 0..1000")]
pub(crate) struct Args {
    /// A built-in biome (see `framelab list biomes`) or a .ron file [default: quarters]
    #[arg(long, value_parser = |word: &str| Catalogue::Biomes.refer(word))]
    biome: Option<Reference>,

    /// The seed of the level [default: 174]
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Check every level from seed A up to B, which is excluded, and exit 1 if one fails
    #[arg(long, value_name = "A..B", value_parser = seeds, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["seed", "png"])]
    seeds: Option<Range<u64>>,

    /// Save the map, with the room graph over it
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result<(), Error> {
    let mut scenario = Scenario::with_defaults()?;
    let place = match &args.biome {
        Some(Reference::File(path)) => path.display().to_string(),
        Some(built_in) => built_in.name(),
        None => scenario.biome_name(),
    };
    let biome = args.biome.map(Loaded::open).transpose()?;
    scenario.apply(Overrides { biome, seed: args.seed, ..Overrides::default() })?;
    scenario.check_biome()?;

    if let Some(seeds) = args.seeds {
        let progress = Progress::default();
        let show_progress = move |done, all| progress.show("levels", done, all);
        let survey = Survey::run(scenario.biome_name(), scenario.biome(), seeds, show_progress);
        print(&if args.json { to_json(&survey) } else { survey.to_string() })?;
        return survey.outcome();
    }
    let png = args.png.map(|path| create_png(&path)).transpose()?;
    let level =
        generate(scenario.biome(), scenario.seed).map_err(|error| Error::input(place, error))?;
    let report = LevelReport::of(scenario.biome_name(), scenario.seed, &level);
    if let Some(file) = png {
        file.finish_with(&encode_png(&draw_map(&level, &report.headline())))?;
    }
    print(&if args.json { to_json(&report) } else { report.to_string() })
}
