//! Tables that leave figures open: the catalogue's rates, ranges, and the break-even.

use serde_json::Value;

use crate::number;
use crate::test_dir::TestDir;

const CROWD: &str = "crowd --hero none --seconds 5 --pace 60";

fn run_with(table: &str, flags: &str) -> Value {
    TestDir::with("t.csv", table.as_bytes()).json(&format!("run {flags} --mod t.csv"))
}

#[test]
fn a_function_with_no_rate_is_called_about_as_often_as_our_game_calls_it() {
    let names = "HSprite.draw Entity.canUpdate Mob.canUpdate Entity.postUpdate Mob.preUpdate Mob.postUpdate \
                 Mob.fixedUpdate Entity.fixedUpdate Hero.fixedUpdate Level.update";
    let list = names.replace(' ', "\r\n");
    let run = run_with(&list, CROWD);
    for name in names.split(' ') {
        let [all, declared] = ["calls_per_frame", "declared_calls_per_frame"]
            .map(|it| number(&run["hooks"][name][it]));
        assert!((declared / (all - declared) - 1.0).abs() < 0.1, "{name}: {declared} of {all}");
    }
    assert_eq!(run["warnings"], serde_json::json!([]));
    assert_eq!(run_with(&format!("Hook\n{list}"), CROWD)["hooks"], run["hooks"]);
}

#[test]
fn a_name_that_no_rule_knows_gets_a_wide_guess_and_a_warning() {
    let run = run_with("hook,us\nSound.frobnicate,5\nBoss.onDie,1\n", CROWD);
    let warning = "t.csv:2: `Sound.frobnicate` has no rate, and no rule knows its name, so the guess is 0.01..100 calls a second";
    assert_eq!(run["warnings"], serde_json::json!([warning]));
}

#[test]
fn an_event_pays_no_toll_and_a_call_into_the_game_has_its_price() {
    let table = "hook,us,bytes,game_calls\nIOnFrameUpdate,100,1000,\nIOnHeroUpdate,,,2.5\n";
    let run = run_with(table, CROWD);
    let own = &run["mods"]["t"];
    assert_eq!(
        (number(&own["crossings_per_frame"]), &run["advice"][0]["hook"]),
        (0.0, &"@t".into())
    );
    assert!((number(&own["modelled_ms_per_frame"]) - (100.0 + 2.5 * 1.7) / 1e3).abs() < 1e-6);
    assert!((number(&own["garbage_kb_per_frame"]) - (1_000.0 + 2.5 * 422.0) / 1e3).abs() < 1e-6);
    for (what_if, share) in [("drop:@t", 0.0), ("every:@t=4", 0.25)] {
        let changed = run_with(table, &format!("{CROWD} --what-if {what_if}"));
        let garbage = |own: &Value| number(&own["garbage_kb_per_frame"]);
        assert!((garbage(&changed["mods"]["t"]) - share * garbage(own)).abs() < 0.01, "{what_if}");
    }
}

#[test]
fn the_answer_names_the_guess_that_matters_and_its_break_even_holds() {
    const SCENE: &str = "walk --hero none --seconds 60 --pace vsync:60";
    let table = |calls: &str| {
        format!(
            "hook,calls_per_frame,us\nMob.onTouch,{calls},\nDoor.open,0.1..1,\nIOnFrameUpdate,1,10..1500\n"
        )
    };
    let run = run_with(&table("2..150"), SCENE);
    let (found, sentence) = (&run["break_even"], run["answer"]["guess"].as_str().unwrap());
    // The frame event's time moves the mean frame more, and makes no frame late.
    assert_eq!(
        (&run["guesses"][0]["column"], &found["hook"]),
        (&"us".into(), &"Mob.onTouch".into())
    );
    let value = number(&found["value"]);
    assert!(
        sentence.contains(&format!("refreshes at 60 Hz above about {value} calls a frame")),
        "{sentence}"
    );

    let late = |calls: f64| {
        let dir = TestDir::with("t.csv", table(&calls.to_string()).as_bytes());
        let sweep =
            dir.json(&format!("compare {SCENE} --mod t.csv --repeats 4 --try drop:Door.open"));
        number(&sweep["baseline_means"]["missed_per_min"]) - number(&found["late_frames_anyway"])
    };
    assert!(late(value / 3.0) < 1.0 && late(value * 3.0) > 1.0);
    assert!(
        run_with(&table("5").replace("..1500", "").replace("0.1..", ""), SCENE)["answer"]["guess"]
            .is_null()
    );
}

#[test]
fn a_recorded_capture_tells_collections_from_other_hitches() {
    let row = |frame: u32| match frame {
        700 => format!("{frame},60,1000,0,0\n"),
        _ if frame % 300 == 150 => format!("{frame},25,1000,1,17\n"),
        _ => format!("{frame},{},1000,0,0\n", 7.0 + f64::from(frame * 37 % 20) / 10.0),
    };
    let capture = String::from_iter(
        ["frame,frame_ms,garbage_bytes,collections,pause_ms\n".to_owned()]
            .into_iter()
            .chain((0..3_000).map(row)),
    );
    let dir = TestDir::with("frames-1.csv", capture.as_bytes());
    let stats = dir.json("stats frames-1.csv");
    let figures =
        ["over_20ms", "over_20ms_with_a_collection", "pause_ms_median", "garbage_kb_per_frame"];
    assert_eq!(figures.map(|it| number(&stats[it])), [11.0, 10.0, 17.0, 1.0]);
    let sentence = stats["answer"]["stutter"].as_str().unwrap();
    assert!(
        sentence.contains("10 of those 11 hold a collection")
            && sentence.ends_with("with no collection."),
        "{sentence}"
    );
    assert_eq!(number(&dir.json("stats frames-1.csv --skip 12")["collections"]), 5.0);

    dir.write("grouped.csv", capture.replace(",1000,", ",\"1,000\","));
    let refused = dir.run("stats grouped.csv");
    assert!(
        refused.code == 2
            && refused.stderr.contains("grouped.csv:2: under `garbage_bytes`, `1,000`")
    );
}
