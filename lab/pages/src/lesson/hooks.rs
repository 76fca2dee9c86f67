//! Lessons on how a mod hooks a game's functions, and what that costs.

use framelab_study::Error;

use super::experiment::{Setup, Trial, figure};
use super::{Findings, Lesson};

pub(super) const FIRST_USE: Lesson = Lesson {
    name: "first-use",
    title: "Code compiled on first use, and where a detour goes",
    idea: "The game's functions are turned into machine code as it starts. To hook one, the mod loader overwrites the start of that code with a jump, called a detour. So every caller now lands in the loader, which calls the mod's handlers and then the rest of the function. The mod's own code is .NET, which compiles each method only when it is first called. Here the mod's hero arrives, and takes his first step.",
    question: "What does that first step cost, compared with an ordinary frame? Can compiling ahead remove all of it?",
    run: first_use,
    to_try: "Set `fix` to `all`. Does the first step get any cheaper? Does every other frame?",
};

fn first_use() -> Result<Findings, Error> {
    let base = Setup::of(&["based_on: \"arrival\"", "seconds: 5"]);
    let (cold, warm) = (base.play()?, base.and("fix: precompile").play()?);
    let first_step = |it: &Trial| {
        let first = it.frames.iter().find(|frame| frame.guest_steps > 0);
        first.map_or(0.0, |frame| frame.record.work.millis())
    };
    let compiled = |it: &Trial| it.count("compile.method") * it.summary.frames as f64;
    let detours = |it: &Trial| {
        it.summary.hooks.values().filter(|hook| hook.crossings_per_frame > 0.0).count()
    };
    let case = |label, it: &Trial| {
        let figures = vec![
            figure("the frame of his first step, ms", first_step(it), 1),
            figure("median frame, ms", it.summary.work_ms.p50, 1),
            figure("methods compiled during play", compiled(it), 0),
            figure("functions with a detour", detours(it) as f64, 0),
            figure("calls through a detour, a frame", it.summary.crossings_per_frame, 0),
        ];
        it.case(label, it.work(), figures)
    };
    let answer = format!(
        "It takes {:.0} ms, where the median frame takes {:.0}, because {:.0} methods are compiled. Compiling the hot ones ahead leaves {:.0} methods, and a frame of {:.0} ms, since the emulator starts cold too. That cost comes once. The {} detours cost time in every frame, as {:.0} calls go through them.",
        first_step(&cold),
        cold.summary.work_ms.p50,
        compiled(&cold),
        compiled(&warm),
        first_step(&warm),
        detours(&cold),
        cold.summary.crossings_per_frame
    );
    Ok(Findings { cases: vec![case("on first use", &cold), case("compiled ahead", &warm)], answer })
}

fn quiet_walk() -> Setup {
    Setup::of(&["based_on: \"walk\"", "seconds: 8", "pace: 60", "hero: asleep", "profile: \"gpu\""])
}

pub(super) const TOLL: Lesson = Lesson {
    name: "toll",
    title: "A toll on every call",
    idea: "Each call of a hooked function goes through the mod loader; such a call is a crossing. The loader boxes the arguments, copying them to the heap, and builds its chain of handlers again. That takes a little time and makes a little garbage before any handler runs, and we call this overhead the toll. Here one handler that does nothing at all is put on three functions in turn: the level's update, the drawing of one sprite, and the check of whether an entity may update.",
    question: "The handler is the same each time. Will the cost be? Put the three in order.",
    run: toll,
    to_try: "Add `loader: \"cached\"`, a loader that builds its chain once. How much of the toll is left?",
};

fn toll() -> Result<Findings, Error> {
    let bare = quiet_walk().play()?;
    let case = |label: &str, it: &Trial| {
        let figures = vec![
            figure("crossings a frame", it.summary.crossings_per_frame, 0),
            figure("mean frame, ms", it.summary.work_ms.mean, 2),
            figure("garbage a frame, KB", it.summary.garbage_kb_per_frame, 0),
            figure("collections a minute", it.summary.collections_per_min, 0),
        ];
        it.case(label, it.work(), figures)
    };
    let (mut cases, mut sentences) = (vec![case("no hook", &bare)], Vec::new());
    for point in ["Level.update", "HSprite.draw", "Entity.canUpdate"] {
        let code = format!("Hook.add({point:?}, function(orig, ...) return orig(...) end)");
        let trial = quiet_walk().with_lua(&code).play()?;
        let (hooked, bare) = (&trial.summary, &bare.summary);
        let time = hooked.work_ms.mean - bare.work_ms.mean;
        let garbage = hooked.garbage_kb_per_frame - bare.garbage_kb_per_frame;
        let calls = framelab_study::words::counted(trial.calls(point).round() as u64, "call");
        sentences
            .push(format!("{point}, at {calls} a frame, adds {time:.3} ms and {garbage:.0} KB."));
        cases.push(case(point, &trial));
    }
    let answer = format!(
        "The cost follows the calls. {} Where you hook matters more than what your handler does.",
        sentences.join(" ")
    );
    Ok(Findings { cases, answer })
}

pub(super) const DETOUR: Lesson = Lesson {
    name: "detour",
    title: "The detour that stays",
    idea: "A careful mod hooks a busy function only while it needs to, and then removes its handler. Here it does so for one second. The real loader then leaves its detour, the jump into the loader, in the function's code. A call that takes the detour is a crossing.",
    question: "After the handler is removed, does the cost go back to what it was before?",
    run: detour,
    to_try: "Take out the `what_if`, and hook and unhook `Mob.canUpdate` too. `framelab run` then lists both under its advice.",
};

fn detour() -> Result<Findings, Error> {
    let base = quiet_walk().and("plan: [(at: 2, do: Hook(point: \"Entity.canUpdate\")), (at: 3, do: Unhook(point: \"Entity.canUpdate\"))]");
    let (kept, lifted) = (base.play()?, base.and("what_if: [\"lift:Entity.canUpdate\"]").play()?);
    let mean_during = |it: &Trial, seconds: std::ops::Range<f64>| {
        let frames = it.frames.iter().map(|it| it.record);
        let frames: Vec<_> = frames.filter(|it| seconds.contains(&it.start.seconds())).collect();
        let sums = frames.iter().fold([0.0; 2], |[calls, time], it| {
            [calls + it.crossings as f64, time + (it.work - it.pause).millis()]
        });
        sums.map(|sum| sum / frames.len() as f64)
    };
    let stages =
        |it: &Trial| [0.0..1.9, 2.1..2.9, 3.1..8.0].map(|seconds| mean_during(it, seconds));
    let case = |label, it: &Trial| {
        let [before, during, after] = stages(it);
        let figures = vec![
            figure("crossings before", before[0], 0),
            figure("while hooked", during[0], 0),
            figure("after", after[0], 0),
            figure("ms before, without pauses", before[1], 2),
            figure("ms after", after[1], 2),
        ];
        it.case(label, it.bars("crossings", |frame| frame.record.crossings as f64), figures)
    };
    let ([before, _, after], [.., after_lifting]) = (stages(&kept), stages(&lifted));
    let answer = format!(
        "Before, a frame has {:.0} crossings and takes {:.2} ms. After, it has {:.0} and takes {:.2}, for the rest of the game: each call still goes into the loader, and finds no handler. Removing (lifting) the detour brings that to {:.0} crossings and {:.2} ms.",
        before[0], before[1], after[0], after[1], after_lifting[0], after_lifting[1]
    );
    let cases = vec![case("the detour stays", &kept), case("it is lifted", &lifted)];
    Ok(Findings { cases, answer })
}
