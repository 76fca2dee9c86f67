//! `framelab::sim`, apart from hooking.

use std::error::Error;
use std::fmt::Debug;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use framelab::bevy_ecs::prelude::Resource;
use framelab::sim::*;

use super::returned::*;

const _: fn() = || {
    implements!(BootMainLoop: Debug, HookPoint);
    let _ = BootMainLoop;

    implements!(BootRender: Debug, HookPoint);
    let _ = BootRender;

    implements!(BootUpdate: Debug, HookPoint);
    let _ = BootUpdate;

    implements!(Bytes: Add, AddAssign, Copy, Debug, Default, Ord, Send, Sub, SubAssign, Sum, Sync);
    fields!(Bytes { 0: u64 });
    let _: Bytes = Bytes::ZERO;
    let _: fn(u64) -> Bytes = Bytes::from_mib;
    let _: fn(Bytes) -> f64 = Bytes::kb;
    let _: fn(Bytes, f64) -> Bytes = Bytes::scaled;

    implements!(FrameTime: Clone, Debug, Resource);
    let _: fn(&FrameTime) -> Nanos = FrameTime::now;
    let _: fn(&FrameTime) -> Nanos = FrameTime::dt;
    let _: fn(&FrameTime) -> Pace = FrameTime::pace;
    let _: fn(&mut FrameTime, Nanos) = FrameTime::dictate;

    implements!(HandlerId: Copy, Debug, Eq, Send, Sync);
    implements!(Key: Copy, Debug, Eq, Send, Sync);
    variants!(Key {
        Left,
        Right,
        Up,
        Down,
        Space,
        Enter,
        Tab,
        Backspace,
        LeftShift,
        RightShift,
        LeftCtrl,
        RightCtrl,
        LeftAlt,
        RightAlt,
        A,
        B,
        C,
        D,
        E,
        F,
        G,
        H,
        I,
        J,
        K,
        L,
        M,
        N,
        O,
        P,
        Q,
        R,
        S,
        T,
        U,
        V,
        W,
        X,
        Y,
        Z,
        Numpad0,
        Numpad1,
        Numpad2,
        Numpad3,
        Numpad4,
        Numpad5,
        Numpad6,
        Numpad7,
        Numpad8,
        Numpad9
    });
    let _: &[(&str, Key)] = Key::ALL;

    implements!(KeySet: Copy, Debug, Default, Eq, Send, Sync);
    let _: fn(&[Key]) -> KeySet = KeySet::of;
    let _: fn(KeySet, Key) -> bool = KeySet::contains;
    let _: fn(KeySet, KeySet) -> bool = KeySet::intersects;

    implements!(Keyboard: Debug, Default, Resource);
    fields!(Keyboard { source: KeySource }, ..);
    let _: fn(&mut Keyboard, Key, bool) = Keyboard::set;
    let _: fn(&Keyboard) -> KeySet = Keyboard::down;
    let _: fn(&Keyboard) -> KeySet = Keyboard::pressed;

    implements!(Ledger: Resource);
    let _: fn(&mut Ledger, &str) -> ModId = Ledger::register_mod;
    let _ = |a: &Ledger| Ledger::mods(a).count();
    let _: fn(&Ledger, ModId) -> &str = Ledger::mod_name;
    let _: fn(&Ledger) -> &[Account] = Ledger::accounts;
    let _: fn(&Ledger) -> &[Collection] = Ledger::collections;
    let _: fn(&Ledger) -> &[Collection] = Ledger::last_collections;
    let _: fn(&Ledger) -> Bytes = Ledger::young_garbage;
    let _: fn(&mut Ledger) -> Nanos = Ledger::collect_host_heap;
    let _: fn(&Ledger) -> &FrameRecord = Ledger::last_frame;
    let _: fn(&Ledger) -> u64 = Ledger::frames;
    let _: fn(&mut Ledger) = Ledger::forget_set_up;
    let _ = |a: &Ledger| Ledger::hooks(a).count();
    let _: fn(&mut Ledger, &'static str) -> Meter = Ledger::meter;
    let _: fn(&Ledger, &str) -> Option<Meter> = Ledger::find_meter;
    let _: fn(&Ledger) -> Vec<&'static str> = Ledger::unpriced_meters;
    let _: fn(&Ledger, Meter, u64) -> Nanos = Ledger::time_of;
    let _: fn(&Ledger, Meter) -> u64 = Ledger::total;
    let _: fn(&Ledger, Meter) -> u64 = Ledger::in_frame;
    let _ = |a: &Ledger| Ledger::meters(a).count();
    let _ = |a: &Ledger| Ledger::meters_in_frame(a).count();
    let _: fn(&mut Ledger, ModId, ScriptHeap) = Ledger::note_script_heap;
    let _: fn(&Ledger, ModId) -> Option<&ScriptHeapTally> = Ledger::script_heap;
    let _: fn(&Ledger) -> Clock = Ledger::clock;
    let _: fn(&Ledger) -> &[Span] = Ledger::spans;
    let _: fn(&mut Ledger, &'static str) = Ledger::open_span;
    let _: fn(&mut Ledger) = Ledger::close_span;
    let _: fn(&Ledger) -> Nanos = Ledger::elapsed;
    let _: fn(&mut Ledger, Meter, u64) = Ledger::count;
    let _: fn(&mut Ledger, Meter, u64) = Ledger::count_toll;
    let _: fn(&mut Ledger, Nanos, Bytes) = Ledger::spend;

    implements!(ModId: Copy, Debug, Ord, Send, Sync);
    implements!(Nanos: Add, AddAssign, Copy, Debug, Default, Ord, Send, Sub, SubAssign, Sum, Sync);
    fields!(Nanos { 0: u64 });
    let _: Nanos = Nanos::ZERO;
    let _: Nanos = Nanos::SECOND;
    let _: fn(u64) -> Nanos = Nanos::from_micros;
    let _: fn(u64) -> Nanos = Nanos::from_millis;
    let _: fn(f64) -> Nanos = Nanos::from_seconds;
    let _: fn(Nanos) -> f64 = Nanos::seconds;
    let _: fn(Nanos) -> f64 = Nanos::millis;
    let _: fn(Nanos, f64) -> Nanos = Nanos::scaled;
    let _: fn(Nanos, Nanos) -> Nanos = Nanos::saturating_sub;

    implements!(Seed: Copy, Debug, Default, Eq, Resource);
    fields!(Seed { 0: u64 });
    let _: fn(Seed, &str) -> Stream = Seed::stream;

    implements!(UnknownName: Clone, Eq, Error, Send, Sync);
    let _: fn(&UnknownName) -> &'static str = UnknownName::kind;
    let _: fn(&UnknownName) -> &str = UnknownName::typed;

    let _: UnknownName = UnknownName::new("kind", "typed", ["valid"]);
    let _: Result<u8, UnknownName> = UnknownName::choose("kind", "typed", [("valid", 1)]);
};
