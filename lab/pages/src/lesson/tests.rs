use super::course::courses;
use super::*;

fn lesson(name: &str) -> Lesson {
    lessons().into_iter().find(|it| it.name == name).unwrap()
}

/// The figure that `{0.b.name}` stands for in a lesson's answer.
fn figure(cases: &[Outcome], path: &str) -> f64 {
    let (case, name) = path.split_once('.').unwrap();
    cases[case.parse::<usize>().unwrap()].words[name].parse().unwrap()
}

/// Each answer states its conclusion in fixed text, which a change of the model could make false.
#[test]
fn each_experiment_supports_its_lessons_conclusion() {
    type Holds = fn(&[f64]) -> bool;
    let claims: &[(&str, &str, Holds)] = &[
        ("frame", "0.a.draw 0.a.frame 1.a.draw 1.a.update", |it| {
            it[0] > 0.8 * it[1] && it[3] > it[2]
        }),
        ("variable-step", "0.b.height 2.b.height 0.a.height 2.a.height", |it| {
            it[0] > it[1] + 10.0 && it[2] == it[3]
        }),
        ("two-clocks", "0.a.one 0.a.two 1.a.none", |it| it == [50.0; 3]),
        ("two-clocks", "0.a.steps 1.a.steps 2.a.steps", |it| {
            it.iter().all(|steps| (steps - it[0]).abs() <= 1.0)
        }),
        ("interpolation", "0.a.moves 0.b.moves 0.a.latency 0.b.latency", |it| {
            it[0] < 18.0 && it[1] > 90.0 && it[2] < it[3]
        }),
        ("lost-input", "0.a.taps 0.a.seen 1.a.seen 2.a.seen 2.b.seen", |it| {
            it[0] == it[1] && it[1] > it[2] && it[2] > it[3] && it[4] == it[0]
        }),
        ("spiral", "1.a.longest 1.b.steps 1.b.speed 0.a.speed 0.b.speed", |it| {
            it[0] >= 1e3 && it[1] == 4.0 && it[2] < 85.0 && it[3].min(it[4]) >= 99.0
        }),
        ("vsync", "0.a.fps 0.b.fps 1.a.latency 1.b.latency", |it| {
            it[0] == 30.0 && it[1] > 45.0 && it[2] + 10.0 < it[3]
        }),
        ("averages", "0.a.mean 0.b.mean 0.a.median 0.b.median 0.a.p99 0.b.p99", |it| {
            (it[0] / it[1] - 1.0).abs() < 0.1 && it[3] < it[2] && it[5] > 5.0 * it[4]
        }),
        ("culling", "0.a.entities 0.a.awake 0.a.asked 0.a.frame 0.b.frame", |it| {
            it[0] > 1e3 && it[1] < 100.0 && it[2] > 3e3 && it[4] > 1.3 * it[3]
        }),
        ("loading", "0.a.time 0.b.time 0.a.longest 0.b.longest", |it| {
            it[0] > it[1] && it[3] > 2.0 * it[2]
        }),
        ("toll", "0.a.frame 0.b.frame 1.b.frame 2.b.frame", |it| {
            it.is_sorted() && it[3] > 2.0 * it[0]
        }),
        ("detour", "0.b.ms_after 0.a.ms_after 0.a.ms_during 0.a.after", |it| {
            it[0] < it[1] && it[1] < it[2] && it[3] > 400.0
        }),
        ("finalizers", "0.a.collections 0.b.collections 0.a.pause 0.b.pause", |it| {
            it[0] == it[1] && it[2] > 3.0 * it[3]
        }),
        ("first-use", "0.a.first 0.a.median 0.b.first", |it| {
            it[0] >= 5.0 * it[1] && it[2] < it[0] && it[2] > 2.0 * it[1]
        }),
        ("bindings", "0.a.longest 1.a.longest 2.a.garbage 0.a.mean 1.a.mean", |it| {
            it[0] > 5.0 * it[1] && it[2] == 0.0 && it[4] >= it[3]
        }),
        ("amdahl", "0.b.speed 1.b.speed 1.b.law 2.b.speed", |it| {
            it[0] < it[1]
                && it[1] < 2.0
                && (it[1] / it[2] - 1.0).abs() < 0.15
                && it[3] < 0.85 * it[1]
        }),
    ];
    for lesson in lessons().into_iter().filter(can_run) {
        let (cases, answer) = lesson.answer(&mut Trials::default()).unwrap();
        assert!(!answer.contains('{'), "{answer}");
        let own = Vec::from_iter(claims.iter().filter(|(name, ..)| *name == lesson.name));
        assert!(!own.is_empty(), "{} needs a claim", lesson.name);
        for (name, paths, holds) in own {
            let figures = Vec::from_iter(paths.split(' ').map(|it| figure(&cases, it)));
            assert!(holds(&figures), "{name}: {paths} are {figures:?}");
        }
    }
}

