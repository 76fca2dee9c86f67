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
fn a_burst_of_garbage_beyond_the_limit_is_collected_within_its_frame() {
    with_mod(
        "function update() for index = 1, 3000 do last = table.move(list, 1, 8000, 1, {}) end end
        list = {}; for index = 1, 8000 do list[index] = index end",
    )
    .frames(1);
}
