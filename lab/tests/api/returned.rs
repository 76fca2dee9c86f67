//! Types that a program cannot name, and still meets in what the API takes and gives. They may be
//! renamed, but their fields and methods must stay.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::Sum;
use std::str::FromStr;

use framelab::bevy_ecs::prelude::Resource;
use framelab::glam::Vec2;
use framelab::sim::*;
pub(crate) use framelab_levelgen::{Cell, LockId, TileMap};
pub(crate) use framelab_render_soft::RegionId;
pub(crate) use framelab_sim::{
    Account, Area, Bill, Clock, Collection, Collector, FrameRecord, Generation, HookId, HookTally,
    KeySource, Meter, MeterTally, Pace, Phase, Purpose, Rate, ScriptHeap, ScriptHeapTally, Span,
    Stream,
};

const _: fn() = || {
    implements!(Pace: Copy, Debug, Default, Display, Eq, FromStr, Send, Sync);
    variants!(Pace { Free, Fixed(_), Vsync(_) }, ..);
    let _: fn(Pace) -> Rate = Pace::nominal_rate;

    implements!(KeySource: Copy, Debug, Default, Eq, Send, Sync);
    variants!(KeySource { Injected, Real }, ..);

    implements!(Account: Copy, Debug, Eq, Send, Sync);
    fields!(Account { owner: Option<ModId>, purpose: Purpose, bill: Bill, has_second_handler: bool }, ..);

    implements!(Collection: Copy, Debug, Eq, Send, Sync);
    fields!(
        Collection {
            frame: u64,
            phase: Phase,
            start: Nanos,
            collector: Collector,
            pause: Nanos,
            survivors: Bytes,
            finalizers: u64
        },
        ..
    );

    implements!(FrameRecord: Copy, Debug, Default, Eq, Send, Sync);
    fields!(
        FrameRecord {
            index: u64,
            start: Nanos,
            dt: Nanos,
            work: Nanos,
            before_jitter: Nanos,
            spent: Nanos,
            phases: [Nanos; 6],
            interval: Nanos,
            shown_after: Nanos,
            deadline: Option<Nanos>,
            missed_refreshes: u64,
            pause: Nanos,
            collections: u32,
            host_collections: u32,
            crossings: u64,
            empty_crossings: u64,
            garbage: Bytes,
            host_garbage: Bytes,
            script_garbage: Bytes,
            script_heap: Bytes,
            script_collecting: Nanos
        },
        ..
    );

    implements!(Meter: Copy, Debug, Eq, Send, Sync);
    implements!(MeterTally: Copy, Debug, Eq, Send, Sync);
    fields!(MeterTally { name: &'static str, count: u64, time: Nanos, garbage: Bytes }, ..);

    implements!(ScriptHeapTally: Copy, Debug, Default, PartialEq, Send, Sync);
    fields!(
        ScriptHeapTally {
            last: ScriptHeap,
            allocated: Bytes,
            garbage_share: f64,
            slice_steps: u64,
            collecting: Nanos,
            most_total: Bytes,
            most_collecting: Nanos
        },
        ..
    );

    implements!(Clock: Copy, Debug, Default, Eq, Resource);
    variants!(Clock { Model, Wall }, ..);

    implements!(Span: Copy, Debug, Eq, Send, Sync);
    fields!(Span { name: &'static str, depth: usize, start: Nanos, end: Nanos }, ..);

    implements!(Area: Copy, Debug, Default, PartialEq, Send, Sync);
    fields!(Area { min: Vec2, max: Vec2 }, ..);
    let _: Area = Area::EVERYWHERE;
    let _: fn(Vec2, Vec2) -> Area = Area::around;
    let _: fn(Area, Vec2) -> Area = Area::grown;
    let _: fn(Area) -> Vec2 = Area::centre;
    let _: fn(Area, Vec2) -> bool = Area::contains;
    let _: fn(Area, Area) -> bool = Area::overlaps;

    implements!(Cell: Copy, Debug, Default, Display, Hash, Ord, Send, Sync);
    fields!(Cell { x: i32, y: i32 }, ..);
    let _: fn(i32, i32) -> Cell = Cell::new;
    let _: fn(Cell, i32, i32) -> Cell = Cell::offset;

    implements!(RegionId: Copy, Debug, Eq, Hash, Send, Sync);
    implements!(Rate: Copy, Debug, Display, Eq, Send, Sync);
    let _: fn(u32) -> Rate = Rate::from_millihertz;
    let _: fn(Rate) -> f64 = Rate::hertz;
    let _: fn(Rate, u64) -> Nanos = Rate::periods;
    let _: fn(Rate, Nanos) -> u64 = Rate::periods_to_fit;

    implements!(Purpose: Copy, Debug, Eq, Send, Sync);
    variants!(Purpose { OwnWork, Handlers(_), BareDetour(_) }, ..);
    let _: fn(Purpose) -> Option<HookId> = Purpose::hook;

    implements!(Bill: Copy, Debug, Default, Eq, Send, Sum, Sync);
    fields!(
        Bill {
            crossings: u64,
            garbage: Bytes,
            finalizers: u64,
            altered_calls: u64,
            has_own_work: bool
        },
        ..
    );
    let _: fn(&Bill) -> Nanos = Bill::time;

    implements!(Phase: Copy, Debug, Eq, Send, Sync);
    variants!(Phase { Events, Update, PostUpdate, ModFrame, Draw, Present }, ..);
    let _: [Phase; 6] = Phase::ALL;
    let _: fn(Phase) -> &'static str = Phase::name;

    implements!(Collector: Copy, Debug, Eq, Send, Sync);
    variants!(Collector { Managed(_), Host }, ..);

    implements!(ScriptHeap: Copy, Debug, Default, PartialEq, Send, Sync);
    fields!(ScriptHeap { allocated: Bytes, total: Bytes, live_estimate: Option<Bytes>, garbage_share: Option<f64>, slice_steps: u32, collecting: Nanos }, ..);

    implements!(HookId: Copy, Debug, Eq, Send, Sync);
    implements!(Generation: Copy, Debug, Ord, Send, Sync);
    variants!(Generation { Gen0, Gen1, Gen2 }, ..);

    implements!(HookTally: Copy, Debug, Eq, Send, Sync);
    fields!(
        HookTally {
            id: HookId,
            name: &str,
            calls: u64,
            declared_calls: u64,
            declared_crossings: u64,
            is_declared: bool,
            crossings: u64,
            empty_crossings: u64,
            handled_frames: u64
        },
        ..
    );
    fields!(LockId { 0: _ }, ..);
};
