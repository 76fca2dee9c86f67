use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use framelab_sim::*;

use crate::support::*;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Note(&'static str);

/// `a` holds `a1` and `a2`, and `b` follows. Each notes its turns and its `dt` in ms.
fn tree() -> (App, [Entity; 4]) {
    let (mut app, _) = app_with(Settings { pace: "100".parse().unwrap(), ..settings() });
    for verb in ["update", "post", "dispose"] {
        app.add_systems(Note(verb), move |world: &mut World| {
            let ProcessTime { process, dt } = *world.resource();
            let name = world.get::<Process>(process).unwrap().name();
            log(world, format!("{verb} {name} {}", dt.millis()));
        });
    }
    let root = app.world().resource::<RootProcess>().0;
    let [a, b] = ["a", "b"].map(|name| spawn(app.world_mut(), name, root));
    let [a1, a2] = ["a1", "a2"].map(|name| spawn(app.world_mut(), name, a));
    (app, [a, a1, a2, b])
}

fn spawn(world: &mut World, name: &'static str, parent: Entity) -> Entity {
    let process = Process::new(name).on_update(Note("update")).on_post_update(Note("post"));
    world.spawn((process.on_dispose(Note("dispose")), ChildOf(parent))).id()
}

fn process(app: &mut App, entity: Entity) -> Mut<'_, Process> {
    app.world_mut().get_mut(entity).unwrap()
}

fn frame_log(app: &mut App) -> String {
    app.update();
    take_log(app).join(", ")
}

#[test]
fn passes_go_depth_first_and_every_update_ends_before_any_post_update() {
    assert_eq!(
        frame_log(&mut tree().0),
        "update a 10, update a1 10, update a2 10, update b 10, \
         post a 10, post a1 10, post a2 10, post b 10"
    );
}

#[test]
fn a_pause_is_inherited_and_its_time_is_not_made_up() {
    let (mut app, [a, ..]) = tree();
    process(&mut app, a).paused = true;
    assert_eq!(frame_log(&mut app), "update b 10, post b 10");
    process(&mut app, a).paused = false;
    assert!(frame_log(&mut app).starts_with("update a 10, update a1 10"));
}

#[test]
fn time_multipliers_multiply_down_the_tree() {
    let (mut app, [a, a1, ..]) = tree();
    process(&mut app, a).time_multiplier = 0.5;
    process(&mut app, a1).time_multiplier = 0.2;
    assert!(frame_log(&mut app).starts_with("update a 5, update a1 1, update a2 5, update b 10"));
}

#[test]
fn a_destroyed_process_is_skipped_at_once_and_disposed_last_children_first() {
    let (mut app, [a, a1, ..]) = tree();
    app.add_systems(Note("destroy"), move |mut processes: Query<&mut Process>| {
        processes.get_mut(a).unwrap().destroy();
    });
    *process(&mut app, a1) =
        Process::new("a1").on_update(Note("destroy")).on_dispose(Note("dispose"));
    assert_eq!(
        frame_log(&mut app),
        "update a 10, update b 10, post b 10, dispose a1 0, dispose a2 0, dispose a 0"
    );
    assert!(app.world().get_entity(a1).is_err());
    assert_eq!(frame_log(&mut app), "update b 10, post b 10");
}

#[test]
fn a_process_spawned_during_a_pass_joins_the_next_one() {
    let (mut app, [a, _, _, b]) = tree();
    app.add_systems(Note("spawn"), move |world: &mut World| _ = spawn(world, "new", b));
    *process(&mut app, a) = Process::new("a").on_update(Note("spawn"));
    let log = frame_log(&mut app);
    assert!(!log.contains("update new") && log.ends_with("post b 10, post new 10"), "{log}");
}

#[test]
fn spans_follow_the_tree() {
    let (mut app, _) = tree();
    app.update();
    let spans: Vec<_> = ledger(&app).spans().iter().map(|span| (span.name, span.depth)).collect();
    let expected = [("update", 0), ("Boot", 1), ("a", 2), ("a1", 3), ("a2", 3), ("b", 2)];
    assert_eq!(spans[1..7], expected);
}
