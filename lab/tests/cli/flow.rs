use crate::test_dir::TestDir;
use crate::{json, number};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/flow");
const RUN: &str = "run --console native --hero asleep --pace 50 --seconds 2 --mod my.flow.ron";

fn graph(nodes: &str) -> String {
    format!("(uses: \"my.nodes.ron\", nodes: {{\n{nodes}\n}})")
}

fn with_graph(nodes: &str) -> TestDir {
    let dir = TestDir::with("my.flow.ron", graph(nodes).as_bytes());
    let root = r#""Root": (inputs: {"of": "number"}, outputs: {"root": "number"}, lua: "-- Of no negative.\nassert(of >= 0, 'negative')\nreturn of ^ 0.5")"#;
    dir.write("my.nodes.ron", format!("(nodes: {{ {root} }})"));
    dir
}

/// The nodes `n0` to `n{count - 1}`. In `node`, `NEXT` stands for the name of the next.
fn chain(count: usize, node: &str) -> String {
    let link =
        |it: usize| format!("\"n{it}\": ({}),", node.replace("NEXT", &format!("\"n{}\"", it + 1)));
    (0..count).map(link).collect()
}

/// The graph as it is, and with idle work that makes it too large for one function an event.
fn small_and_large(nodes: &str) -> [String; 2] {
    let idle = chain(200, "is: \"Abs\", with: {\"a\": 1}, then: NEXT").replace("\"n", "\"idle");
    [
        nodes.to_owned(),
        format!(
            r#"{nodes}, {idle} "idle200": (is: "Counter"), "begin": (is: "Start", then: "idle0")"#
        ),
    ]
}

#[track_caller]
fn printed(nodes: &str) -> Vec<String> {
    let [small, large] = small_and_large(nodes).map(|nodes| printed_as_it_is(&nodes));
    assert_eq!(small, large);
    small
}

#[track_caller]
fn printed_as_it_is(nodes: &str) -> Vec<String> {
    let outcome = with_graph(nodes).run(RUN);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    outcome.stderr.lines().map(|line| line.trim_start_matches("[my] ").to_owned()).collect()
}

#[test]
fn the_example_graph_and_its_lua_version_play_the_same_game_and_the_graph_makes_no_garbage() {
    let run =
        |more: &str| json(&format!("run crowd --console native --pace 60 --seconds 8 {more}"));
    let [graph, twin] =
        ["repel.flow.ron", "repel.lua"].map(|file| run(&format!("--mod {EXAMPLES}/{file}")));
    assert_eq!(graph["state_hash"], twin["state_hash"]);
    assert_ne!(graph["state_hash"], run("")["state_hash"]);
    assert!(number(&graph["mods"]["repel"]["crossings_per_frame"]) * 480.0 >= 3.0);

    let dir = TestDir::empty();
    dir.json(&format!(
        "run crowd --console native --seconds 8 --mod {EXAMPLES}/repel.flow.ron --out run"
    ));
    let frames = crate::rows(&dir.read("run/frames.csv"));
    assert!(frames[frames.len() / 2..].iter().all(|frame| frame["lua_bytes"] == "0"));
    assert_eq!(dir.json("replay run")["matches"], true);
}

#[test]
fn events_timers_counters_and_branches_run_in_the_right_order() {
    let lines = printed(
        r#"
        "start": (is: "Start", then: "greet"), "greet": (is: "print", with: {"value": From("sum")}),
        "sum": (is: "Add", with: {"a": (1, 2), "b": From("far")}), "far": (is: "Multiply", with: {"a": 2, "b": (0.5, -1, 3)}),
        "frame": (is: "Frame", then: "timer"), "timer": (is: "Timer", with: {"seconds": 0.45}, then: "count"),
        "count": (is: "Counter", with: {"step": 2}, then: "check"),
        "enough": (is: "Greater", with: {"a": From("count"), "b": 4}),
        "check": (is: "Branch", with: {"condition": From("enough")}, then: ["again", "say"], otherwise: "say"),
        "again": (is: "Reset", with: {"node": "count"}), "say": (is: "print", with: {"value": From("count")})"#,
    );
    assert_eq!(lines, ["Vector3(2, 0, 6)", "2", "4", "0", "2"]);
}

