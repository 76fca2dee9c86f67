//! Lessons on the phases of a frame, and on why a mean hides stutter.

use framelab_study::{Error, Slice};

use super::experiment::{Setup, Trial, figure};
use super::{Drawing, Findings, Lesson};

pub(super) const SHAPE: Lesson = Lesson {
    name: "frame",
    title: "The shape of a frame",
    idea: "A game is one loop. Each pass is a frame: it reads the keys, updates the world, moves the sprites to match, gives mods their turn, draws, and shows the picture. The time that a frame takes, dt, is how far the next frame advances the world. This game has a mod, which uses its turn to run a second game in a hidden console emulator. Here the same walk is drawn in software, by the CPU, and then by a graphics card.",
    question: "Which phase takes most of a frame? Is it still the same one with a graphics card?",
    run: shape,
    to_try: "Add `hero: asleep`, which turns off the hidden console. Which phase shrinks?",
};

fn shape() -> Result<Findings, Error> {
    let (mut cases, mut sentences) = (Vec::new(), Vec::new());
    for (label, profile) in [("in software", "software"), ("on a GPU", "gpu")] {
        let mut shown = None;
        let setup = Setup::of(&["based_on: \"walk\"", "seconds: 3", "pace: 60"])
            .and(format!("profile: {profile:?}"));
        let mut trial = setup.watch(|run, frame| {
            if frame.fixed_steps == 1 && frame.record.collections == 0 {
                shown = Some((Slice::of_last_frame(run.ledger()), run.picture().clone()));
            }
        })?;
        let (slices, picture) = shown.unwrap_or_default();
        trial.picture = picture;
        let (phases, mean) = (&trial.summary.phase_ms, trial.summary.work_ms.mean);
        if let Some((phase, most)) = phases.iter().max_by(|a, b| a.1.total_cmp(b.1)) {
            let share = 100.0 * most / mean;
            sentences.push(format!("Drawn {label}, the most expensive phase is {phase}, with {share:.0}% of {mean:.1} ms."));
        }
        let phases = framelab_sim::Phase::ALL.map(|it| figure(it.name(), phases[it.name()], 2));
        let figures = [&phases[..], &[figure("mean frame, ms", mean, 2)]].concat();
        cases.push(trial.case(label, Drawing::Flame(slices), figures));
    }
    let answer = sentences.join(" ")
        + " What is worth making faster depends on the machine, so measure first.";
    Ok(Findings { cases, answer })
}

pub(super) const AVERAGES: Lesson = Lesson {
    name: "averages",
    title: "Why an average hides a stutter",
    idea: "Two mods do exactly the same amount of work. One does a little in every frame. The other saves it up, and does it all once a second. The display refreshes at a steady rate, and a frame that is late waits for the next refresh.",
    question: "Will their mean times differ? Which figure would tell you which one feels worse?",
    run: averages,
    to_try: "Make the second mod work every 10th frame, and a sixth as much each time. Does it still miss a refresh?",
};

fn averages() -> Result<Findings, Error> {
    let base =
        Setup::of(&["based_on: \"walk\"", "seconds: 10", "profile: \"gpu\"", "pace: \"vsync:60\""]);
    let steady = base.with_lua("function update() Cost.spend(1000) end").play()?;
    let saved_up = "function update()\n    if Application.frame() % 60 == 30 then Cost.spend(60 * 1000) end\nend";
    let lumpy = base.with_lua(saved_up).play()?;
    let missed = |it: &Trial| it.summary.vsync.as_ref().map_or(0, |vsync| vsync.missed_refreshes);
    let case = |label, it: &Trial| {
        let work = it.summary.work_ms;
        let figures = vec![
            figure("mean work, ms", work.mean, 1),
            figure("median", work.p50, 1),
            figure("p99", work.p99, 1),
            figure("longest", work.max, 1),
            figure("missed refreshes", missed(it) as f64, 0),
        ];
        it.case(label, it.work(), figures)
    };
    let [a, b] = [&steady, &lumpy].map(|it| it.summary.work_ms);
    let answer = format!(
        "The means are {:.1} and {:.1} ms, and the median even favours the second mod, at {:.1} against {:.1}. But its p99, the time that 99 frames in 100 stay under, is {:.0} ms against {:.1}, and it misses {} refreshes against {}. Players feel the longest frames, so look at those, not at the mean.",
        a.mean,
        b.mean,
        b.p50,
        a.p50,
        b.p99,
        a.p99,
        missed(&lumpy),
        missed(&steady)
    );
    let cases = vec![case("a little each frame", &steady), case("all at once", &lumpy)];
    Ok(Findings { cases, answer })
}
