use crate::{framelab, json, number};

#[test]
fn advice_ranks_the_sprite_hook_first_in_the_walk() {
    let run = json("run walk --seconds 5");
    let advice = run["advice"].as_array().unwrap();
    assert_eq!(
        (&advice[0]["hook"], &advice[0]["try"]),
        (&"HSprite.draw".into(), &"drop:HSprite.draw".into())
    );
    assert!((0.55..0.62).contains(&number(&advice[0]["garbage_share"])));

    let finding =
        |hook: &str| advice.iter().find(|it| it["hook"] == hook).unwrap()["finding"].clone();
    let findings = ["HSprite.draw", "Entity.spriteUpdate", "Hero.preUpdate"].map(finding);
    assert_eq!(findings, ["toll", "pass_through", "toll"]);
}

#[test]
fn advice_lists_detours_with_no_handler_and_the_hazards_of_lifting_them() {
    let run = json("run crowd --seconds 15");
    let costs = ["advice", "other_costs"].into_iter().flat_map(|key| run[key].as_array().unwrap());
    let bare = costs.filter(|it| it["finding"] == "bare_detour");
    let tries: Vec<_> = bare.map(|it| it["try"].as_str().unwrap()).collect();
    assert_eq!(
        tries,
        ["lift:Mob.canUpdate", "lift:Entity.updatePositionXY", "lift:Mob.fixedUpdate"]
    );

    let report = framelab("run crowd --seconds 15").stdout;
    assert!(report.contains("Mob.canUpdate, with no handler") && report.contains("two hazards"));
    assert!(!framelab("run crowd --seconds 15 --fix detour").stdout.contains("with no handler"));
}

#[test]
fn each_slow_frame_is_given_its_cause() {
    let slowest_cause = |line: &str| json(line)["slowest_frames"][0]["cause"].clone();
    assert_eq!(slowest_cause("run arrival --seconds 5"), "compiling the mod");
    assert_eq!(slowest_cause("run load --seconds 23"), "loading a level");
    assert_eq!(slowest_cause("run walk --seconds 1 --profile gpu"), "a .NET collection");

    let run = json("run crowd --seconds 20");
    let by_cause: f64 = run["over_20ms_by_cause"].as_object().unwrap().values().map(number).sum();
    assert!(by_cause > 0.0 && by_cause == number(&run["over_20ms"]));
}

#[test]
fn compiling_ahead_takes_16_ms_off_the_guests_first_frame() {
    let first_frame = |fix: &str| {
        let run = json(&format!("run arrival --seconds 5 --fix {fix}"));
        number(&run["meters"]["compile.method"]["modelled_ms_per_frame"]) * number(&run["frames"])
    };
    assert_eq!([first_frame("none"), first_frame("precompile")].map(f64::round), [31.0, 15.0]);
}
