//! Lessons on garbage collection, in .NET and in Lua.

use framelab_study::Error;

use super::experiment::{Setup, Trial, figure};
use super::{Findings, Lesson};

pub(super) const FINALIZERS: Lesson = Lesson {
    name: "finalizers",
    title: "Finalizers, and two collectors",
    idea: "A garbage collection of the young generation only copies the objects that are alive, so short-lived garbage should be nearly free. But an object with a finalizer, a clean-up method, must be kept until that method has run. The real mod loader makes one such object for each handler of each hooked call. And there are two heaps, .NET's for mods and the game's own; before the game collects its heap, the loader asks .NET to collect too. Here the same walk runs with and without the finalizer.",
    question: "Both make the same garbage. Will they have as many collections? Will each be as long?",
    run: finalizers,
    to_try: "Set `loader` to `\"cached\"`, which makes neither finalizers nor garbage. Which collections are left, and what triggers them?",
};

fn finalizers() -> Result<Findings, Error> {
    let base = Setup::of(&["based_on: \"walk\"", "seconds: 40"]);
    let (with, without) = (base.play()?, base.and("loader: \"no-finalizer\"").play()?);
    let case = |label, it: &Trial| {
        let summary = &it.summary;
        let figures = vec![
            figure("garbage a frame, KB", summary.garbage_kb_per_frame, 0),
            figure(".NET collections", summary.collections as f64, 0),
            figure("MB that survive a collection", summary.promoted_mb_median, 1),
            figure("median pause, ms", summary.pause_ms_median, 1),
            figure("collections of the game's heap", summary.host_collections as f64, 0),
        ];
        it.case(label, it.bars("paused, modelled ms", |frame| frame.record.pause.millis()), figures)
    };
    let (a, b) = (&with.summary, &without.summary);
    let longest = with.frames.iter().map(|frame| frame.record.pause).max().unwrap_or_default();
    let answer = format!(
        "They have {} and {} collections, but the median pause is {:.1} ms against {:.1}, because {:.1} MB survive against {:.1}. Garbage decides how often the game pauses, and finalizers decide for how long. The longest pause, of {:.0} ms, is in a frame where the game's own heap is collected too. The second loader's costs are an estimate.",
        a.collections,
        b.collections,
        a.pause_ms_median,
        b.pause_ms_median,
        a.promoted_mb_median,
        b.promoted_mb_median,
        longest.millis()
    );
    Ok(Findings { cases: vec![case("with finalizers", &with), case("without", &without)], answer })
}

pub(super) const BINDINGS: Lesson = Lesson {
    name: "bindings",
    title: "Garbage-free bindings, and paced collection",
    idea: "This Lua mod keeps a large table, and adds vectors in every frame. Most bindings, which connect Lua to an engine, make each vector a new object, and Lua's garbage collector frees them at times of its own choosing. The same collector can instead be paced: given a small slice of every frame. Or the vectors can be temporaries in a list that the engine empties each frame, and then they are no objects at all. Lua's heap and collector are real here; only the times are modelled.",
    question: "Pacing collects the same garbage. What does it change? And what is there to pace with temporaries?",
    run: bindings,
    to_try: "Keep a vector in a global, and use it in the next frame. Read the error, and fix it with a Vector3Box.",
};

fn bindings() -> Result<Findings, Error> {
    const MOD: &str = "
        kept = {}
        for group = 1, 300 do
            kept[group] = {}
            for index = 1, 200 do kept[group][index] = { group, index } end
        end

        function update()
            local b = Vector3(1, 2, 3)
            for _ = 1, 300 do local sum = 2 * b + Vector3(1, 0, 0) end
        end";
    let base = Setup::of(&["hero: asleep", "seconds: 8", "pace: 60"]).with_lua(MOD);
    let boxed = base.and("bindings: boxed");
    let (mut cases, mut sentences) = (Vec::new(), Vec::new());
    for (label, setup) in
        [("objects", boxed.and("lua_gc: auto")), ("objects, paced", boxed), ("temporaries", base)]
    {
        let trial = setup.play()?;
        let line = trial.summary.mods.get("lesson").cloned().unwrap_or_default();
        let (garbage, heap) = (line.lua_bytes_per_frame / 1e3, line.lua.unwrap_or_default());
        sentences.push(format!("With {label}, it makes {garbage:.0} KB a frame, and collecting takes at most {:.2} ms of a frame.", heap.modelled_gc_ms_max));
        let figures = vec![
            figure("Lua garbage a frame, KB", garbage, 0),
            figure("collecting, mean ms", heap.modelled_gc_ms_per_frame, 3),
            figure("collecting, longest ms", heap.modelled_gc_ms_max, 3),
            figure("largest heap, MB", heap.max_heap_kb / 1e3, 1),
        ];
        let drawing =
            trial.bars("collecting, modelled ms", |it| it.record.script_collecting.millis());
        cases.push(trial.case(label, drawing, figures));
    }
    let answer = sentences.join(" ")
        + " Pacing spreads the work and keeps the heap small. Making no garbage removes it.";
    Ok(Findings { cases, answer })
}