/// A build of this crate alone has no Lua.
fn can_run(lesson: &Lesson) -> bool {
    let has_lua =
        framelab_scenarios::Scenario::parse("", &self::lesson("lost-input").last_scenario())
            .is_ok();
    has_lua || !lesson.needs_lua()
}

#[test]
fn of_the_options_of_each_exercises_first_control_only_its_solution_passes() {
    for lesson in lessons().into_iter().filter(can_run) {
        let (Exercise { start, solution, controls, .. }, trials) =
            (&lesson.exercise, &mut Trials::default());
        assert!(
            lesson.outcome(start, trials).unwrap().hint.is_some(),
            "{} starts solved",
            lesson.name
        );
        for option in &lesson.controls[&controls[0]].options {
            let mut values = Values::from_iter(start.clone().into_iter().chain(solution.clone()));
            let is_solution =
                values.insert(controls[0].clone(), option.clone()).as_ref() == Some(option);
            let outcome = lesson.outcome(&values, trials).unwrap();
            assert_eq!(
                outcome.hint.is_none(),
                is_solution,
                "{}, {option}: {:?}",
                lesson.name,
                outcome.readings
            );
            let texts = outcome
                .readings
                .iter()
                .chain(&outcome.hint)
                .chain(outcome.sides.iter().map(|it| &it.label));
            assert_eq!(texts.into_iter().find(|it| it.contains('{')), None);
        }
        assert!(!lesson.solved(trials).unwrap().1.contains('{'), "{}", lesson.name);
    }
}

#[test]
fn every_control_has_a_place_in_the_text_and_in_the_scenario() {
    for lesson in lessons() {
        let shown =
            lesson.claims.iter().flat_map(|it| &it.controls).chain(&lesson.exercise.controls);
        assert!(shown.clone().all(|it| lesson.controls.contains_key(it)), "{}", lesson.name);
        for (name, Control { options, texts, default, .. }) in &lesson.controls {
            assert!(
                shown.clone().any(|it| it == name)
                    && options.contains(default)
                    && [0, options.len()].contains(&texts.len())
            );
            let scenarios = options
                .iter()
                .map(|it| lesson.scenarios(&Values::from([(name.clone(), it.clone())])).concat());
            let scenarios = std::collections::BTreeSet::from_iter(scenarios);
            assert!(
                scenarios.len() == options.len() && scenarios.iter().all(|it| !it.contains('$')),
                "{}: {name}",
                lesson.name
            );
        }
    }
}

#[test]
fn the_courses_hold_every_lesson_in_order_and_each_class_takes_45_minutes() {
    let listed = courses().into_iter().flat_map(|it| it.lessons).map(|it| it.0);
    assert_eq!(Vec::from_iter(listed), Vec::from_iter(lessons().into_iter().map(|it| it.name)));
    for course in courses() {
        assert_eq!(
            course
                .lessons
                .iter()
                .chain([&course.opening, &course.ending])
                .map(|it| it.1)
                .sum::<u32>(),
            45
        );
    }
}
