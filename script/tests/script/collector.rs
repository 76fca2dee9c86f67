use framelab_script::{Collector, Options};
use framelab_sim::{Bytes, Ledger};

use crate::{with_mod, with_options};

/// 10 MB that stay, and `tables` short-lived ones in each frame.
fn steady_garbage(tables: u32) -> String {
    format!(
        "live = {{}}
        for group = 1, 300 do
            live[group] = {{}}
            for index = 1, 300 do live[group][index] = {{ index, group }} end
        end
        function update() for index = 1, {tables} do last = {{ index }} end end"
    )
}

#[test]
fn the_pacer_holds_the_garbage_share_near_its_target_at_any_rate() {
    for (tables, frames) in [(300, 2_000), (3_000, 400)] {
        let mut arena = with_mod(&steady_garbage(tables));
        arena.frames(frames);
        let heap = arena.heap();
        let (share, live) =
            (heap.garbage_share / f64::from(frames), heap.last.live_estimate.unwrap());
        assert!((0.2..0.3).contains(&share), "{share} at {tables}");
        assert!((10_000.0..11_000.0).contains(&live.kb()), "{live:?}");
    }
}

#[test]
fn memory_stays_flat_for_a_hundred_thousand_frames() {
    // The level would be most of the time that this takes.
    let mut arena = with_mod(
        &(steady_garbage(100)
            + " Hook.add('Boot.update', function() end) Hook.add('Boot.render', function() end)"),
    );
    arena.frames(10_000);
    let early = arena.heap().most_total;
    arena.frames(90_000);
    let late = arena.heap().most_total;
    assert!(late <= early.scaled(1.01) && late < Bytes(17_000_000), "{early:?}, then {late:?}");
}

#[test]
fn its_largest_slice_is_far_smaller_than_luas_own() {
    let [paced, auto] = [Collector::Paced, Collector::Auto].map(|collector| {
        let mut arena =
            with_options(&steady_garbage(300), Options { collector, ..Options::default() });
        let visits = |arena: &mut crate::Arena| {
            arena.frames(1);
            let ledger = arena.resource::<Ledger>();
            ledger.in_frame(ledger.find_meter("lua.gc_visit").unwrap())
        };
        (0..1_500).map(|_| visits(&mut arena)).max().unwrap()
    });
    assert!(10 * paced < auto, "{paced} and {auto}");
}

#[test]
fn a_mod_may_stop_the_paced_collector_and_start_it_again() {
    let mut arena = with_mod(
        "assert(collectgarbage('isrunning') and collectgarbage('stop') == 0)
        weak = setmetatable({ {} }, { __mode = 'v' })
        for index = 1, 10000 do last = { index } end
        assert(weak[1])
        function update() for index = 1, 1000 do last = { index } end end",
    );
    arena.frames(100);
    let stopped = arena.heap().last.total;
    assert!(stopped > Bytes(7_000_000), "{stopped:?}");
    assert_eq!(arena.lua("collectgarbage('isrunning'), collectgarbage('restart')"), "false\t0");
    arena.frames(100);
    assert!(arena.heap().last.total < Bytes(1_000_000), "{:?}", arena.heap());
}

#[test]
fn tuning_a_paced_collector_answers_as_lua_does_and_gets_one_warning() {
    let tune = "collectgarbage('setpause', 160), collectgarbage('setpause', 100), collectgarbage('setstepmul', 400),
        collectgarbage('generational'), collectgarbage('incremental', 100, 200), (pcall(collectgarbage, 'stpo'))";
    for (collector, warnings) in [(Collector::Paced, 1), (Collector::Auto, 0)] {
        let mut arena =
            with_options("function init() end", Options { collector, ..Options::default() });
        assert_eq!(arena.lua(tune), "200\t160\t100\t\"incremental\"\t\"generational\"\tfalse");
        assert_eq!(arena.resource::<framelab_sim::Notices>().warnings().len(), warnings);
    }
}

#[test]
fn a_burst_of_garbage_beyond_the_limit_is_collected_within_its_frame() {
    with_mod(
        "function update() for index = 1, 3000 do last = table.move(list, 1, 8000, 1, {}) end end
        list = {}; for index = 1, 8000 do list[index] = index end",
    )
    .frames(1);
}
