//! `runs.csv`: a row for each run.

use framelab_study::{Summary, Sweep};

type Column = (&'static str, fn(&Summary) -> &dyn ToString);

/// Each column is named by its key in the summary, with `_` for a dot.
const COLUMNS: [Column; 28] = [
    ("clock", |it| &it.clock),
    ("frames", |it| &it.frames),
    ("fps", |it| &it.fps),
    ("work_ms_mean", |it| &it.work_ms.mean),
    ("work_ms_p99", |it| &it.work_ms.p99),
    ("frame_ms_mean", |it| &it.frame_ms.mean),
    ("frame_ms_p50", |it| &it.frame_ms.p50),
    ("frame_ms_p95", |it| &it.frame_ms.p95),
    ("frame_ms_p99", |it| &it.frame_ms.p99),
    ("frame_ms_max", |it| &it.frame_ms.max),
    ("low_1pct_fps", |it| &it.low_1pct_fps),
    ("over_20ms", |it| &it.over_20ms),
    ("over_33ms", |it| &it.over_33ms),
    ("crossings_per_frame", |it| &it.crossings_per_frame),
    ("empty_crossings_per_frame", |it| &it.empty_crossings_per_frame),
    ("garbage_kb_per_frame", |it| &it.garbage_kb_per_frame),
    ("collections_per_min", |it| &it.collections_per_min),
    ("pause_ms_median", |it| &it.pause_ms_median),
    ("gen1_share", |it| &it.gen1_share),
    ("fixed_steps", |it| &it.fixed_steps),
    ("guest_steps", |it| &it.guest_steps),
    ("game_cells_travelled", |it| &it.game.cells_travelled),
    ("game_cells_waded", |it| &it.game.cells_waded),
    ("game_hits", |it| &it.game.hits),
    ("game_kills", |it| &it.game.kills),
    ("game_deaths", |it| &it.game.deaths),
    ("game_loading_frames", |it| &it.game.loading_frames),
    ("state_hash", |it| &it.state_hash),
];

/// These follow `error`, so that every earlier column keeps its place. Each may be empty.
const LATER_COLUMNS: [&str; 7] = [
    "work_ms_worst",
    "missed_refreshes",
    "late_frames",
    "game_speed",
    "latency_ms_mean",
    "game_jump_height_px",
    "dotnet_pause_cpu_ms_median",
];

fn later_cells(run: Option<&Summary>) -> [String; LATER_COLUMNS.len()] {
    let vsync = run.and_then(|it| it.vsync.as_ref());
    let worst = run.map(Summary::worst_work_ms).filter(|&it| it > 0.0);
    let cells = [
        worst,
        vsync.map(|it| it.missed_refreshes as f64),
        vsync.map(|it| it.late_frames as f64),
        run.and_then(|it| it.game_speed),
        run.and_then(Summary::mean_latency_ms),
        run.and_then(Summary::jump_height_px),
        run.and_then(|it| Some(it.dotnet?.pause_cpu_ms_median)),
    ];
    cells.map(|cell| cell.map(|it| it.to_string()).unwrap_or_default())
}

pub(super) fn to_csv(sweep: &Sweep) -> csv::Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let (plan, headings) = (&sweep.plan, COLUMNS.map(|it| it.0));
    let paths: Vec<&str> = plan.vary.0.iter().map(|it| it.path.as_str()).collect();
    csv.write_record(
        [&["variant", "seed"][..], &headings, &["error"], &LATER_COLUMNS, &paths].concat(),
    )?;
    for (id, result) in &sweep.runs {
        let cells =
            COLUMNS.map(|(_, of)| result.as_ref().map_or(String::new(), |it| of(it).to_string()));
        let error =
            result.as_ref().err().map(|it| as_text(&it.replace('\n', " "))).unwrap_or_default();
        let start = [as_text(plan.variant_of(id.build)), id.seed.to_string()];
        // A size is written as its bytes, so that a spreadsheet can plot it.
        let values = plan.vary.0.iter().zip(plan.vary.places(plan.point_of(id.build))).map(
            |(axis, place)| {
                let number = axis.assignment(place).ok().and_then(|it| it.number());
                number.map_or_else(|| as_text(&axis.values[place]), |it| it.to_string())
            },
        );
        let later = later_cells(result.as_ref().ok()).into_iter().chain(values);
        csv.write_record(start.into_iter().chain(cells).chain([error]).chain(later))?;
    }
    csv.into_inner().map_err(|error| error.into_error().into())
}

/// Quotes a cell that a spreadsheet would take for a formula.
fn as_text(cell: &str) -> String {
    let mark = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{mark}{cell}")
}
