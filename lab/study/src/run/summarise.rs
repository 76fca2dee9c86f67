//! From a run's ledger to its summary.

use std::collections::BTreeMap;

use bevy_ecs::prelude::World;
use framelab_mobs::{
    Campaign, CurrentLevel, Hero, LOADING_FRAME_METER, LevelClock, Load, Progress, TheHero,
};
use framelab_scenarios::{
    Choice, Runtime, Scenario, declared_hook_warnings, files_run, fixes_in_use, loaded_mods,
};
use framelab_sim::{
    Bill, Bytes, Collection, Collector, FrameTime, Generation, Ledger, MODEL_VERSION, Nanos,
    Notices, Pace, Phase, ScriptHeapTally, StateHash,
};
use indexmap::IndexMap;

use super::advice::{Advice, Pauses, advise, is_declared};
use super::summary::*;
use super::{Dotnet, Run};
use crate::statistics::{Distribution, SLOW, SortedTimes, VERY_SLOW, ratio, rounded};
use crate::{Answer, Guess};

const SLOWEST_LISTED: usize = 5;

impl Run {
    /// The summary of the frames so far.
    pub fn summary(&mut self) -> Summary {
        let on_time = self.totals.work.len() - self.totals.late_frames.len();
        let work = SortedTimes::sort(&mut self.totals.work);
        let work_ms = work.distribution();
        let shown = match self.scenario.pace {
            Pace::Vsync(rate) => {
                SortedTimes::after((on_time, rate.periods(1)), &mut self.totals.late_frames)
            }
            Pace::Free | Pace::Fixed(_) => work,
        };
        let (frame_ms, low_1pct_fps) = (shown.distribution(), shown.low_1pct_fps());
        let [over_20ms, over_33ms] = [SLOW, VERY_SLOW].map(|limit| shown.count_over(limit));
        let (scenario, totals, ledger) = (&self.scenario, &self.totals, self.ledger());
        let (frames, seconds) = (ledger.frames(), self.now().seconds());
        let per_frame = |total: f64| ratio(total, frames as f64);

        let is_managed = |collection: &&Collection| collection.collector != Collector::Host;
        let managed: Vec<&Collection> = ledger.collections().iter().filter(is_managed).collect();
        let gen1 = managed.iter().filter(|it| it.collector == Collector::Managed(Generation::Gen1));
        let mut pauses = Vec::from_iter(managed.iter().map(|it| it.pause));
        let pause_ms_median = crate::statistics::median(&mut pauses).millis();
        pauses.sort();
        let quartile =
            |nth: usize| pauses.get(nth * pauses.len() / 4).map_or(0.0, |it| it.millis());
        let is_real = scenario.runtime == Runtime::Dotnet;
        let dotnet = is_real.then(|| Dotnet::of(ledger, &managed));
        let phases = Phase::ALL.iter().zip(totals.phases);

        let (advice, other_costs) =
            advise(ledger, scenario, &totals.blame).into_iter().partition(Advice::is_worth_giving);
        let notices = self.app.world().resource::<Notices>();

        let summary = Summary {
            format_version: FORMAT_VERSION,
            model_version: MODEL_VERSION,
            answer: Answer::default(),
            scene: scenario.name.clone(),
            seed: scenario.seed,
            biome: scenario.biome_name(),
            jitter_seed: scenario.jitter_seed,
            plan_hash: scenario.plan_hash(),
            enemies: scenario.has_enemies,
            fix_at_end: fixes_in_use(self.app.world()).to_string(),
            hero: scenario.hero.name().to_owned(),
            fix: scenario.fixes.to_string(),
            what_if: scenario.what_ifs.iter().map(ToString::to_string).collect(),
            own_mods: scenario.mods.iter().map(|it| it.name().to_owned()).collect(),
            bindings: scenario.bindings.name().to_owned(),
            lua_gc: scenario.lua_gc.name().to_owned(),
            keys: scenario.keys.name().to_owned(),
            loader: scenario.loader_name(),
            loader_is_estimate: scenario.loader_is_estimate(),
            profile: scenario.profile_name(),
            clock: scenario.clock.name().to_owned(),
            runtime: scenario.runtime.name().to_owned(),
            pauses: crate::words::pause_origin(is_real).to_owned(),
            pace: scenario.pace.to_string(),
            console: scenario.console_name(),
            rom: scenario.rom_name(),
            rom_map: scenario.rom_map_name(),
            set: scenario
                .set
                .0
                .iter()
                .map(|it| (it.path.name().to_owned(), json_value(it)))
                .collect(),

            frames,
            seconds,
            fps: ratio(frames as f64, seconds),
            frame_ms,
            low_1pct_fps,
            over_20ms,
            over_33ms,
            over_20ms_with_a_collection: totals.slow_frames_with_a_collection,
            over_20ms_by_cause: totals.slow_causes.commonest_first(),
            work_ms,
            phase_ms: phases
                .map(|(phase, time)| (phase.name().to_owned(), per_frame(time.millis())))
                .collect(),
            threads: self.threads(),
            vsync: self.vsync(work_ms),
            fixed_steps: totals.fixed_steps,
            guest_steps: totals.guest_steps,
            game_speed: Some(self.game_speed()),
            latency_ms: totals.latency.latency(),
            spiral: self.spiral(),
            state_hash: format!("{:016x}", self.app.world().resource::<StateHash>().value()),
            game: self.game(),

            crossings_per_frame: per_frame(ledger.hooks().map(|it| it.crossings as f64).sum()),
            empty_crossings_per_frame: per_frame(
                ledger.hooks().map(|it| it.empty_crossings as f64).sum(),
            ),
            declared_crossings_per_frame: per_frame(
                ledger.hooks().map(|it| it.declared_crossings as f64).sum(),
            ),
            garbage_kb_per_frame: per_frame(totals.garbage.kb()),
            host_garbage_kb_per_frame: per_frame(totals.host_garbage.kb()),
            collections: managed.len() as u64,
            collections_per_min: ratio(managed.len() as f64, seconds / 60.0),
            pause_ms_median,
            pause_ms_quartiles: [1, 3].map(quartile),
            finalizers_median: median(&managed, |it| it.finalizers),
            gen1_share: ratio(gen1.count() as f64, managed.len() as f64),
            promoted_mb_median: rounded(median(&managed, |it| it.survivors).kb() / 1e3),
            host_collections: (ledger.collections().len() - managed.len()) as u64,
            modelled_pause_ms_per_frame: per_frame(totals.modelled_pauses.millis()),
            dotnet,

            hooks: hook_lines(ledger),
            mods: mod_lines(self.app.world(), scenario),
            meters: meter_lines(ledger),
            slowest_frames: totals
                .slowest
                .iter()
                .take(SLOWEST_LISTED)
                .map(|frame| frame.row(scenario))
                .collect(),
            advice,
            other_costs,
            guesses: Guess::weightiest(self),
            break_even: None,
            warnings: notices
                .warnings()
                .iter()
                .cloned()
                .chain(declared_hook_warnings(self.app.world()))
                .chain(self.spiral().map(Spiral::warning))
                .chain(dotnet.and_then(|it| it.warning(pause_ms_median)))
                .collect(),
            script_threads: self.scenario.script_threads.count().get(),
            paint_threads: self.scenario.paint_threads.count().get(),
            partial: !self.is_complete(),
            failure: self.failure().map(ToString::to_string),
            turned_off: notices.turned_off().map(ToString::to_string),
        };
        Summary { answer: Answer::of_runs(&[&summary]), ..summary }
    }