#[test]
fn a_value_is_recomputed_after_an_action_node_runs() {
    let lines = printed(
        r#"
        "start": (is: "Start", then: ["say", "hurt", "say"]), "hero": (is: "World.hero"),
        "life": (is: "Unit.life", with: {"unit": From("hero")}),
        "lost": (is: "Subtract", with: {"a": From("life.full"), "b": From("life.life")}),
        "say": (is: "print", with: {"value": From("lost")}),
        "hurt": (is: "Unit.damage", with: {"unit": From("hero"), "amount": 5})"#,
    );
    assert_eq!(lines, ["0.0", "5.0"]);
}

#[test]
fn a_hook_can_skip_a_call_or_change_its_result() {
    let skipping = r#""h": (is: "Hook", point: "Level.update", then: "r"), "r": (is: "Return")"#;
    assert_eq!(with_graph(skipping).json(RUN)["fixed_steps"], 0);
    let waking = r#""h": (is: "AfterHook", point: "Mob.canUpdate", then: "r"), "r": (is: "Return", with: {"result": true})"#;
    let thinking =
        |nodes| number(&with_graph(nodes).json(RUN)["hooks"]["Mob.think"]["calls_per_frame"]);
    assert!(
        thinking(waking) > 10.0 + thinking(r#""h": (is: "AfterHook", point: "Mob.canUpdate")"#)
    );
}

#[test]
fn an_invalid_graph_is_refused_with_the_name_of_its_node() {
    for (nodes, cause) in [
        (
            r#""x": (is: "Counter", then: "y"), "y": (is: "Counter", then: "x")"#,
            "cycle: `x` leads to `y` leads to `x`",
        ),
        (
            r#""x": (is: "Abs", with: {"a": From("y")}), "y": (is: "Abs", with: {"a": From("x")})"#,
            "cycle: `x` needs `y` needs `x`",
        ),
        (
            r#""x": (is: "Add", with: {"a": (1, 2), "b": true})"#,
            "`b` takes the type Vector3, and is given boolean",
        ),
        (r#""x": (is: "Unit.position")"#, "`unit`, of type Unit, is missing"),
        (r#""x": (is: "Unit.positon")"#, "the nearest is `Unit.position`"),
        (r#""x": (is: "Frame", then: "z")"#, "node `z`"),
        (r#""x": (is: "Hook", point: "Mob.thonk")"#, "the nearest is `Mob.think`"),
        (r#""f": (is: "Frame", then: "x"), "x": (is: "Return")"#, "exactly one hook"),
        (
            r#""n": (is: "World.nearest", with: {"position": (0, 0), "radius": 9}), "x": (is: "Unit.id", with: {"unit": From("n")})"#,
            "an Exists node",
        ),
        (
            r#""f": (is: "Frame", then: "x"), "g": (is: "Hook", point: "Mob.think"), "x": (is: "print", with: {"value": From("g")})"#,
            "has not always run",
        ),
    ] {
        for line in ["flow my.flow.ron", RUN] {
            let outcome = with_graph(nodes).run(line);
            let is_named = outcome.stderr.starts_with("error: my.flow.ron:2:")
                && outcome.stderr.to_lowercase().contains("node `x`: ");
            assert!(
                outcome.code == 2 && is_named && outcome.stderr.contains(cause),
                "{}",
                outcome.stderr
            );
        }
    }
    let doubling = chain(40, r#"is: "Counter", then: [NEXT, NEXT]"#);
    let outcome = with_graph(&format!(
        r#""f": (is: "Frame", then: "n0"), {doubling} "n40": (is: "Counter")"#
    ))
    .run(RUN);
    assert!(outcome.code == 2 && outcome.stderr.contains("too long"), "{}", outcome.stderr);
}

#[test]
fn graphs_of_five_hundred_nodes_run_whatever_their_shape() {
    let say = |last: usize, value: &str| {
        format!(
            r#""s": (is: "Start", then: "n0"), "n{last}": (is: "print", with: {{"value": {value}}})"#
        )
    };
    let sum = r#""s": (is: "Start", then: "p"), "p": (is: "print", with: {"value": From("n0")}), "n497": (is: "Abs", with: {"a": 0})"#;
    let branch =
        |exits: &str| chain(498, &format!(r#"is: "Branch", with: {{"condition": true}}, {exits}"#));
    for (nodes, expected) in [
        (chain(497, r#"is: "Add", with: {"a": From(NEXT), "b": 1}"#) + sum, "497.0"),
        (chain(497, r#"is: "Max", with: {"a": From(NEXT), "b": From(NEXT)}"#) + sum, "0.0"),
        (chain(498, r#"is: "Gui.size", then: NEXT"#) + &say(498, "1"), "1"),
        (branch("then: NEXT") + &say(498, "2"), "2"),
        (branch("then: NEXT, otherwise: NEXT") + &say(498, "3"), "3"),
        (
            chain(497, r#"is: "ForEach", with: {"units": From("all")}, then: NEXT"#)
                + r#""all": (is: "World.units", with: {"kind": "hero"}),"#
                + &say(497, "4"),
            "4",
        ),
    ] {
        assert_eq!(printed_as_it_is(&nodes), [expected]);
    }
    let hooks = chain(499, r#"is: "Hook", point: "HUD.postUpdate", then: "count""#)
        + r#""count": (is: "Counter")"#;
    assert!(printed_as_it_is(&hooks).is_empty());

    let kinds: String = (0..300)
        .map(|it| {
            format!(
                r#""K{it}": (lua: "Sum = (Sum or 0) + {it}; if {it} == 299 then print(Sum) end"),"#
            )
        })
        .collect();
    let nodes: String =
        (0..300).map(|it| format!(r#""n{it}": (is: "K{it}", then: "n{}"),"#, it + 1)).collect();
    let dir = with_graph(&(nodes + &say(300, "5")));
    dir.write("my.nodes.ron", format!("(nodes: {{ {kinds} }})"));
    assert_eq!(dir.run(RUN).stderr, "[my] 44850\n[my] 5\n");
}

#[test]
fn a_large_graph_plays_the_same_game_as_a_small_one_and_makes_no_garbage() {
    let nodes = r#"
        "f": (is: "Frame", then: ["luck", "each"]), "luck": (is: "Random"),
        "all": (is: "World.units", with: {"kind": "hero"}), "each": (is: "ForEach", with: {"units": From("all")}, then: ["hurt", "heal"]),
        "hurt": (is: "Unit.damage", with: {"unit": From("each"), "amount": From("luck")}),
        "heal": (is: "Unit.heal", with: {"unit": From("each"), "amount": From("luck")}),
        "hit": (is: "Hook", point: "Entity.takeHit", then: "call"), "call": (is: "CallOriginal", with: {"a": From("more")}),
        "more": (is: "Add", with: {"a": From("hit.a"), "b": From("luck")}),
        "awake": (is: "AfterHook", point: "Mob.canUpdate", then: "yes"), "yes": (is: "Return", with: {"result": true})"#;
    let [small, large] = small_and_large(nodes).map(|nodes| {
        let dir = with_graph(&nodes);
        let summary = dir.json(&format!("{RUN} --out run"));
        assert!(
            crate::rows(&dir.read("run/frames.csv"))[50..].iter().all(|it| it["lua_bytes"] == "0")
        );
        (summary["state_hash"].clone(), dir.run("flow my.flow.ron").stdout.contains("borrow()"))
    });
    assert_eq!((small.1, large), (false, (small.0, true)));
}

#[test]
fn a_runtime_error_names_its_node() {
    let frame = r#""f": (is: "Frame", then: "my node")"#;
    let outcome = with_graph(&format!(
        r#"{frame}, "my node": (is: "Cost.spend", with: {{"microseconds": -1}})"#
    ))
    .run(RUN);
    assert!(
        outcome.code == 3
            && outcome.stderr.contains("my.flow.ron: node `my node`: Cost.spend: a cost cannot"),
        "{}",
        outcome.stderr
    );
    let stderr = with_graph(&format!(r#"{frame}, "my node": (is: "Root", with: {{"of": -1}})"#))
        .run(RUN)
        .stderr;
    assert!(
        stderr.contains(
            "my.nodes.ron: line 2 of `Root`: negative\n  called from my.flow.ron: node `my node`"
        ),
        "{stderr}"
    );
}

#[test]
fn names_and_strings_are_escaped_in_lua_and_svg() {
    for text in [
        "\") error('x') --",
        "]] error('x') --[[",
        "\\",
        "a\rerror('x')",
        "end",
        "state",
        "<g>&é\u{0}9",
    ] {
        let nodes = format!(
            r#"{0:?}: (is: "Start", then: {1:?}), {1:?}: (is: "Counter", then: "say"),
               "say": (is: "print", with: {{"value": {text:?}}})"#,
            format!("{text}\nerror('x')"),
            text
        );
        let dir = with_graph(&nodes.replace("\\0", "\\u{0}"));
        let outcome = dir.run(RUN);
        assert_eq!((outcome.code, outcome.stderr), (0, format!("[my] {text}\n")));
        let svg = dir.run("flow my.flow.ron --svg").stdout;
        assert!(svg.starts_with("<svg") && svg.matches("<g").count() == 3, "{svg}");
    }
}

#[test]
fn a_reload_keeps_its_counters_and_a_broken_edit_keeps_the_old_graph() {
    let counting = |step: u32| {
        format!(
            r#""f": (is: "Frame", then: "t"), "t": (is: "Timer", with: {{"seconds": 0.45}}, then: "n"),
           "n": (is: "Counter", with: {{"step": {step}}}, then: "say"), "say": (is: "print", with: {{"value": From("n")}})"#
        )
    };
    let dir = with_graph(&counting(1));
    dir.write("broken.ron", graph(r#""f": (is: "Fraem")"#));
    dir.write("tens.ron", graph(&counting(10)));
    let edit = |at: f32, file: &str| {
        format!("(at: {at}, do: Edit(from: {file:?})), (at: {at}, do: Reload)")
    };
    dir.write(
        "scene.ron",
        format!("(plan: [{}, {}])", edit(0.5, "broken.ron"), edit(1.0, "tens.ron")),
    );
    let stderr = dir.run(&format!("{RUN} scene.ron")).stderr;
    assert!(stderr.starts_with("[my] 1\n[my] 2\n[my] 12\n[my] 22\n"), "{stderr}");
    assert!(stderr.contains("keeps its old code") && stderr.contains("node `f`"), "{stderr}");
}

#[test]
fn the_manuals_examples_run_and_its_drawing_is_current() {
    let docs = std::path::Path::new(EXAMPLES).join("../../docs");
    let manual = std::fs::read_to_string(docs.join("flow.md")).unwrap();
    let blocks: Vec<&str> =
        manual.split("```ron").skip(1).map(|it| it.split_once("```").unwrap().0).collect();
    let dir = TestDir::with(
        "my.flow.ron",
        blocks[0].replace("nodes:", "uses: \"it.nodes.ron\", nodes:").as_bytes(),
    );
    dir.write("it.nodes.ron", blocks[1]);
    assert!(number(&dir.json(RUN)["meters"]["lua.binding"]["count_per_frame"]) > 1.0);

    let drawn = crate::framelab(&format!("flow {EXAMPLES}/repel.flow.ron --svg")).stdout;
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(docs.join("images/repel.svg"), &drawn).unwrap();
    }
    assert!(
        std::fs::read_to_string(docs.join("images/repel.svg")).unwrap() == drawn,
        "run this with UPDATE=1"
    );
}

#[test]
fn a_search_inside_a_loop_leaves_the_loops_list_alone() {
    let lines = printed(
        r#"
        "start": (is: "Start", then: ["each", "say"]), "all": (is: "World.units", with: {"kind": "enemy"}),
        "each": (is: "ForEach", with: {"units": From("all")}, then: ["destroy", "keep"]),
        "destroy": (is: "World.destroy", with: {"unit": From("each")}), "left": (is: "Count", with: {"units": From("all")}),
        "keep": (is: "RememberNumber", with: {"value": From("left")}), "say": (is: "print", with: {"value": From("left")})"#,
    );
    assert_eq!(lines, ["0"]);
}

#[test]
fn a_declared_node_is_compiled_alone_and_shadows_no_lua_global() {
    let dir = with_graph(
        r#""s": (is: "Start", then: "ok"), "ok": (is: "Assert", with: {"ok": From("big")}),
        "big": (is: "Greater", with: {"a": From("square"), "b": 9e19}), "square": (is: "Multiply", with: {"a": 1e10, "b": 1e10})"#,
    );
    let declare = |lua: &str| {
        dir.write(
            "my.nodes.ron",
            format!(r#"(nodes: {{"Assert": (inputs: {{"ok": "boolean"}}, lua: {lua:?})}})"#),
        )
    };
    declare("assert(ok)");
    dir.json(RUN);
    declare("if ok then");
    let outcome = dir.run("flow my.flow.ron");
    assert!(
        outcome.code == 2
            && outcome
                .stderr
                .contains("my.nodes.ron:1:10: `Assert`: its Lua does not compile: line 1:"),
        "{}",
        outcome.stderr
    );
}
