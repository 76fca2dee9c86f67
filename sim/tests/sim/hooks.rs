use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_sim::*;
use proptest::prelude::*;

use crate::support::*;

hook_point! {
    /// Doubles a number.
    Double = "Test.double", double(u32) -> u32, called by "the test"
}

fn double(In(number): In<u32>, mut log: ResMut<Log>) -> u32 {
    log.0.push("body".into());
    number * 2
}

#[derive(Resource)]
struct Answer(u32);

const CACHED: Loader = Loader {
    suppresses_finalizer: false,
    boxes_arguments: false,
    rebuilds_chain: false,
    makes_finalizer: false,
    keeps_detour: false,
};

/// A game that doubles 21 once a frame.
fn game(loader: Loader, clock: Clock) -> (App, ModId) {
    let (mut app, owner) = app_with(Settings { loader, clock, ..settings() });
    app.add_systems(ModFrame, |world: &mut World, mut double: Hook<Double>| {
        let answer = double.call(world, 21);
        world.insert_resource(Answer(answer));
    });
    (app, owner)
}

fn dccm() -> (App, ModId) {
    game(Loader::DCCM, Clock::Model)
}

fn answer(app: &mut App) -> u32 {
    app.update();
    app.world().resource::<Answer>().0
}

/// The nanoseconds and bytes of the one call, in a frame after any change has been paid for.
fn toll(app: &mut App) -> (u64, u64) {
    app.update();
    let frame = run_frame(app);
    (frame.phases[Phase::ModFrame as usize].0, frame.garbage.0)
}

fn failure(app: &App) -> String {
    app.world().resource::<Notices>().failure().unwrap().to_string()
}

#[test]
fn the_real_loader_charges_its_published_tolls() {
    let (mut app, owner) = dccm();
    assert_eq!(toll(&mut app), (0, 0));
    let first = pass_through::<Double>(&mut app, owner);
    assert_eq!(toll(&mut app), (2_400, 920));
    let second = pass_through::<Double>(&mut app, owner);
    assert_eq!(toll(&mut app), (4_800, 920 + 864));

    assert!(app.world_mut().unhook(first) && app.world_mut().unhook(second));
    assert!(!app.world_mut().unhook(first));
    assert_eq!(toll(&mut app), (390, 56));
    assert_eq!(ledger(&app).last_frame().empty_crossings, 1);

    assert!(app.world_mut().lift_detour::<Double>(owner));
    assert_eq!(toll(&mut app), (0, 0));
}

#[test]
fn a_cached_loader_makes_no_garbage_and_leaves_no_detour() {
    let (mut app, owner) = game(CACHED, Clock::Model);
    let handler = pass_through::<Double>(&mut app, owner);
    assert_eq!(run_frame(&mut app).garbage, Bytes(434));
    assert_eq!(toll(&mut app), (100, 0));
    app.world_mut().unhook(handler);
    assert_eq!(run_frame(&mut app).crossings, 0);
}

#[test]
fn a_handler_finds_its_own_crossing_in_the_ledger() {
    for (loader, toll) in [(Loader::DCCM, 2_400), (CACHED, 100)] {
        let (mut app, owner) = app_with(Settings { loader, ..settings() });
        app.add_systems(ModFrame, |world: &mut World, mut double: Hook<Double>| {
            (0..3).for_each(|number| _ = double.call(world, number));
        });
        app.world_mut().hook::<Double>(owner, |world, _, number| {
            let ledger = world.resource::<Ledger>();
            log(world, format!("{} {}", ledger.accounts()[1].bill.crossings, ledger.elapsed().0));
            Ok(number)
        });
        app.world_mut().resource_mut::<Ledger>().forget_set_up();
        app.update();
        let expected = [1, 2, 3].map(|calls| format!("{calls} {}", 1_000_000 + calls * toll));
        assert_eq!(take_log(&mut app), expected);
    }
}

#[test]
fn a_call_costs_the_same_after_a_hundred_rounds_of_hooking_as_after_one() {
    for loader in [Loader::DCCM, CACHED] {
        let (mut app, owner) = game(loader, Clock::Model);
        let mut round = || {
            let handler = pass_through::<Double>(&mut app, owner);
            let hooked = toll(&mut app);
            app.world_mut().unhook(handler);
            (hooked, toll(&mut app), take_log(&mut app), ledger(&app).accounts().len())
        };
        let first = round();
        assert_eq!((0..100).map(|_| round()).last(), Some(first));
    }
}

#[test]
fn a_handler_may_change_the_arguments_and_the_result_or_skip_the_original() {
    for clock in [Clock::Model, Clock::Wall] {
        let (mut app, owner) = game(Loader::DCCM, clock);
        app.world_mut()
            .hook::<Double>(owner, |world, original, n| Ok(original.call(world, n + 1) + 1));
        assert_eq!(answer(&mut app), 45);
        app.world_mut().hook::<Double>(owner, |_, _, _| Ok(7));
        assert_eq!(answer(&mut app), 7);
        assert_eq!(take_log(&mut app), ["body"]);
    }
}

