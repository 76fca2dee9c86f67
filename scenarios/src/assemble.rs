//! From a scenario to a game that is ready for its first frame.

use bevy_app::App;
use framelab_console::CpuOptions;
use framelab_kirby::Options;
use framelab_levelgen::Biome;
use framelab_mobs::Campaign;
use framelab_render_soft::{Painter, Screen};
use framelab_sim::{
    BootUpdate, Clock, Hooking, Keyboard, Ledger, ModId, Notices, Profile, Seed, Settings,
    WhatIf as WhatIfKind, new_app,
};

use crate::console::GuestSettings;
use crate::lua::LuaOptions;
use crate::mods::LOADER_NAME;
use crate::settings::Tuned;
use crate::{
    BUILT_IN_MOD, Catalogue, Fixes, HeroChoice, InputError, Reference, Scenario, StartError,
    limits, plan,
};

impl Scenario {
    /// The game, in its level and with the mod loaded. Each `update` is one frame.
    pub fn assemble(&self) -> Result<App, StartError> {
        let tuned = self.tuned();
        let plan = plan::with_spawn_count(&self.plan, tuned.spawn_count)?;
        let mut app = self.game_without_a_level(tuned)?;
        app.world_mut().resource_mut::<Keyboard>().source = self.keys;
        app.world_mut().resource_mut::<Screen>().painter =
            Painter::with_threads(self.paint_threads.count());

        self.enter_first_level(&mut app)?;
        self.load_mods(&mut app)?;
        // A recording's plan holds all that was typed at the REPL, mistyped names included.
        if !self.is_recording() {
            plan::check_mods(app.world(), &self.plan, &self.plan_document)?;
        }
        plan::install(&mut app, &plan, &self.plan_document)?;

        self.recording.iter().for_each(|recording| recording.install(&mut app));

        limits::install(&mut app);

        let mut ledger = app.world_mut().resource_mut::<Ledger>();
        let unpriced = ledger.unpriced_meters();
        if !unpriced.is_empty() {
            let cause = format!(
                "no price for {}; add them, or take them from a built-in profile with \
                 `based_on: \"software\"`",
                unpriced.join(", ")
            );
            return Err(InputError::new(&self.profile.document.name, cause).into());
        }
        // As in the original lab, a run is measured from when its first level has loaded.
        ledger.forget_set_up();
        Ok(app)
    }

    /// Loads the built-in mod and then the user's own, under the what-ifs.
    fn load_mods(&self, app: &mut App) -> Result<(), StartError> {
        let mut ledger = app.world_mut().resource_mut::<Ledger>();
        let first = ledger.register_mod(if self.hero == HeroChoice::None {
            LOADER_NAME
        } else {
            BUILT_IN_MOD
        });
        let mods = self.mods.iter().map(|it| (&it.content, ledger.register_mod(it.name())));
        let mods: Vec<_> = mods.collect();

        mods.iter().try_for_each(|(it, _)| it.prepare(app, self))?;
        for what_if in &self.what_ifs {
            let refuse = |unknown| InputError::new(format!("what-if {what_if}"), unknown);
            what_if.apply(app.world_mut()).map_err(refuse)?;
        }
        self.start_runtime(app)?;
        let (guest, mut granted) = (self.tuned().guest, CpuOptions::default());
        match self.hero {
            HeroChoice::None => load_bare_loader(app, first),
            _ => granted = self.load_built_in_mod(app, guest)?,
        }
        app.insert_resource(LuaOptions(self.lua_options()));
        mods.iter().try_for_each(|(it, id)| it.load(app, *id, self))?;
        mods.iter().for_each(|(it, _)| it.finish(app));
        let warnings = self.warnings().chain(self.guest_warnings(guest, granted));
        warnings.for_each(|it| app.world_mut().resource_mut::<Notices>().warn(it));
        Ok(())
    }

