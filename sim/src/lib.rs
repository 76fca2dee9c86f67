//! The frame loop of framelab: processes, clocks, hook points, heaps and the ledger.
//!
//! This crate knows no game. Its goals, in rank: true figures, runs that repeat exactly, code
//! that a student can read, speed. Start with `frame.rs`, which is one frame on one page, and then
//! `hook/site.rs`, which is one hooked call. The *host* is the game that mods are loaded into.
//!
//! ```
//! use framelab_sim::{BootRender, Hooking, Ledger, Profile, Settings, new_app};
//!
//! let mut app = new_app(Settings::new(Profile::unpriced()));
//! let world = app.world_mut();
//! let my_mod = world.resource_mut::<Ledger>().register_mod("mine");
//! world.hook::<BootRender>(my_mod, |world, original, ()| Ok(original.call(world, ())));
//!
//! app.update();
//! assert_eq!(app.world().resource::<Ledger>().last_frame().crossings, 1);
//! ```

mod app;
mod area;
mod frame;
mod frame_event;
mod heap;
mod hook;
mod inputs;
mod keyboard;
mod ledger;
mod lookup;
mod notices;
mod observer;
mod process;
mod profile;
mod quadtree;
mod random;
mod runtime;
mod schedules;
mod spelling;
mod state_hash;
mod text;
mod threads;
mod time;
mod units;

pub use app::{Settings, new_app};
pub use area::Area;
pub use frame::{
    BootMainLoop, BootRender, BootUpdate, Draw, Events, LateFrameEvent, ModFrame, Phase, Playback,
    Present,
};
pub use frame_event::on_frame;
pub use heap::{
    AllocationPattern, Generation, HeapSizes, MOST_FINALIZERS_WITHOUT_A_WALK, PatternResult,
    PauseCurve,
};
pub use hook::{
    CallSite, DeclaredHandler, DeclaredPoint, ENDLESS_RECURSION, HandlerError, HandlerId, Hook,
    HookPoint, HookPoints, Hooking, Loader, Original, PointBody, PointInfo, STATIC_CALL_METER,
    SystemBody, SystemPoint, Value, Values, WhatIf, Wire, call_point, recursing_mod,
};
pub use inputs::{as_input, inputs};
pub use keyboard::{Key, KeySet, KeySource, Keyboard};
pub use ledger::{
    Account, Bill, COLD_METER, COOLING_TIME, Collection, Collector, FrameRecord, HookId, HookTally,
    Lane, LaneSpan, LaneTally, Ledger, Meter, MeterKind, MeterTally, ModId, PADDING_METER,
    PAUSE_METERS, Purpose, Repricing, ScriptHeap, ScriptHeapTally, Span, Stopwatch, TOLL_METER,
    as_mod,
};
pub use lookup::Lookup;
pub use notices::{Failure, Notices};
pub use observer::PhaseObserver;
pub use process::{Process, ProcessTime, RootProcess};
pub use profile::{MODEL_VERSION, Price, Profile, Source};
pub use quadtree::{Neighbourhoods, Neighbours, Quadtree};
pub use random::{Seed, Stream};
pub use runtime::{Crossing, ManagedRuntime, Pause, Usage};
pub use schedules::{run_schedule, schedules_mut};
pub use spelling::{UnknownName, nearest_name, same_name};
pub use state_hash::{HashedValue, StateHash, StepRecord, WatchedStep};
pub use text::decode_text;
pub use threads::Threads;
pub use time::{
    Accumulator, Buffers, Checkpoints, Clock, FrameTime, Integrator, Jitter, JitterSample,
    LoopSettings, Pace, Rate, SHORTEST_FRAME, Timestep,
};
pub use units::{Bytes, Nanos};

/// The files of the frame, the accumulator and the display, from which lessons show functions.
#[doc(hidden)]
pub const LOOP_SOURCE: [(&str, &str); 3] = [
    ("sim/src/frame.rs", include_str!("frame.rs")),
    ("sim/src/time/accumulator.rs", include_str!("time/accumulator.rs")),
    ("sim/src/time/display.rs", include_str!("time/display.rs")),
];
