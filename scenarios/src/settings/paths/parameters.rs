//! The table of parameters: settings that have a path and no flag. To add one, add an entry here.

use std::sync::LazyLock;

use framelab_document::{Bounded, Garbage, Microseconds};
use framelab_kirby::GuestThread;
use framelab_sim::{Buffers, Integrator, Loader, LoopSettings, Profile, Rate, Source, Timestep};

use super::domain::{BYTES, Domain, HasLimits};
use crate::console::GuestSettings;
use crate::plan::MOST_SPAWNED;
use crate::profile::{self, limits};

/// The values that parameters change, with a scenario's changes made.
#[derive(Clone, Debug)]
pub(crate) struct Tuned {
    pub(crate) profile: Profile,
    pub(crate) loader: Loader,
    pub(crate) game_loop: LoopSettings,
    /// In place of the count of each `Spawn` in the plan.
    pub(crate) spawn_count: Option<u64>,
    pub(crate) guest: GuestSettings,
}

pub(crate) struct Parameter {
    pub(super) path: String,
    pub(super) about: String,
    pub(super) domain: Domain,
    pub(super) owner: Owner,
    /// Its value, or NaN if it has none.
    pub(super) get: Box<dyn Fn(&Tuned) -> f64 + Send + Sync>,
    pub(super) set: Box<dyn Fn(&mut Tuned, f64) + Send + Sync>,
}

/// What a parameter is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    /// It decides what is played, so a recording refuses another value.
    Game,
    Profile,
    Loader,
    /// It changes how the console is emulated, and not what the built-in guest does.
    Console,
}

/// A field's type, as the number that [`Domain`] holds.
trait AsNumber {
    fn to_number(&self) -> f64;
    fn from_number(number: f64) -> Self;
}

macro_rules! as_number {
    ($($type:ty: $to:expr, $from:expr;)+) => {$(
        impl AsNumber for $type {
            fn to_number(&self) -> f64 {
                ($to as fn(Self) -> f64)(*self)
            }

            fn from_number(number: f64) -> Self {
                ($from as fn(f64) -> Self)(number)
            }
        }
    )+};
}

as_number! {
    f64: |it| it, |it| it;
    u64: |it| it as f64, |it| it as u64;
    bool: f64::from, |it| it == 1.0;
    GuestThread: |it| f64::from(it as u8), |it| [GuestThread::Game, GuestThread::Own][it as usize];
    Option<u64>: |it| it.map_or(f64::NAN, |it| it as f64), |it| Some(it as u64);
    f32: f64::from, |it| it as f32;
    Option<u32>: |it| it.map_or(f64::INFINITY, f64::from), |it| it.is_finite().then_some(it as u32);
    Rate: Rate::hertz, |it| Rate::from_millihertz((it * 1e3).round() as u32);
    Timestep: |it| f64::from(it as u8), |it| [Timestep::Fixed, Timestep::Variable][it as usize];
    Integrator: |it| f64::from(it as u8), |it| [Integrator::Exact, Integrator::Euler][it as usize];
    Buffers: |it| f64::from(it as u8 + 1), |it| [Buffers::Single, Buffers::Double, Buffers::Triple][it as usize - 1];
}