    /// The share of the run's time that the loop did not lose. Hit-stop and loading are not losses.
    fn game_speed(&self) -> f64 {
        let world = self.app.world();
        // Any other run's next frame would catch up on its last.
        let never_caught_up =
            self.spiral().map_or(Nanos::ZERO, |_| world.resource::<FrameTime>().dt());
        let lost = world.resource::<LevelClock>().dropped() + self.totals.stalled + never_caught_up;
        rounded(1.0 - ratio(lost.seconds(), self.now().seconds())).max(0.0)
    }

    fn game(&self) -> Game {
        let (world, ledger) = (self.app.world(), self.ledger());
        let Progress { kills, deaths, gold, hits, cells_travelled, cells_waded, .. } =
            *world.resource();
        let exits = world.resource::<Campaign>().exits_reached();
        let loading_frames =
            ledger.find_meter(LOADING_FRAME_METER).map_or(0, |it| ledger.total(it));
        let exits_reached_s = exits.iter().map(|time| time.seconds()).collect();
        let loads = world.resource::<Campaign>().loads().iter().map(load_line).collect();
        let restarts = &world.resource::<CurrentLevel>().0.restarts;
        let generator_restarts = restarts.iter().map(|restart| restart.reason.clone()).collect();
        let jump = world.get::<Hero>(world.resource::<TheHero>().0);
        Game {
            exits_reached_s,
            loading_frames,
            loads,
            generator_restarts,
            cells_travelled,
            cells_waded,
            hits,
            kills,
            deaths,
            gold,
            jump_height_px: jump.map_or(0.0, |it| rounded(it.highest_jump.into())),
        }
    }

