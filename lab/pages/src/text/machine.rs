//! What `framelab machine` has found, as text.

use framelab_study::words::{figure, shell_word};
use framelab_study::{MachineCheck, MachineCosts, MachineProfile, PAUSE_TOLERANCE};

use super::{Table, counted, item, sections};

fn mib(bytes: u64) -> String {
    format!("{} MiB", (bytes as f64 / f64::from(1 << 20) * 10.0).round() / 10.0)
}

fn span([low, high]: [f64; 2]) -> String {
    format!("{} to {}", figure(low), figure(high))
}

/// What was measured, what was kept, and how to use the profile.
pub fn machine(machine: &MachineProfile) -> String {
    let MachineProfile { file, based_on, young_budget_bytes, .. } = machine;
    let (budget, file) = (mib(*young_budget_bytes), shell_word(file));
    let (found, kept) = match (&machine.measured, machine.cache_bytes) {
        (Some(costs), _) => (
            format!(
                "On this computer a hooked call costs {} us, and .NET collects after every {budget} of garbage (measured).",
                figure(costs.toll_us)
            ),
            "the prices of the game's own work and of drawing, the jitter of frames, and the host's heap",
        ),
        (None, Some(cache)) => (
            format!(
                "Nothing was measured. The young budget is {budget}, half of this processor's largest cache of {}.",
                mib(cache)
            ),
            "the toll, the pauses and every other price, which are another computer's",
        ),
        (None, None) => (
            "Nothing was measured, and this processor does not tell the size of its cache."
                .to_owned(),
            "the young budget, the toll, the pauses and every other price, which are another computer's",
        ),
    };
    let notes = [
        Some(format!("Kept from the profile {based_on}: {kept}.")),
        machine
            .why_not_measured
            .as_ref()
            .map(|cause| format!("To measure the toll and the pauses, {cause}.")),
        machine
            .measured
            .as_ref()
            .map(|_| format!("To test it against real .NET: framelab machine --check {file}")),
    ];
    sections([
        format!("{found}\nThe profile is saved. Use it with: framelab run walk --profile {file}\n"),
        machine.measured.as_ref().map(costs).unwrap_or_default(),
        notes.iter().flatten().map(|note| item(note)).collect(),
    ])
}

fn costs(costs: &MachineCosts) -> String {
    let mut tolls = Table::new("The toll of our loader (measured)", &["us a call"]);
    tolls.row("one handler", [format!("{:.2}", costs.toll_us)]);
    tolls.row("one handler, cached", [format!("{:.2}", costs.cached_toll_us)]);
    tolls.row("a bare detour", [format!("{:.2}", costs.bare_toll_us)]);

    let headings = ["finalizers", "median ms", "over the runs", "us a finalizer"];
    let mut pauses = Table::new("Pauses by young budget (measured)", &headings);
    pauses.row("any", ["0".to_owned(), figure(costs.fixed_pause_ms), String::new(), String::new()]);
    for it in &costs.pauses {
        let each = format!("{:.2}", it.us_an_object(costs.fixed_pause_ms));
        let cells = [it.finalizers.to_string(), figure(it.pause_ms), span(it.pause_ms_range), each];
        pauses.row(&mib(it.young_budget_bytes), cells);
    }
    format!("{tolls}\n{pauses}")
}

/// The modelled pauses beside the measured ones.
pub fn machine_check(check: &MachineCheck) -> String {
    let headings = ["modelled", "measured", "over the runs", "middle half", "error", ""];
    let mut table = Table::new("Median pause, ms", &headings);
    for row in &check.rows {
        let [modelled, measured] = [row.modelled_ms, row.measured_ms].map(figure);
        let [range, quartiles] = [row.measured_ms_range, row.measured_ms_quartiles].map(span);
        let (error, mark) = (
            format!("{:+.0}%", row.error_percent),
            if row.is_within_tolerance { "" } else { "MISS" },
        );
        table.row(row.name, [modelled, measured, range, quartiles, error, mark.to_owned()]);
    }
    let within = check.rows.iter().filter(|it| it.is_within_tolerance).count();
    let note = format!(
        "Real .NET played each build in {}. `over the runs` spans their medians, and `middle half` spans \
         the pauses within a run. A row with no size has the profile's young budget.",
        counted(check.runs as u64, "run")
    );
    sections([
        format!(
            "The profile predicts {within} of {} median pauses of real .NET within {:.0}%.\n",
            check.rows.len(),
            100.0 * PAUSE_TOLERANCE
        ),
        table.to_string() + &item(&note),
    ])
}