#[test]
fn a_failing_handler_is_recorded_and_the_original_runs_once() {
    for calls_original in [false, true] {
        let (mut app, owner) = dccm();
        app.world_mut().hook::<Double>(owner, move |world, original, number| {
            if calls_original {
                original.call(world, number);
            }
            Err("no luck".into())
        });
        assert_eq!(answer(&mut app), 42);
        assert_eq!(take_log(&mut app), ["body"]);
        assert_eq!(failure(&app), "mod `first` failed in Test.double: no luck");
    }
}

#[test]
fn a_handler_by_name_is_checked_against_the_points_types() {
    let (mut app, owner) = dccm();
    let world = app.world_mut().add_hook_point::<Double>();
    let point = world.resource::<HookPoints>().named("Test.double").unwrap();
    point.hook(world, owner, |world, original, _| original(world, 4_u32.to_values()));
    assert_eq!(answer(&mut app), 8);

    point.hook(app.world_mut(), owner, |_, _, _| Ok(true.to_values()));
    assert_eq!(answer(&mut app), 8);
    assert_eq!(failure(&app), "mod `first` failed in Test.double: Test.double returns (integer)");
}

#[test]
fn each_mod_pays_for_its_own_handlers_and_the_host_for_the_body() {
    let (mut app, first) = dccm();
    let second = app.world_mut().resource_mut::<Ledger>().register_mod("second");
    app.add_systems(Draw, |mut ledger: ResMut<Ledger>| ledger.spend(Nanos::ZERO, Bytes(5)));
    pass_through::<BootRender>(&mut app, first);
    pass_through::<BootRender>(&mut app, first);
    app.world_mut().hook::<BootRender>(second, |world, original, ()| {
        original.call(world, ());
        world.resource_mut::<Ledger>().spend(Nanos::ZERO, Bytes(100));
        Ok(())
    });
    app.update();

    let accounts = ledger(&app).accounts().iter();
    let bills: Vec<_> =
        accounts.map(|it| (it.owner, it.bill.crossings, it.bill.garbage.0)).collect();
    assert_eq!(bills, [(None, 0, 5), (Some(first), 1, 920 + 864), (Some(second), 1, 864 + 100)]);
}

#[test]
fn hooking_a_point_that_another_mod_lifted_works_and_warns() {
    let (mut app, first) = dccm();
    let second = app.world_mut().resource_mut::<Ledger>().register_mod("second");
    let handler = pass_through::<Double>(&mut app, first);
    assert!(!app.world_mut().lift_detour::<Double>(first));
    app.world_mut().unhook(handler);
    app.world_mut().lift_detour::<Double>(first);

    app.world_mut().hook::<Double>(second, |_, _, _| Ok(7));
    assert_eq!(answer(&mut app), 7);
    let warnings = app.world().resource::<Notices>().warnings();
    assert!(warnings[0].starts_with("`second` hooked Test.double while `first` had lifted"));
}

#[derive(Clone, Copy, Debug)]
enum Edit {
    Add,
    /// Removes the handler with this number, modulo how many were ever added.
    Remove(usize),
}

/// The real chain's handlers by number, and edits for the next handler that runs to make.
#[derive(Resource, Default)]
struct Edits {
    added: Vec<HandlerId>,
    pending: Vec<Edit>,
}

fn apply(world: &mut World, owner: ModId, edit: Edit) {
    let added = world.resource::<Edits>().added.clone();
    match edit {
        Edit::Add => {
            let number = added.len();
            let handler = world.hook::<Double>(owner, move |world, original, args| {
                log(world, number);
                if let Some(edit) = world.resource_mut::<Edits>().pending.pop() {
                    apply(world, owner, edit);
                }
                Ok(original.call(world, args))
            });
            world.resource_mut::<Edits>().added.push(handler);
        }
        Edit::Remove(number) if !added.is_empty() => _ = world.unhook(added[number % added.len()]),
        Edit::Remove(_) => {}
    }
}

/// The same edit on a plain list that says which handlers are on.
fn apply_to_model(is_on: &mut Vec<bool>, edit: Edit) {
    match (edit, is_on.len()) {
        (Edit::Add, _) => is_on.push(true),
        (Edit::Remove(_), 0) => {}
        (Edit::Remove(number), count) => is_on[number % count] = false,
    }
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec(prop_oneof![Just(Edit::Add), (0..40_usize).prop_map(Edit::Remove)], 0..4)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn handlers_run_newest_first_and_edits_count_from_the_next_crossing(
        frames in prop::collection::vec((edits(), edits()), 1..12),
        loader in prop_oneof![Just(Loader::DCCM), Just(CACHED)],
        clock in prop_oneof![Just(Clock::Model), Just(Clock::Wall)],
    ) {
        let (mut app, owner) = game(loader, clock);
        app.init_resource::<Edits>();
        let mut is_on = Vec::new();
        for (between_calls, inside_handlers) in frames {
            for edit in between_calls {
                apply(app.world_mut(), owner, edit);
                apply_to_model(&mut is_on, edit);
            }
            let numbers = (0..is_on.len()).rev().filter(|&number| is_on[number]);
            let mut expected: Vec<String> = numbers.map(|number| number.to_string()).collect();
            for &edit in inside_handlers.iter().rev().take(expected.len()) {
                apply_to_model(&mut is_on, edit);
            }
            expected.push("body".into());

            app.world_mut().resource_mut::<Edits>().pending = inside_handlers;
            prop_assert_eq!(answer(&mut app), 42);
            prop_assert_eq!(take_log(&mut app), expected);
        }
    }
}