    fn threads(&self) -> IndexMap<String, ThreadLine> {
        let (ledger, frames) = (self.ledger(), self.ledger().frames() as f64);
        let line = |busy: Nanos, waited: Nanos, waits| ThreadLine {
            busy_ms_per_frame: ratio(busy.millis(), frames),
            busy_share: ratio(busy.seconds(), self.now().seconds()),
            waited_for_ms_per_frame: ratio(waited.millis(), frames),
            waits,
        };
        let game = ledger.lanes().next().map(|_| {
            let work: Nanos = self.totals.phases.into_iter().sum();
            let busy = work.saturating_sub(ledger.lanes().map(|lane| lane.waited).sum());
            ("game", line(busy, Nanos::ZERO, 0))
        });
        let others = ledger.lanes().map(|it| (it.name, line(it.busy, it.waited, it.waits)));
        game.into_iter().chain(others).map(|(name, line)| (name.to_owned(), line)).collect()
    }

    fn vsync(&self, work_ms: Distribution) -> Option<Vsync> {
        let Pace::Vsync(rate) = self.scenario.pace else { return None };
        let [mean, p1, min] =
            [work_ms.mean, work_ms.p99, work_ms.max].map(|work| rounded(1e3 / rate.hertz() - work));
        Some(Vsync {
            hz: rate.hertz(),
            headroom_ms: Headroom { mean, p1, min },
            missed_refreshes: self.totals.missed_refreshes,
            late_frames: self.totals.late_frames.len() as u64,
            late_frames_by_cause: self.totals.late_causes.commonest_first(),
            late_frames_with_a_collection: self.totals.late_frames_with_a_collection,
        })
    }
}

fn load_line(load: &Load) -> LoadLine {
    let mut by_name = IndexMap::<&str, Nanos>::new();
    for &(name, time) in &load.checkpoints {
        *by_name.entry(name).or_default() += time;
    }
    LoadLine {
        biome: load.biome.clone(),
        seed: load.seed,
        at_s: load.began.seconds(),
        total_ms: load.ended.saturating_sub(load.began).millis(),
        frames: load.frames,
        checkpoint_ms: by_name
            .into_iter()
            .map(|(name, it)| (name.to_owned(), it.millis()))
            .collect(),
        modelled_forced_pause_ms: load.forced_pause.millis(),
        restarts: load.restarts.clone(),
    }
}

fn median<T: Ord + Copy + Default>(collections: &[&Collection], of: fn(&Collection) -> T) -> T {
    crate::statistics::median(&mut collections.iter().map(|it| of(it)).collect::<Vec<_>>())
}

fn per_frame(ledger: &Ledger, count: u64) -> f64 {
    ratio(count as f64, ledger.frames() as f64)
}

