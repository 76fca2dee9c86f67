//! Lessons on what a level costs to run, and to build.

use framelab_mobs::Roster;
use framelab_study::Error;

use super::experiment::{Setup, Trial, figure};
use super::{Findings, Lesson};

pub(super) const CULLING: Lesson = Lesson {
    name: "culling",
    title: "Culling, and canUpdate",
    idea: "A level holds far more than the screen shows. Before each thing that an entity might do, the game asks it `canUpdate`, and those far from the screen say no. Skipping them is called culling. Here a mod hooks `canUpdate`, first leaving its answer alone, and then answering yes for every entity.",
    question: "How many entities are really updated in a frame? And how often is `canUpdate` called?",
    run: culling,
    to_try: "Answer false for everything but the hero. What is left of the frame? `framelab play` shows which entities are awake with overlay 2.",
};

fn culling() -> Result<Findings, Error> {
    let base = Setup::of(&["based_on: \"walk\"", "seconds: 3", "pace: 60", "hero: asleep"]);
    let base = base.and("profile: \"gpu\"").and("loader: \"cached\"");
    let answering = |answer| {
        let code =
            format!("Hook.add(\"Entity.canUpdate\", function(orig, unit) return {answer} end)");
        base.with_lua(&code).play()
    };
    let (culled, awake) = (answering("orig(unit)")?, answering("Unit.is_alive(unit)")?);
    let entities = |it: &Trial| it.run.world().resource::<Roster>().members().len() as f64;
    let case = |label, it: &Trial| {
        let figures = vec![
            figure("entities in the level", entities(it), 0),
            figure("updated in a frame", it.calls("Entity.preUpdate"), 0),
            figure("calls of canUpdate", it.calls("Entity.canUpdate"), 0),
            figure("mean frame, ms", it.summary.work_ms.mean, 2),
        ];
        it.case(label, it.work(), figures)
    };
    let answer = format!(
        "Of {:.0} entities, {:.0} are updated, and waking them all takes the frame from {:.2} to {:.2} ms. But `canUpdate` itself is called {:.0} times a frame, for culled entities too. That makes it one of the worst functions in the game to hook.",
        entities(&culled),
        culled.calls("Entity.preUpdate"),
        culled.summary.work_ms.mean,
        awake.summary.work_ms.mean,
        culled.calls("Entity.canUpdate")
    );
    Ok(Findings { cases: vec![case("culled", &culled), case("all awake", &awake)], answer })
}

pub(super) const LOADING: Lesson = Lesson {
    name: "loading",
    title: "A level built while you wait",
    idea: "Each level is generated when you reach it: rooms are chosen, fitted together and furnished. That is far more work than a frame has time for. So the generator stops at checkpoints, and asks whether a frame of the loading screen is due. Here a mod makes the answer always no.",
    question: "Which way ends sooner? What does the player see in each?",
    run: loading,
    to_try: "Change the seed. How much does the time to build a level vary?",
};

fn loading() -> Result<Findings, Error> {
    let base = Setup::of(&["hero: asleep", "seconds: 3", "plan: [(at: 0.3, do: NextLevel)]"]);
    let never_due = base.with_lua("Hook.add(\"Loading.isFrameDue\", function() return false end)");
    let (mut cases, mut found) = (Vec::new(), Vec::new());
    for (label, setup) in [("with checkpoints", base), ("all in one frame", never_due)] {
        let mut times = Vec::new();
        let trial = setup.watch(|run, frame| {
            let mut meters = run.ledger().meters_in_frame();
            if meters.any(|it| it.kind == framelab_sim::MeterKind::Loading && it.count > 0) {
                times.push(frame.record.work.millis());
            }
        })?;
        let values = [times.iter().sum(), times.len() as f64, trial.summary.work_ms.max];
        let names = ["loading, ms", "frames while loading", "longest frame, ms"];
        let figures = names.into_iter().zip(values).map(|(name, it)| figure(name, it, 0));
        cases.push(trial.case(label, trial.work(), figures.collect()));
        found.push(values);
    }
    let ([time, frames, longest], [whole_time, _, freeze]) = (found[0], found[1]);
    let answer = format!(
        "With checkpoints it takes {time:.0} ms over {frames:.0} frames, of at most {longest:.0} ms. Without, it takes {whole_time:.0} ms, and the picture freezes for {freeze:.0}. Keeping the screen responsive takes time, and the work between two checkpoints can still be long. The prices of loading are estimates."
    );
    Ok(Findings { cases, answer })
}