fn with_what_if(what_if: WhatIf) -> (App, ModId) {
    let (mut app, owner) = dccm();
    let world = app.world_mut().add_hook_point::<Double>();
    world
        .resource::<HookPoints>()
        .named("Test.double")
        .unwrap()
        .apply_what_if(world, what_if, None);
    (app, owner)
}

#[test]
fn a_dropped_point_takes_no_handler() {
    let (mut app, owner) = with_what_if(WhatIf::Drop);
    app.world_mut().hook::<Double>(owner, |_, _, _| Ok(7));
    assert_eq!((answer(&mut app), toll(&mut app)), (42, (0, 0)));
}

#[test]
fn a_lifted_point_loses_its_detour_with_its_last_handler() {
    let (mut app, owner) = with_what_if(WhatIf::Lift);
    let handler = pass_through::<Double>(&mut app, owner);
    assert_eq!(toll(&mut app), (2_400, 920));
    app.world_mut().unhook(handler);
    assert_eq!(toll(&mut app), (0, 0));
}

#[test]
fn merged_handlers_all_run_for_one_toll_a_mod() {
    let (mut app, first) = with_what_if(WhatIf::Merge);
    let second = app.world_mut().resource_mut::<Ledger>().register_mod("second");
    for owner in [first, second, first] {
        app.world_mut().hook::<Double>(owner, |world, original, n| Ok(original.call(world, n) + 1));
    }
    assert_eq!((answer(&mut app), toll(&mut app)), (45, (4_800, 920 + 864)));
}

#[test]
fn unloading_a_mod_leaves_no_trace_of_it_and_spares_the_others() {
    let (mut app, first) = dccm();
    let second = app.world_mut().resource_mut::<Ledger>().register_mod("second");
    for owner in [first, second, first] {
        pass_through::<Double>(&mut app, owner);
    }
    app.world_mut().unhook_all(first);
    assert_eq!(toll(&mut app), (2_400, 920));
    app.world_mut().unhook_all(second);
    assert_eq!(toll(&mut app), (0, 0));
}

#[test]
fn the_ledger_knows_a_handler_that_only_passes_the_call_on() {
    type Handler = fn(&mut World, &mut Original<Double>, u32) -> Result<u32, HandlerError>;
    let handlers: [(Handler, u64); 5] = [
        (|world, original, n| Ok(original.call(world, n)), 0),
        (|_, _, n| Ok(n * 2), 1),
        (|world, original, n| Ok(original.call(world, n + 1)), 1),
        (|world, original, n| Ok(original.call(world, n) + 1), 1),
        (|world, original, n| Ok(original.call(world, n).max(original.call(world, n))), 1),
    ];
    for (handler, altered) in handlers {
        let (mut app, owner) = dccm();
        app.world_mut().hook::<Double>(owner, handler);
        app.update();
        assert_eq!(ledger(&app).accounts()[1].bill.altered_calls, altered);
    }
}

#[test]
fn the_longer_the_last_frame_the_more_crossings_are_cold() {
    for (pace, loader, cold) in [
        ("500", Loader::DCCM, 50),
        ("125", Loader::DCCM, 200),
        ("30", Loader::DCCM, 200),
        ("30", CACHED, 0),
    ] {
        let (mut app, owner) =
            app_with(Settings { loader, pace: pace.parse().unwrap(), ..settings() });
        pass_through::<BootRender>(&mut app, owner);
        (0..100).for_each(|_| app.update());
        assert_eq!(
            ledger(&app).total(ledger(&app).find_meter(COLD_METER).unwrap()),
            cold,
            "{pace}"
        );
    }
}

#[test]
fn the_frame_event_is_inside_the_original_of_boot_update() {
    let (mut app, owner) = app_with(settings());
    on_frame(app.world_mut(), owner, |world| log(world, "event"));
    app.world_mut().hook::<BootUpdate>(owner, |world, original, ()| {
        if world.resource::<Ledger>().frames() == 0 {
            original.call(world, ());
        }
        log(world, "after");
        Ok(())
    });
    (0..2).for_each(|_| app.update());
    assert_eq!(take_log(&mut app), ["event", "after", "after"]);
}
