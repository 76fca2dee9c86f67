use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_sim::*;

use crate::support::*;

const TASK: Nanos = Nanos::from_millis(3);

/// Frames of 1 ms, in each of which a mod waits for its last task of 3 ms and starts another.
fn pipeline(pace: &str, change: impl FnOnce(&mut Profile)) -> App {
    let mut settings = Settings { pace: pace.parse().unwrap(), ..settings() };
    let source = Source::Estimate(String::new());
    let price = Price { us: 3_000.0, managed_bytes: 100, ..Price::free(source) };
    settings.profile.prices.insert("test.task".into(), price);
    change(&mut settings.profile);
    let (mut app, owner) = app_with(settings);
    let mut ledger = app.world_mut().resource_mut::<Ledger>();
    let meter = ledger.meter("test.task");
    let (lane, _) = ledger.add_lane("worker", meter);
    on_frame(app.world_mut(), owner, move |world: &mut World| {
        let mut ledger = world.resource_mut::<Ledger>();
        ledger.wait_for(lane, "wait", || {});
        ledger.count_on(lane, meter, 1);
        ledger.start_task(lane, "task");
    });
    app
}

fn work_ms(app: &mut App) -> [f64; 3] {
    [(); 3].map(|()| run_frame(app).work.millis())
}

fn tally(app: &App) -> LaneTally {
    ledger(app).lanes().next().unwrap()
}

/// Each span's head start, start and length in ms, and whether it has ended.
fn spans(app: &App) -> Vec<([f64; 3], bool)> {
    let times = |it: &LaneSpan| [it.head_start, it.start, it.length].map(Nanos::millis);
    ledger(app).lane_spans().iter().map(|it| (times(it), it.has_ended)).collect()
}

#[test]
fn a_task_that_ends_between_two_frames_costs_them_nothing() {
    let mut app = pipeline("vsync:100", |_| {});
    assert_eq!(work_ms(&mut app), [1.0; 3]);
    assert_eq!(spans(&app), [([0.0, 1.0, 3.0], true)]);
    let LaneTally { busy, waited, waits, .. } = tally(&app);
    assert_eq!((busy.millis(), waited, waits), (9.0, Nanos::ZERO, 0));
    assert_eq!(ledger(&app).last_frame().garbage, Bytes(100));
}

#[test]
fn a_frame_pays_for_what_is_left_of_the_task_and_so_does_its_mod() {
    let mut app = pipeline("free", |_| {});
    assert_eq!(work_ms(&mut app), [1.0, 3.0, 3.0]);
    assert_eq!(spans(&app), [([0.0, 0.0, 3.0], true), ([0.0, 3.0, 3.0], false)]);
    let wait = ledger(&app).spans().iter().find(|span| span.name == "wait").unwrap();
    assert_eq!((wait.depth, wait.start.millis(), wait.end.millis()), (1, 1.0, 3.0));

    let meter = ledger(&app).meters().find(|it| it.name == "test.task").unwrap();
    let bill = ledger(&app).accounts().iter().find(|it| it.owner.is_some()).unwrap().bill;
    let LaneTally { waited, waits, .. } = tally(&app);
    assert_eq!([waited, meter.time, bill.time()], [Nanos::from_millis(4); 3]);
    assert_eq!((waits, meter.count), (2, 3));
}

#[test]
fn a_task_goes_on_through_the_wait_for_the_next_frame() {
    let mut app = pipeline("400", |_| {});
    // The second frame starts at 2.5 ms and has the answer at 4. The third starts at 5, and has it at 7.
    assert_eq!(work_ms(&mut app), [1.0, 1.5, 2.0]);
    assert_eq!(spans(&app)[0], ([1.0, 0.0, 3.0], true));
}

#[test]
fn frames_that_outlast_a_fixed_pace_leave_a_task_all_their_time() {
    assert_eq!(work_ms(&mut pipeline("1000", |_| {})), [1.0, 3.0, 3.0]);
}

#[test]
fn a_factor_on_a_mods_time_scales_its_task_and_not_the_wait_again() {
    let mut app = pipeline("free", |profile| profile.mod_time_factor = 2.0);
    assert_eq!(work_ms(&mut app), [1.0, 6.0, 6.0]);
}

#[test]
fn under_jitter_a_frame_goes_on_just_as_the_task_ends() {
    let mut app = pipeline("free", |profile| profile.jitter.spread = 0.1);
    run_frame(&mut app);
    let mut lengths = Vec::new();
    for _ in 0..50 {
        let frame = run_frame(&mut app);
        let [awaited, next] = ledger(&app).lane_spans() else { panic!("two tasks in each frame") };
        assert!(awaited.length.0.abs_diff(frame.work.0) <= 2, "{awaited:?} in {frame:?}");
        assert_eq!(next.start, frame.work);
        lengths.push(awaited.length);
    }
    assert!(lengths.iter().any(|&it| it < TASK) && lengths.iter().any(|&it| it > TASK));
}

/// What the wall clock makes of waiting, in the second frame, for a task that takes `TASK` from then.
fn measured_wait(pace: &str) -> (LaneTally, FrameRecord) {
    let (mut app, owner) =
        app_with(Settings { clock: Clock::Wall, pace: pace.parse().unwrap(), ..settings() });
    let mut ledger = app.world_mut().resource_mut::<Ledger>();
    let meter = ledger.meter("host.frame");
    let (lane, stopwatch) = ledger.add_lane("worker", meter);
    let (go, may_go) = mpsc::channel();
    let mut task = Some(move || {
        stopwatch.time(|| may_go.recv().map(|()| std::thread::sleep(Duration::from_nanos(TASK.0))))
    });
    let mut thread = None;
    let each_frame = Mutex::new(move |ledger: &mut Ledger| match task.take() {
        Some(task) => {
            ledger.start_task(lane, "task");
            thread = Some(std::thread::spawn(task));
        }
        None => ledger.wait_for(lane, "wait", || {
            go.send(()).unwrap();
            thread.take().unwrap().join().unwrap().unwrap();
        }),
    });
    on_frame(app.world_mut(), owner, move |world: &mut World| {
        each_frame.lock().unwrap()(&mut world.resource_mut());
    });
    run_frame(&mut app);
    let frame = run_frame(&mut app);
    (tally(&app), frame)
}

#[test]
fn on_the_wall_clock_a_wait_is_measured() {
    let (lane, frame) = measured_wait("free");
    assert!(lane.busy >= TASK && lane.waits == 1, "{lane:?}");
    assert!(TASK.scaled(0.9) <= lane.waited && lane.waited <= frame.work, "{lane:?} in {frame:?}");
}

#[test]
fn on_the_wall_clock_a_thread_gets_the_time_between_frames_that_is_only_simulated() {
    let began = Instant::now();
    let (lane, frame) = measured_wait("4");
    let beyond_the_first_frame =
        Nanos(began.elapsed().as_nanos() as u64).saturating_sub(frame.start);
    assert!(lane.busy >= TASK && lane.waited <= beyond_the_first_frame, "{lane:?}");
}
