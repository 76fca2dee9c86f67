use serde_json::Value;

use crate::number;
use crate::test_dir::TestDir;

const WALK: &str = "walk --hero asleep --console native --seconds 4 --pace 100";

fn run_with(file: &str, table: &str, flags: &str) -> Value {
    TestDir::with(file, table.as_bytes()).json(&format!("run {WALK} --mod {file} {flags}"))
}

fn per_frame(run: &Value, hook: &str) -> [f64; 3] {
    ["crossings", "empty_crossings", "garbage_kb"]
        .map(|it| number(&run["hooks"][hook][format!("{it}_per_frame")]))
}

#[test]
fn fifty_declared_calls_cost_fifty_crossings_and_46_kb() {
    let dir = TestDir::with("hooks.csv", b"hook,calls_per_frame\nMob.onDamage,50\n");
    let [without, with] =
        ["", "--mod hooks.csv --out saved"].map(|flags| dir.json(&format!("run {WALK} {flags}")));
    let added = |key: &str| number(&with[key]) - number(&without[key]);
    assert!(
        (added("crossings_per_frame") - 50.0).abs() < 1e-5
            && (added("garbage_kb_per_frame") - 46.0).abs() < 1e-5
    );
    assert!(added("collections") > 0.0 && with["state_hash"] == without["state_hash"]);
    assert_eq!(
        (&with["advice"][0]["hook"], &with["advice"][0]["declared"]),
        (&"Mob.onDamage".into(), &true.into())
    );
    assert!(dir.read("saved/report.html").contains("Mob.onDamage (declared)"));

    let dropped = &dir.json(&format!("compare {WALK} --mod hooks.csv"))["variants"][0];
    assert_eq!(
        (&dropped["name"], &dropped["verdict"]),
        (&"drop:Mob.onDamage".into(), &"faster".into())
    );
    assert_eq!(dropped["summary"]["crossings_per_frame"], without["crossings_per_frame"]);

    std::fs::remove_file(dir.path().join("hooks.csv")).unwrap();
    assert_eq!(dir.json("run saved/scenario.ron"), with);
}

#[test]
fn declared_rates_scale_with_frames_seconds_steps_sprites_and_mobs() {
    let table = "hook,calls,per\nA,0.1,frame\nB,25,second\nC,2,fixed step\nD,3,sprite\nE,1,mob\nF,1,awake mob\n";
    let run = run_with("t.csv", table, "");
    let [a, b, c, d, e, f] = ["A", "B", "C", "D", "E", "F"].map(|hook| per_frame(&run, hook)[0]);
    let calls = |hook: &str| number(&run["hooks"][hook]["calls_per_frame"]);
    assert_eq!([a, b, c], [0.1, 0.25, 0.6]);
    assert!((d - 3.0 * calls("HSprite.draw")).abs() < 1e-4, "{d}");
    // Each mob is asked three times a frame, and once a step.
    assert!((e * 3.3 - calls("Mob.canUpdate")).abs() < 0.01 && f < e, "{e} {f}");
}

#[test]
fn handlers_have_their_own_costs_and_times_and_take_the_what_ifs() {
    let table = r#"(hooks: [
        (hook: "Two(int, int)", calls_per_frame: 10, us: 5, bytes: 80),
        (hook: "Two(int, int)"),
        (hook: "Brief", calls_per_frame: 100, from_s: 1, until_s: 1.5, every_s: 2),
    ])"#;
    let run = run_with("t.ron", table, "");
    assert_eq!(per_frame(&run, "Two(int, int)"), [10.0, 0.0, 10.0 * (920.0 + 864.0 + 80.0) / 1e3]);
    // Its own 5 us, two handlers of 2 us, and three cold parts of 1.5 us.
    assert_eq!(number(&run["hooks"]["Two(int, int)"]["modelled_ms_per_frame"]), 0.135);
    assert_eq!(per_frame(&run, "Brief")[..2], [75.0, 50.0]);
    assert_eq!(
        per_frame(&run_with("t.ron", table, "--what-if lift:brief"), "Brief")[..2],
        [25.0, 0.0]
    );

    let compared = TestDir::with("t.ron", table.as_bytes())
        .json(&format!("compare {WALK} --mod t.ron --repeats 2"));
    let merged = compared["variants"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["name"] == "merge:Two(int, int)");
    assert_eq!(per_frame(&merged.unwrap()["summary"], "Two(int, int)")[2], 10.0);
}

