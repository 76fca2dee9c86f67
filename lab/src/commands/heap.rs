//! `framelab heap`.

use clap::value_parser;
use framelab_pages::text::Table;
use framelab_sim::{AllocationPattern, Bytes, Nanos, PatternResult};
use framelab_study::Error;
use serde_json::json;

use crate::output::{print, to_json};

/// A pattern may take this many steps of the model, which is a few seconds' worth.
const MOST_WORK: f64 = 1e9;
const TERABYTE: u64 = 1 << 40;

/// Put one allocation pattern through the model of .NET's heap, and count its collections
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Example:
  framelab heap --bytes-per-frame 126503 --finalizers-per-frame 300 --held-bytes 208"
)]
pub(crate) struct Args {
    /// Everything that a frame allocates
    #[arg(long, default_value_t = 126_503, value_parser = value_parser!(u64).range(..=TERABYTE))]
    bytes_per_frame: u64,

    /// How many of a frame's objects have a finalizer
    #[arg(long, default_value_t = 0)]
    finalizers_per_frame: u32,

    /// The bytes that each object with a finalizer holds
    #[arg(long, default_value_t = 208)]
    held_bytes: u32,

    /// The bytes of each frame that stay reachable
    #[arg(long, default_value_t = 0)]
    keep_bytes: u32,

    /// For how many frames those bytes stay reachable
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u64).range(..=1_000_000))]
    keep_frames: u64,

    /// The MiB that are alive throughout
    #[arg(long, default_value_t = 64)]
    live_mib: u32,

    /// The bytes allocated between two collections
    #[arg(long, default_value_t = 16 << 20, value_parser = value_parser!(u64).range(1_024..=TERABYTE))]
    young_budget: u64,

    /// A frame's length. At 0, frames run flat out and no timer fires
    #[arg(long, default_value_t = 0.0, value_parser = frame_ms)]
    frame_ms: f64,

    /// Frames before the counting starts
    #[arg(long, default_value_t = 2_000)]
    warmup: u32,

    /// Frames counted
    #[arg(long, default_value_t = 8_000, value_parser = value_parser!(u32).range(1..))]
    frames: u32,

    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

fn frame_ms(text: &str) -> Result<f64, &'static str> {
    let millis = text.parse().ok().filter(|millis| (0.0..=10_000.0).contains(millis));
    millis.ok_or("expected a number from 0 to 10000")
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    let PatternResult { gen0, gen1, gen2, promoted_bytes_mean } = pattern(args)?.run();
    let promoted_bytes_mean = promoted_bytes_mean.round();
    if args.json {
        return print(&to_json(&json!({
            "gen0": gen0, "gen1": gen1, "gen2": gen2, "promoted_bytes_mean": promoted_bytes_mean,
        })));
    }
    let mut table = Table::new(&format!("Collections in {} frames (modelled)", args.frames), &[""]);
    for (generation, count) in [("gen0", gen0), ("gen1", gen1), ("gen2", gen2)] {
        table.row(generation, [count.to_string()]);
    }
    table.row("mean bytes that survive a gen0 or gen1", [promoted_bytes_mean.to_string()]);
    print(&table.to_string())
}

fn pattern(args: &Args) -> Result<AllocationPattern, Error> {
    let held = u64::from(args.finalizers_per_frame) * u64::from(args.held_bytes);
    let survivors = held + u64::from(args.keep_bytes);
    if survivors > args.bytes_per_frame {
        let cause = format!(
            "{} is less than the {survivors} bytes of it that are held or kept",
            args.bytes_per_frame
        );
        return Err(Error::input("--bytes-per-frame", cause));
    }
    let frames = f64::from(args.warmup) + f64::from(args.frames);
    let collections = args.bytes_per_frame as f64 / args.young_budget as f64;
    // Each collection looks at everything that is kept, a few times over.
    let kept =
        if args.keep_bytes == 0 { 0.0 } else { args.keep_frames as f64 * (1.0 + collections) };
    if frames * (2.0 + collections * (30.0 + 4.0 * kept)) > MOST_WORK {
        let cause = "this pattern is too long to run; use fewer frames or a larger --young-budget";
        return Err(Error::input("--frames", cause));
    }
    Ok(AllocationPattern {
        bytes_per_frame: Bytes(args.bytes_per_frame),
        finalizers_per_frame: args.finalizers_per_frame.into(),
        held_bytes: Bytes(args.held_bytes.into()),
        keep_bytes: Bytes(args.keep_bytes.into()),
        keep_frames: args.keep_frames,
        live: Bytes::from_mib(args.live_mib.into()),
        young_budget: Bytes(args.young_budget),
        frame_time: Nanos::from_seconds(args.frame_ms / 1e3),
        warmup: args.warmup.into(),
        frames: args.frames.into(),
    })
}