/// Each entry is a path, its [`Owner`], its field of [`Tuned`] and its [`Domain`].
macro_rules! parameters {
    ($($(#[doc = $about:literal])+ $path:literal: $owner:ident, $($field:ident).+, $domain:expr;)+) => {
        [$(Parameter {
            path: $path.to_owned(),
            about: concat!($($about),+).trim_ascii().to_owned(),
            domain: $domain,
            owner: Owner::$owner,
            get: Box::new(|it| it.$($field).+.to_number()),
            set: Box::new(|it, value| it.$($field).+ = AsNumber::from_number(value)),
        }),+]
    };
}

pub(super) static PARAMETERS: LazyLock<Vec<Parameter>> = LazyLock::new(|| {
    let plain = parameters! {
        /// How many enemies each `Spawn` step of the plan makes
        "spawn.count": Game, spawn_count, Bounded::<0, MOST_SPAWNED, true>::domain("enemies");

        /// How many fixed steps the game takes in a second
        "loop.step_hz": Game, game_loop.step_rate, Bounded::<1, 1_000>::domain("Hz");
        /// The most fixed steps in a frame. Time beyond them is dropped, and the game slows down
        "loop.max_steps": Game, game_loop.max_steps, Bounded::<1, 10_000, true>::domain("steps").or_none();
        /// Whether steps are of one length, or each frame is one step as long as its dt
        "loop.timestep": Game, game_loop.timestep, Domain::Words(&["fixed", "variable"]);
        /// Whether a step moves a body by its mean speed, or by its speed before the step
        "loop.integrator": Game, game_loop.integrator, Domain::Words(&["exact", "euler"]);
        /// Whether things are drawn between their last two fixed steps
        "loop.interpolate": Game, game_loop.interpolates, Domain::Switch;
        /// How far to the side of the view entities are awake. Above and below, it is 24 more
        "loop.wake_margin": Game, game_loop.wake_margin, Bounded::<0, 100_000, true>::domain("px");
        /// How many pictures the game and the display share, under vsync
        "loop.buffers": Game, game_loop.buffers, Bounded::<1, 3, true>::domain("buffers");

        /// Whether the emulator compiles the guest's code. It changes no modelled time
        "guest.recompiler": Console, guest.recompiler, Domain::Switch;
        /// The emulated ARM9's clock, in times the DS's own. It changes no modelled time
        "guest.clock": Console, guest.clock, Bounded::<1, 2, true>::domain("");
        /// The thread that runs the console: the game's, or its own, with the game one step behind
        "guest.thread": Game, guest.thread, Domain::Words(&["game", "own"]);

        /// Whether each crossing copies its arguments into a new array
        "loader.boxes_arguments": Loader, loader.boxes_arguments, Domain::Switch;
        /// Whether each crossing builds the chain of handlers from nothing
        "loader.rebuilds_chain": Loader, loader.rebuilds_chain, Domain::Switch;
        /// Whether each handler, at each crossing, gets an object with a finalizer
        "loader.makes_finalizer": Loader, loader.makes_finalizer, Domain::Switch;
        /// Whether that finalizer is called off at once, so that it keeps nothing alive
        "loader.suppresses_finalizer": Loader, loader.suppresses_finalizer, Domain::Switch;
        /// Whether a detour stays when its last handler is removed
        "loader.keeps_detour": Loader, loader.keeps_detour, Domain::Switch;

        /// How much frames of equal work differ: the standard deviation of their logarithm
        "jitter.spread": Profile, profile.jitter.spread, limits::Spread::domain("");
        /// The share of frames that something else on the machine interrupts
        "jitter.spike_chance": Profile, profile.jitter.spike_chance, limits::SpikeChance::domain("");
        /// The mean share by which such a frame is longer
        "jitter.spike_size": Profile, profile.jitter.spike_size, limits::SpikeSize::domain("");
        /// How much pauses of equal work differ besides: the standard deviation of their logarithm
        "jitter.pause_spread": Profile, profile.pause_spread, limits::Spread::domain("");
        /// How many times as long as priced the mods' own work takes
        "mod_time_factor": Profile, profile.mod_time_factor, limits::ModTimeFactor::domain("");
        /// What stays alive on the managed heap for the whole run
        "heaps.managed_live_bytes": Profile, profile.heaps.managed_live_bytes, limits::LiveBytes::domain(BYTES);
        /// The size of the host's own heap
        "heaps.host_heap_bytes": Profile, profile.heaps.host_heap_bytes, limits::HostHeap::domain(BYTES);
        /// The managed heap is collected each time this much has been allocated
        "heaps.young_budget_bytes": Profile, profile.heaps.young_budget_bytes, limits::YoungBudget::domain(BYTES);
    };
    plain.into_iter().chain([cache_size()]).chain(profile::meters().flat_map(price_of)).collect()
});

/// Another way to give the young budget. Whichever of the two is set last decides.
fn cache_size() -> Parameter {
    Parameter {
        path: "machine.cache_bytes".to_owned(),
        about: "The largest CPU cache. As in .NET, the young budget becomes half of it".to_owned(),
        domain: limits::Cache::domain(BYTES),
        owner: Owner::Profile,
        get: Box::new(|it| 2.0 * it.profile.heaps.young_budget_bytes as f64),
        set: Box::new(|it, bytes| it.profile.heaps.young_budget_bytes = bytes as u64 / 2),
    }
}

fn price_of(meter: &'static str) -> Vec<Parameter> {
    macro_rules! part {
        ($field:ident, $about:literal, $domain:expr) => {
            Parameter {
                path: format!("prices.{meter}.{}", stringify!($field)),
                about: format!("The {} of one count of {meter}", $about),
                domain: $domain,
                owner: Owner::Profile,
                get: Box::new(move |it| {
                    it.profile.prices.get(meter).map_or(f64::NAN, |it| it.$field.to_number())
                }),
                set: Box::new(move |it, value| {
                    let source = Source::Estimate("set by the user".to_owned());
                    let price = profile::price_to_change(&mut it.profile, meter, source);
                    price.$field = AsNumber::from_number(value);
                    // Whoever sets a price asks what follows if it is that.
                    price.us_range = Some([price.us; 2]);
                }),
            }
        };
    }
    let mut parts = vec![part!(us, "time", Microseconds::domain("us"))];
    if !profile::takes_time_only(meter) {
        parts.push(part!(managed_bytes, "managed garbage", Garbage::domain(BYTES)));
        parts.push(part!(host_bytes, "garbage on the host's heap", Garbage::domain(BYTES)));
    }
    parts
}
