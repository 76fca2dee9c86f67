use super::*;

/// The figures of the row `name`, one for each case.
fn row(findings: &Findings, name: &str) -> Vec<f64> {
    let cell =
        |case: &Case| case.figures.iter().find(|(it, _)| *it == name).unwrap().1.parse().unwrap();
    findings.cases.iter().map(cell).collect()
}

/// The answers state conclusions in fixed text, which a change of the model could make false.
#[test]
fn each_experiment_supports_its_lessons_conclusion() {
    type Claim = fn(&[f64]) -> bool;
    let claims: &[(&str, &str, Claim)] = &[
        ("frame", "draw", |it| it[0] > 10.0 * it[1]),
        ("first-use", "the frame of his first step, ms", |it| it[0] > it[1] && it[1] > 20.0),
        ("two-clocks", "with two steps, %", |it| it[0] > 40.0 && it[2] == 0.0),
        ("two-clocks", "frames in which his body moves, %", |it| it[2] < 25.0),
        ("two-clocks", "frames in which his sprite moves, %", |it| it[2] == 100.0),
        ("lost-input", "seen", |it| it[1] == 40.0 && it[0] < 15.0),
        ("spiral", "the game's speed, %", |it| it[1] >= 98.0 && it[2] < 85.0),
        ("spiral", "most steps in a frame", |it| it[2] == 4.0),
        ("culling", "updated in a frame", |it| it[1] > 10.0 * it[0]),
        ("loading", "longest frame, ms", |it| it[1] > 2.0 * it[0]),
        ("loading", "loading, ms", |it| it[0] > it[1]),
        ("toll", "mean frame, ms", |it| it.is_sorted() && it[3] > 2.0 * it[0]),
        ("detour", "after", |it| it[0] > 400.0 && it[1] < 10.0),
        ("finalizers", "median pause, ms", |it| it[0] > 3.0 * it[1]),
        ("finalizers", "collections of the game's heap", |it| it[0] >= 1.0),
        ("averages", "mean work, ms", |it| (it[0] / it[1] - 1.0).abs() < 0.1),
        ("averages", "median", |it| it[1] < it[0]),
        ("averages", "p99", |it| it[1] > 5.0 * it[0]),
        ("bindings", "collecting, longest ms", |it| it[0] > 5.0 * it[1] && it[2] == 0.0),
        ("bindings", "largest heap, MB", |it| it[0] > it[1]),
        ("amdahl", "times as fast", |it| {
            it[1] > 1.2 && it[2] > it[1] && it[2] < 2.5 && it[3] < 0.85 * it[2]
        }),
        ("amdahl", "by Amdahl's law", |it| (1.5..2.1).contains(&it[2])),
        ("amdahl", "suspensions a frame", |it| it[2] == 0.0 && it[3] > 4_000.0),
    ];
    for lesson in LESSONS {
        let findings = (lesson.run)().unwrap();
        let own: Vec<_> = claims.iter().filter(|(name, ..)| *name == lesson.name).collect();
        assert!(!own.is_empty(), "{} needs a claim", lesson.name);
        for (_, figure, holds) in own {
            let figures = row(&findings, figure);
            assert!(holds(&figures), "{}: {figure} is {figures:?}", lesson.name);
        }
        assert!(as_text(&lesson, &findings)[1].contains("--scenario"));
    }
}

#[test]
fn the_class_plan_leaves_five_minutes_to_open_and_close() {
    assert_eq!(CLASS_PLAN.iter().map(|(_, minutes)| minutes).sum::<u32>(), 40);
}
