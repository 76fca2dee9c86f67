//! What made one frame long: whatever it had most of beyond an ordinary frame.

use framelab_sim::{Clock, Ledger, MeterKind, Nanos, Phase};

const LOADING: &str = "loading a level";
const STEPS: &str = "fixed steps, spawns and hits";
/// The causes that are events of the game's own, and come with any mod.
pub(super) const OF_THE_GAME: [&str; 2] = [LOADING, STEPS];

/// The causes that meters can show, each with its kinds of meter.
const KINDS_OF_WORK: [(&[MeterKind], &str); 11] = [
    (&[MeterKind::Actors], "a Lua mod's work"),
    (&[MeterKind::Lua, MeterKind::LuaAllocation], "a Lua mod's work"),
    (&[MeterKind::LuaCollection], "a Lua collection"),
    (&[MeterKind::CSharp], "a C# mod's work"),
    (&[MeterKind::Loading], LOADING),
    (&[MeterKind::Compiling], "compiling the mod"),
    (&[MeterKind::Guest], "guest steps"),
    (&[MeterKind::FixedStep, MeterKind::Crowding], STEPS),
    (&[MeterKind::Loader], "crossings"),
    (&[MeterKind::Drawing, MeterKind::Pixels], "drawing"),
    (&[MeterKind::Host], "the host's calls"),
];
/// A cause must explain this share of a frame's time. Otherwise the frame is long because all are.
const LEAST_SHARE_OF_A_CAUSE: f64 = 0.1;

/// `phase_totals` and `spent` are the run's time so far in each phase, and in mods' declared work.
pub(super) fn cause_of_last_frame(
    ledger: &Ledger,
    phase_totals: &[Nanos],
    spent: Nanos,
) -> &'static str {
    let excesses = match ledger.clock() {
        Clock::Model => modelled_excesses(ledger, spent),
        // Only phases and real pauses are timed, so only they can be blamed.
        Clock::Wall => {
            let times = ledger.last_frame().phases.into_iter().zip(phase_totals);
            let excesses = times.map(|(time, &total)| beyond_mean(time, total, ledger));
            // A pause is inside a phase, and is the cause if it is most of that phase's excess.
            let pause = ("a .NET collection", ledger.last_frame().measured_pause.scaled(2.0));
            Phase::ALL.map(Phase::name).into_iter().zip(excesses).chain([pause]).collect()
        }
    };
    let least = ledger.last_frame().work.scaled(LEAST_SHARE_OF_A_CAUSE);
    let largest = excesses.into_iter().max_by_key(|&(_, excess)| excess);
    largest.filter(|&(_, excess)| excess > least).map_or("its ordinary work", |(cause, _)| cause)
}

fn modelled_excesses(ledger: &Ledger, spent: Nanos) -> Vec<(&'static str, Nanos)> {
    let frame = ledger.last_frame();
    let collection =
        if frame.host_collections > 0 { "a host collection" } else { "a .NET collection" };
    let mut excesses = vec![
        (collection, frame.pause),
        ("the machine's jitter", frame.work.saturating_sub(frame.before_jitter)),
        ("a mod's declared work", beyond_mean(frame.spent, spent, ledger)),
    ];
    let mut of_work = KINDS_OF_WORK.map(|(_, cause)| (cause, Nanos::ZERO));
    for (now, all) in
        ledger.meters_in_frame().zip(ledger.meters()).filter(|(it, _)| it.time > Nanos::ZERO)
    {
        let Some(at) = KINDS_OF_WORK.iter().position(|(kinds, _)| kinds.contains(&now.kind)) else {
            continue;
        };
        of_work[at].1 += match now.kind {
            // No ordinary frame compiles, and the first frame has none before it to show that.
            MeterKind::Compiling => now.time,
            _ => beyond_mean(now.time, all.time, ledger),
        };
    }
    excesses.extend(of_work);
    excesses
}

/// How much `time` is above the mean of the frames before it. `total` includes it.
fn beyond_mean(time: Nanos, total: Nanos, ledger: &Ledger) -> Nanos {
    let mean_before = total.saturating_sub(time).0.checked_div(ledger.last_frame().index);
    time.saturating_sub(Nanos(mean_before.unwrap_or(time.0)))
}