#[test]
fn two_tables_share_a_function_and_a_table_can_be_a_variant() {
    let dir = TestDir::with("a.csv", b"Hook;Calls per frame;us\r\nF;2,5;1,5\r\n");
    dir.write("b.ron", r#"(hooks: [(hook: "F", calls_per_frame: 2.5)])"#);
    let both = dir.json(&format!("run {WALK} --mod a.csv --mod b.ron"));
    assert_eq!(per_frame(&both, "F"), [2.5, 0.0, 4.46]);
    assert_eq!(dir.json(&format!("run {WALK} --mod a.csv --try b.ron"))["mod"][0], "b");
}

#[test]
fn a_bad_table_names_its_line() {
    for (table, message) in [
        (
            "hook,calls_per_frame\nA,5\nB,many\n",
            "t.csv:3: under `calls_per_frame`, `many` is not a number",
        ),
        ("hook,calls_per_frame\nA,-5\n", "t.csv:2: under `calls_per_frame`, this must be from 0"),
        ("Mob.onDie\nsome words\n", "t.csv:2: no header names the columns"),
        ("hook,calls_per_frame\nA,5\nA,6\n", "t.csv:3: `A` has another rate at t.csv:2"),
        ("hook;calls_per_frame\nA;1,024\n", "t.csv:2: `1,024` may have a decimal mark"),
        ("hook,calls_per_mob,bytes\nA,1e7,1e6\n", "t.csv:2: with"),
        ("hook,calls_per_frme\nA,5\n", "t.csv:1: no column gives a rate"),
        ("hook,calls_per_frame\n", "declares no hook"),
    ] {
        let outcome =
            TestDir::with("t.csv", table.as_bytes()).run(&format!("run {WALK} --mod t.csv"));
        assert!(
            outcome.code == 2 && outcome.stderr.contains(message),
            "{table}: {}",
            outcome.stderr
        );
    }
    let mistyped = run_with("t.csv", "hook,calls_per_frame,byts\nA,1,2\n", "");
    assert!(mistyped["warnings"][0].as_str().unwrap().ends_with("the nearest is `bytes`"));
}

#[test]
fn an_unknown_hook_in_lua_points_to_tables() {
    let outcome =
        TestDir::with("m.lua", b"Hook.add('Mob.onTouch', function() end)").run("run --mod m.lua");
    assert!(outcome.stderr.contains("--mod hooks.csv"), "{}", outcome.stderr);
}

fn warnings(result: &Value) -> Vec<&str> {
    result["warnings"].as_array().unwrap().iter().filter_map(Value::as_str).collect()
}

#[test]
fn a_row_that_would_vanish_gets_a_warning_from_every_command() {
    let table = "hook,calls_per_frame,calls_per_mob,handlers,us\nSound.play,50,,,\n\
                 Mob.onDamage,,3,,\nSave.write,5,,0,40\nHero.postUpdat,1,,,\n";
    let dir = TestDir::with("t.csv", table.as_bytes());
    dir.write("empty.ron", r#"(based_on: "walk", enemies: false, seconds: 1, hero: "none")"#);
    let expected = [
        "t.csv:4: `Save.write` has `handlers` 0, a bare detour, so its `us` is not counted",
        "t.csv:5: `Hero.postUpdat` nearly matches framelab's `Hero.postUpdate`",
        "t.csv:3: `Mob.onDamage` costs nothing: its `calls_per_mob` comes to zero calls",
    ];
    for command in ["run", "compare --repeats 2", "sweep --seeds 0..2"] {
        let line = format!("{command} empty.ron --mod t.csv");
        let (result, text) = (dir.json(&line), dir.run(&line).stderr);
        assert_eq!(warnings(&result).len(), expected.len(), "{command}: {text}");
        for (warning, start) in warnings(&result).into_iter().zip(expected) {
            assert!(warning.starts_with(start) && text.contains(warning), "{command}: {warning}");
        }
    }
    dir.write("t.csv", "hook,calls_per_mob\nMob.onDamage,3\n");
    assert!(dir.run("compare empty.ron --mod t.csv").stderr.contains("which has no mob"));
}

#[test]
fn each_way_to_cost_nothing_is_named_and_a_sound_table_has_no_warning() {
    let header = "hook,calls_per_frame,from_s,handlers,bytes";
    for (rows, warning) in [
        ("A,0", "its rate is zero"),
        ("A,0.0001", "so low that it comes to zero calls"),
        ("A,1\nA,,60", "t.csv:3: this handler of `A` costs nothing"),
        ("A,1,,0,64", "its `bytes` is not counted"),
        ("hsprite.Draw,1", "framelab's `HSprite.draw`"),
        ("Mob::think,1", "framelab's `Mob.think`"),
        ("dc.en.Hook_Mob.think(int),1", "framelab's `Mob.think`"),
        ("Entity.fixdUpdte,1", "framelab's `Entity.fixedUpdate`"),
        ("Grenade.onDamage,1\nGrenade.OnDamage,1", "`Grenade.onDamage` at t.csv:2"),
        ("Grenade.onDamge,1\nGrenade.onDamage,1", "`Grenade.onDamge` at t.csv:2"),
        ("Grenade.onDamage,1\nGrenade.onDamgae,1", "`Grenade.onDamage` at t.csv:2"),
    ] {
        let run = run_with("t.csv", &format!("{header}\n{rows}\n"), "");
        assert!(
            matches!(warnings(&run)[..], [only] if only.contains(warning)),
            "{rows}: {:?}",
            warnings(&run)
        );
    }
    let names = "Mob.think Mob.postUpdate Boss.update Hero.getX Hero.setX Hero.item Hero.items \
                 Hero.hit1 Hero.hit12 Hero.hit21 Score.total Math.max";
    let rows: String = names.split(' ').map(|name| format!("{name},1\n")).collect();
    let sound = run_with("t.csv", &format!("{header}\n{rows}Bare,1,,0\nLate,1,3\n"), "");
    assert_eq!(warnings(&sound), [""; 0]);
}

#[test]
fn a_mistake_in_every_row_gets_a_few_warnings_with_their_places() {
    let rows: String =
        (0..40).map(|it| format!("(hook: \"F{it}\", calls_per_frame: 0),\n")).collect();
    let run = run_with("t.ron", &format!("(hooks: [\n{rows}])"), "");
    let last = "t.ron:11:8: `F9` costs nothing: its rate is zero (and 30 more of this kind)";
    assert_eq!(warnings(&run)[9..], [last]);
}

#[test]
fn a_row_of_totals_or_averages_is_no_hook() {
    let table = "hook,calls_per_frame,note\nMob.hit,10,\nMob.die,30,max\n";
    for last in
        ["Total,40", "Average:,20,", ",40,Grand total", "Mob.die Total,30", "Yhteensä,40", ",20"]
    {
        let run = run_with("t.csv", &format!("{table}{last}\n"), "");
        assert_eq!(number(&run["declared_crossings_per_frame"]), 40.0, "{last}");
        assert!(
            warnings(&run)[0].starts_with("t.csv:4: ") && warnings(&run)[0].contains("left out")
        );
    }
    let doubtful = run_with("t.csv", "hook,calls_per_frame\nA,1\nB,2\nC,4\nD,7\n", "");
    assert_eq!(number(&doubtful["declared_crossings_per_frame"]), 14.0);
    assert!(warnings(&doubtful)[0].contains("is the sum of those above it"));
}
