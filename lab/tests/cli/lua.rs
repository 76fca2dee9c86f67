use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::test_dir::TestDir;
use crate::{json, number, rows};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/lua");

fn with_mod(code: &str) -> TestDir {
    TestDir::with("my.lua", code.as_bytes())
}

#[test]
fn a_pass_through_handler_crosses_once_a_sprite_and_pays_the_toll() {
    let dir = with_mod("Hook.add('HSprite.draw', function(orig, sprite) return orig(sprite) end)");
    let summary = dir.json("run --seconds 3 --hero asleep --mod my.lua");
    let (hook, own) = (&summary["hooks"]["HSprite.draw"], &summary["mods"]["my"]);
    assert_eq!(
        [&hook["crossings_per_frame"], &own["crossings_per_frame"]],
        [&hook["calls_per_frame"]; 2]
    );
    let bytes = 1e3 * number(&own["garbage_kb_per_frame"]) / number(&own["crossings_per_frame"]);
    assert_eq!((bytes.round(), number(&own["lua_bytes_per_frame"])), (920.0, 0.0));
    assert_eq!(summary["advice"][0]["finding"], "pass_through");
}

#[test]
fn an_error_is_exit_3_with_the_frames_so_far_saved_and_a_bad_file_is_exit_2() {
    let dir = with_mod("function update()\nassert(Application.frame() < 9, 'too late')\nend");
    let outcome = dir.run("run --mod my.lua --out run");
    assert_eq!((outcome.code, rows(&dir.read("run/frames.csv")).len()), (3, 10));
    assert!(outcome.stderr.starts_with("error: mod `my` failed in update: my.lua:2: too late"));

    dir.write("early.lua", "Hook.add('Hero.fixedUpdat', print)");
    assert_eq!(dir.run("run --mod early.lua --out early").code, 3);
    assert!(dir.read("early/summary.json").contains("the nearest is `Hero.fixedUpdate`"));

    dir.write("sub/bad.lua", "\nlocal = 1");
    dir.write("binary.lua", b"\x1bLuaT");
    for (file, cause) in [
        ("sub/bad.lua", "sub/bad.lua:2: <name> expected"),
        ("binary.lua", "binary.lua: it is a binary chunk"),
        ("gone.lua", "gone.lua: cannot read the file"),
        ("my.lua --mod ./my.lua", "a mod called `my` already"),
    ] {
        let outcome = dir.run(&format!("run --mod {file}"));
        assert!(outcome.code == 2 && outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
}

#[test]
fn what_a_mod_writes_goes_to_standard_error_in_whole_lines() {
    let code = "io.write('a', 1):write('\\nb') io.stderr:write('c') print('d') io.write('e') function init() end";
    let outcome = with_mod(code).run("run --seconds 1 --console native --mod my.lua --json");
    assert_eq!(outcome.stderr, "[my] a1\n[my] bcd\n[my] e\n");
    assert!(outcome.stdout.starts_with('{'));
}

#[test]
fn slow_calls_are_stopped_by_real_time_and_one_that_never_returns_ends_the_process() {
    for (code, cause) in [
        (
            "while true do local _ = ('x'):rep(1e7) end",
            "mod `my` failed in loading: my.lua:1: it ran for over 4 s",
        ),
        ("string.rep('', math.maxinteger)", "mod `my` has been in one call of a library"),
    ] {
        let outcome = with_mod(code).run("run --mod my.lua");
        assert!(outcome.code == 3 && outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
}

#[test]
fn a_mod_is_deterministic_across_processes_and_bindings() {
    let dir = with_mod(
        "function update()
            local all, list, sum = {}, {}, 0
            for index = 1, 200 do
                for _, key in ipairs { 'k' .. index, {}, function() return index end, coroutine.create(print) } do
                    all[key] = index
                end
                list[index] = { tie = index % 3, index = index }
            end
            all[print], all[pairs] = 1, 2
            for key, value in pairs(all) do sum = (sum * 31 + value + tostring(key):byte(-1)) % 100003 end
            table.sort(list, function(a, b) return a.tie < b.tie end)
            for _, it in ipairs(list) do sum = (sum * 31 + it.index) % 100003 end
            math.randomseed()
            Unit.set_position(World.hero(), Unit.position(World.hero()) + Vector3((sum + math.random(99)) % 7 - 3, 0))
            Cost.spend(sum % 1000)
        end",
    );
    let run = |flags: &str| dir.json(&format!("run --seconds 1 --pace 60 --mod my.lua {flags}"));
    assert_eq!(run(""), run(""));
    assert_eq!(run("--lua-gc auto"), run("--lua-gc auto"));
    assert_eq!(run("")["state_hash"], run("--bindings boxed --lua-gc auto")["state_hash"]);
}

#[test]
fn a_saved_run_and_a_worker_have_every_file_that_the_mod_needs() {
    let dir = TestDir::with(
        "mods/my.lua",
        b"function update() Cost.spend(require('lib.' .. 'late')) end",
    );
    dir.write("mods/lib/late.lua", "print('loaded') return 1000");
    let summary = dir.json("run --seconds 1 --console native --mod mods/my.lua --out run");
    let sweep = dir.json("sweep --seeds 174..175 --seconds 1 --mod mods/my.lua");
    assert_eq!(sweep["variants"][0]["runs"][0]["summary"], summary);
    std::fs::remove_dir_all(dir.path().join("mods")).unwrap();
    assert_eq!(dir.json("run run/scenario.ron"), summary);
}

#[test]
fn a_plan_edits_and_reloads_a_mod_and_runs_lines_in_it() {
    let dir = with_mod("function update() Cost.spend(0, bytes or 0) end");
    dir.write("next.lua", "function update() Cost.spend(0, 2 * bytes) end");
    let plan = r#"[(at: 1, do: Lua(code: "bytes = 3000")), (at: 2, do: Edit(from: "next.lua")), (at: 2, do: Reload)]"#;
    dir.write("my.ron", format!("(seconds: 3, pace: 50, mod: \"my.lua\", plan: {plan})"));
    for scene in ["my.ron --out run", "run/scenario.ron"] {
        assert_eq!(dir.json(&format!("run {scene}"))["mods"]["my"]["garbage_kb_per_frame"], 3.0);
        dir.write("next.lua", "");
    }
}

#[test]
fn the_repl_reads_and_changes_the_world_between_frames() {
    let dir = with_mod("frames = 0; function update() frames = frames + 1 end");
    let mut repl = dir
        .command("repl --mod my.lua")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = ":step 3\nfunction twice(it)\nreturn 2 * it\nend\ntwice(frames), { 1, a = 'b' }\nnope()\n:mod mu\n#World.units('hero')\n";
    repl.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let output = repl.wait_with_output().unwrap();
    let [answers, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(
        answers.starts_with("Frame 3 is next") && answers.ends_with("6\t{1, a = \"b\"}\n1\n"),
        "{answers}"
    );
    assert!(
        errors.starts_with("error: repl:1: attempt to call")
            && errors.contains("the nearest is `my`"),
        "{errors}"
    );
}

#[test]
fn new_writes_a_mod_that_runs_with_gpu_and_vsync_and_never_overwrites_it() {
    let dir = TestDir::with("mine/notes.txt", b"");
    assert_eq!([dir.run("new mine").code, dir.run("new mine").code], [0, 2]);
    let summary = dir.json("run mine/scenario.ron");
    assert_eq!([&summary["profile"], &summary["pace"]], ["gpu", "vsync:60"]);
    assert!(number(&summary["mods"]["my_mod"]["crossings_per_frame"]) > 0.0);
}

#[test]
fn the_wasteful_examples_worst_hook_is_ranked_first_and_its_fix_keeps_behaviour() {
    let compare = format!("compare walk --seconds 2 --repeats 2 --mod {EXAMPLES}/wasteful.lua");
    let names: Vec<Value> = json(&compare)["variants"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["name"].clone())
        .collect();
    assert_eq!(names[0], "drop:Entity.canUpdate");
    assert!(names.contains(&"drop:HSprite.draw@wasteful".into()), "{names:?}");

    let fixed = &json(&format!("{compare} --try {EXAMPLES}/fixed.lua"))["variants"][0];
    assert_eq!((&fixed["verdict"], &fixed["same_behaviour"]), (&"faster".into(), &true.into()));
}

#[test]
fn health_bars_survive_a_level_change_and_homing_shots_hit() {
    let run =
        |flags: &str| json(&format!("run explore --seconds 90 --pace 30 --console native {flags}"));
    let bars = run(&format!("--mod {EXAMPLES}/health_bars.lua --mod {EXAMPLES}/homing_shot.lua"));
    assert!(number(&bars["game"]["loading_frames"]) > 0.0);
    assert!(number(&bars["mods"]["health_bars"]["lua_bytes_per_frame"]) < 1.0);

    let hits = |flags: &str| {
        let plan = r#"(seconds: 3, plan: [(do: Spawn(kind: "zombie", ahead: 200, life: 1000, mind_locked: true))])"#;
        TestDir::with("my.ron", plan.as_bytes()).json(&format!("run my.ron {flags}"))["game"]["hits"]
            .clone()
    };
    assert_eq!(hits(""), 0);
    assert!(number(&hits(&format!("--mod {EXAMPLES}/homing_shot.lua"))) >= 2.0);
}

/// The figures are those of release 1. If they change, so do the hashes of saved runs with Lua mods.
#[test]
fn a_mod_that_names_no_new_library_is_billed_and_numbered_as_in_release_1() {
    let dir = TestDir::with(
        "cost.lua",
        br#"local lib = require "costlib"
local debug = false
Ids = tostring({}) .. tostring(lib)
function init() Ids = Ids .. tostring({}); print(Ids) end
function update() for index = 1, 200 do Last = { index, lib.name(index) } end end
Hook.add("HUD.postUpdate", function(orig) orig() end)"#,
    );
    dir.write("costlib.lua", r#"return { name = function(index) return "n" .. index % 50 end }"#);
    let run = "run --console native --hero none --pace 60 --seconds 3 --mod cost.lua";
    assert_eq!(dir.run(run).stderr, "[cost] table: 0x66table: 0x64table: 0x6d\n");
    for (collector, counts) in [
        ("paced", [2416.8, 601.9, 210.033333, 358.966667]),
        ("auto", [2408.0, 642.355556, 598.338889, 439.811111]),
    ] {
        let meters = &dir.json(&format!("{run} --lua-gc {collector}"))["meters"];
        let names = ["lua.instruction", "lua.allocation", "lua.gc_visit", "lua.gc_free"];
        assert_eq!(names.map(|name| number(&meters[name]["count_per_frame"])), counts);
    }
}
