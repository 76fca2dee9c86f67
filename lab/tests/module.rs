//! The committed module for browsers, run in an interpreter, against the same code compiled for this machine.

#![cfg(test)]

use std::io::Read;

use serde_json::{Value, json};
use wasmi::{Engine, Instance, Linker, Module, Store};

const COMPRESSED: &[u8] = include_bytes!("../module/framelab.wasm.gz");
const STALE: &str = "the module's results are no longer the native ones; run lab/web/build";

struct Both {
    store: Store<()>,
    instance: Instance,
    native: framelab_web::Server,
}

impl Both {
    fn new() -> Self {
        let (mut bytes, engine) = (Vec::new(), Engine::default());
        flate2::read::GzDecoder::new(COMPRESSED).read_to_end(&mut bytes).unwrap();
        let (module, mut store) = (Module::new(&engine, bytes).unwrap(), Store::new(&engine, ()));
        let instance = Linker::new(&engine).instantiate_and_start(&mut store, &module).unwrap();
        Self { store, instance, native: framelab_web::Server::default() }
    }

    fn call(&mut self, name: &str) -> usize {
        let function = self.instance.get_typed_func::<(), u32>(&self.store, name).unwrap();
        function.call(&mut self.store, ()).unwrap() as usize
    }

    /// Gives the reply, which must be the same from both, as must the picture.
    #[track_caller]
    fn ask(&mut self, request: &Value) -> Value {
        let (request, memory) =
            (request.to_string(), self.instance.get_memory(&self.store, "memory").unwrap());
        let room = self.instance.get_typed_func::<u32, u32>(&self.store, "request").unwrap();
        let at = room.call(&mut self.store, request.len() as u32).unwrap();
        memory.write(&mut self.store, at as usize, request.as_bytes()).unwrap();
        let [reply, length, picture] = ["serve", "reply_length", "picture"].map(|it| self.call(it));
        let memory = memory.data(&self.store);
        let [theirs, ours] = [&memory[reply..][..length], &self.native.serve(request.as_bytes())]
            .map(|it| serde_json::from_slice::<Value>(it).unwrap());
        assert!(
            theirs == ours,
            "{STALE}\n{request:.300}\n{:.2000}\n{:.2000}",
            theirs.to_string(),
            ours.to_string()
        );
        assert!(memory[picture..].starts_with(self.native.picture()), "{STALE}\n{request:.300}");
        ours
    }
}

#[test]
fn it_is_at_most_one_and_a_half_megabytes() {
    assert!(COMPRESSED.len() <= 1_500_000, "{}", COMPRESSED.len());
}

#[test]
fn it_gives_the_native_summaries_and_refusals() {
    let mut both = Both::new();
    for (fields, key) in [
        (r#"based_on: "crowd", seconds: 4"#, "result"),
        (
            r#"based_on: "wade", seconds: 0.3, profile: "gpu", pace: "vsync:144", fix: "all", loader: "cached-chain""#,
            "result",
        ),
        (
            r#"biome: "belfry", seconds: 1.5, pace: 20, plan: [(do: Explore), (at: 0.2, do: NextLevel)]"#,
            "result",
        ),
        (
            r#"seconds: 0.2, mod: "t.csv", files: {"t.csv": "Mob.postUpdate\nIOnFrameUpdate\nHSprite.draw"}"#,
            "result",
        ),
        ("clock: wall", "error"),
        (r#"set: {"guest.thread": "own"}"#, "error"),
        ("secods: 1", "error"),
    ] {
        let reply = both.ask(&json!({ "type": "run", "scenario": format!("({fields})") }));
        assert!(!reply[key].is_null(), "{fields}: {reply}");
    }
}

#[test]
fn it_gives_the_native_outcome_of_every_live_lesson() {
    let mut both = Both::new();
    for lesson in framelab_pages::lesson::lessons() {
        let mut lesson = json!(lesson);
        let scenario = lesson["scenario"].as_str().unwrap().to_owned();
        if !scenario.contains(".lua") {
            // An interpreter is slow, and one side for a little while uses every measure and chart.
            let (before, rest) = scenario.split_once("seconds: ").unwrap();
            lesson["scenario"] =
                format!("{before}seconds: 1.2,{}", rest.split_once(',').unwrap().1).into();
            lesson["sides"] = json!([lesson["sides"].as_array().unwrap().last()]);
            let reply = both.ask(&json!({ "type": "experiment", "lesson": lesson, "values": {} }));
            assert!(reply["result"]["sides"].is_array(), "{reply}");
        }
    }
}

#[test]
fn it_plays_steps_and_draws_as_the_native_code_does() {
    let mut both = Both::new();
    let build = json!({ "scene": "crowd", "flags": [["pace", "vsync:60"], ["set", "loop.buffers=3"]], "table": "hook\nMob.preUpdate" });
    let started = both.ask(&json!({ "type": "startBuild", "build": build }));
    assert!(
        started["result"]["command"]
            .as_str()
            .unwrap()
            .ends_with("--set loop.buffers=3 --mod my-mod.csv")
    );
    let mut tick = |playback: &str| {
        let tick = json!({ "type": "tick", "ms": 100, "playback": playback, "keys": [["Right", true]], "overlays": [true, true, true, true, true, true, true] });
        both.ask(&tick)["result"].take()
    };
    assert_eq!(
        [tick("running"), tick("paused"), tick("stepFrame")]
            .map(|it| it["frames"].as_array().unwrap().len()),
        [8, 0, 1]
    );
    let phases =
        [(); 7].map(|()| tick("stepPhase")["running"].as_array().unwrap().last().cloned().unwrap());
    assert_eq!(
        phases,
        ["events", "update", "post_update", "mod_frame", "draw", "present", "events"]
    );
}