    /// How the settings make this run's figures other than the user may think.
    fn warnings(&self) -> impl Iterator<Item = String> {
        let Profile { mod_time_factor, caveat, .. } = self.profile();
        let scaled = (mod_time_factor != 1.0).then(|| {
            format!("the profile's `mod_time_factor` makes every mod's own work take {mod_time_factor} times as long")
        });
        let only_priced = self.what_ifs.iter().filter(|it| {
            self.clock == Clock::Wall
                && matches!(it.kind, WhatIfKind::Scale(_) | WhatIfKind::NoGarbage)
        });
        let only_priced = only_priced
            .map(|it| format!("{it} changes only modelled costs, and no measured frame"));
        let idle_fixes = (self.hero == HeroChoice::None && self.fixes != Fixes::default())
            .then(|| "a fix changes nothing, as `hero none` has no built-in mod".to_owned());
        let caveat = caveat.into_iter().filter(|_| !self.mods.is_empty());
        caveat
            .chain(scaled)
            .chain(only_priced)
            .chain(idle_fixes)
            .chain(self.loop_warnings())
            .chain(self.runtime_warnings())
    }

    /// Gives the options that the console's processor has got.
    fn load_built_in_mod(
        &self,
        app: &mut App,
        guest: GuestSettings,
    ) -> Result<CpuOptions, StartError> {
        let awaits_arrival = self.plan.iter().any(plan::Step::is_arrival);
        let options =
            Options { hero: self.hero, fixes: self.fixes, awaits_arrival, thread: guest.thread };
        let installed = self.open_console().and_then(|mut console| {
            let granted = console.set_cpu(guest.cpu())?;
            framelab_kirby::install(app, options, console).map(|()| granted)
        });
        let granted = installed.map_err(|error| self.console_error(error))?;
        if self.falls_back_to_native() {
            let warning = "this build has no emulator, so the console `native` ran the guest";
            app.world_mut().resource_mut::<Notices>().warn(warning.to_owned());
        }
        Ok(granted)
    }

    /// Refuses a biome that names art or an enemy which the game lacks.
    pub fn check_biome(&self) -> Result<(), InputError> {
        self.game_without_a_level(self.tuned()).map(drop)
    }

    pub(crate) fn loop_settings(&self, tuned: Tuned) -> Settings {
        Settings {
            seed: Seed(self.seed),
            jitter_seed: self.jitter_seed,
            profile: tuned.profile,
            loader: tuned.loader,
            clock: self.clock,
            pace: self.pace,
            game_loop: tuned.game_loop,
        }
    }

    fn game_without_a_level(&self, tuned: Tuned) -> Result<App, InputError> {
        let mut app = new_app(self.loop_settings(tuned));
        if self.keeps_tape {
            app.world_mut().resource_mut::<Ledger>().start_tape();
        }
        app.add_plugins(framelab_mobs::plugin);
        framelab_mobs::check_biome(app.world(), &self.biome.value)
            .map_err(|unknown| self.biome.document.error_at_name(&unknown))?;
        Ok(app)
    }

    fn enter_first_level(&self, app: &mut App) -> Result<(), InputError> {
        let mut campaign =
            Campaign::new(Seed(self.seed), self.biome.value.clone(), self.later_biomes());
        campaign.has_enemies = self.has_enemies;
        let biome = &self.biome.document;
        let level = campaign.first_level().map_err(|error| InputError::new(&biome.name, error))?;
        framelab_mobs::enter_level(app.insert_resource(campaign).world_mut(), level)
            .map_err(|unknown| biome.error_at_name(&unknown))
    }

    /// A built-in biome leads on through the others. A user's biome leads to more levels of itself.
    fn later_biomes(&self) -> impl Iterator<Item = Biome> + use<> {
        let mut tour = Catalogue::Biomes.references();
        match tour.iter().position(|biome| *biome == self.biome.from) {
            Some(first) => tour.rotate_left(first),
            None => tour.clear(),
        }
        let read = |it: Reference| it.open().and_then(|it| it.parse());
        tour.into_iter().skip(1).map(move |it| read(it).expect("the built-in biomes are valid"))
    }
}

/// With no mod at all, the real loader still hooks `Boot.update`, to raise its frame event.
fn load_bare_loader(app: &mut App, loader: ModId) {
    let world = app.world_mut();
    world.hook::<BootUpdate>(loader, |world, original, ()| {
        original.call(world, ());
        Ok(())
    });
}