fn cost(ledger: &Ledger, time: Nanos, measured: Nanos, garbage: Bytes) -> Cost {
    let frames = ledger.frames() as f64;
    Cost {
        modelled_ms_per_frame: ratio((time - measured).millis(), frames),
        measured_ms_per_frame: ratio(measured.millis(), frames),
        garbage_kb_per_frame: ratio(garbage.kb(), frames),
    }
}

fn hook_lines(ledger: &Ledger) -> IndexMap<String, HookLine> {
    let mut bills = BTreeMap::<_, Vec<Bill>>::new();
    for account in ledger.accounts() {
        bills.entry(account.purpose.hook()).or_default().push(account.bill);
    }
    let lines = ledger.hooks().map(|hook| {
        let bill: Bill = bills.remove(&Some(hook.id)).into_iter().flatten().sum();
        let line = HookLine {
            calls_per_frame: per_frame(ledger, hook.calls),
            crossings_per_frame: per_frame(ledger, hook.crossings),
            empty_crossings_per_frame: per_frame(ledger, hook.empty_crossings),
            handled_frame_share: per_frame(ledger, hook.handled_frames),
            declared: hook.is_declared,
            declared_calls_per_frame: per_frame(ledger, hook.declared_calls),
            cost: cost(ledger, bill.time(), bill.measured_time(), bill.garbage),
        };
        (hook.name.to_owned(), line)
    });
    lines.collect()
}

fn mod_lines(world: &World, scenario: &Scenario) -> IndexMap<String, ModLine> {
    let (ledger, lua_mods) = (world.resource::<Ledger>(), loaded_mods(world));
    let lines = ledger.mods().map(|(id, name)| {
        let accounts = ledger.accounts().iter().filter(|account| account.owner == Some(id));
        let bill: Bill = accounts.map(|account| account.bill).sum();
        let heap = ledger.script_heap(id).copied().unwrap_or_default();
        let is_in_lua = lua_mods.iter().any(|(lua_mod, _)| lua_mod == name);
        let [modelled, measured] =
            Pauses::of(ledger).by_origin(bill).map(|it| ratio(it, ledger.frames() as f64));
        let line = ModLine {
            crossings_per_frame: per_frame(ledger, bill.crossings),
            lua_bytes_per_frame: per_frame(ledger, heap.allocated.0),
            modelled_ms_with_pauses_per_frame: modelled,
            measured_ms_with_pauses_per_frame: measured,
            declared: is_declared(scenario, name),
            lua: is_in_lua
                .then(|| LuaHeap { files: files_run(world, name), ..lua_heap(ledger, &heap) }),
            cost: cost(ledger, bill.time(), bill.measured_time(), bill.garbage),
        };
        (name.to_owned(), line)
    });
    lines.collect()
}

fn lua_heap(ledger: &Ledger, totals: &ScriptHeapTally) -> LuaHeap {
    let frames = ledger.frames() as f64;
    LuaHeap {
        heap_kb: totals.last.total.kb(),
        max_heap_kb: totals.most_total.kb(),
        live_estimate_kb: totals.last.live_estimate.map(Bytes::kb),
        garbage_share: totals.last.garbage_share.map(|_| ratio(totals.garbage_share, frames)),
        slice_steps_per_frame: per_frame(ledger, totals.slice_steps),
        modelled_gc_ms_per_frame: ratio(totals.collecting.millis(), frames),
        modelled_gc_ms_max: totals.most_collecting.millis(),
        ..LuaHeap::default()
    }
}

fn meter_lines(ledger: &Ledger) -> IndexMap<String, MeterLine> {
    let lines = ledger.meters().map(|meter| {
        let cost = cost(ledger, meter.time, meter.measured_time, meter.garbage);
        (meter.name.to_owned(), MeterLine { count_per_frame: per_frame(ledger, meter.count), cost })
    });
    let mut lines: IndexMap<_, _> = lines.collect();
    lines.sort_keys();
    lines
}
