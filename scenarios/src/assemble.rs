//! From a scenario to a game that is ready for its first frame.

use bevy_app::App;
use framelab_kirby::Options;
use framelab_levelgen::Biome;
use framelab_mobs::Campaign;
use framelab_render_soft::{Painter, Screen};
use framelab_sim::{Keyboard, Ledger, Notices, Seed, Settings, new_app};

use crate::change::LuaOptions;
use crate::declared::DeclaredCalls;
use crate::{Catalogue, InputError, Scenario, StartError, limits, plan};

impl Scenario {
    /// The game, in its level and with the mod loaded. Each `update` is one frame.
    pub fn assemble(&self) -> Result<App, StartError> {
        let mut app = self.game_without_a_level()?;
        app.world_mut().resource_mut::<Keyboard>().source = self.keys;
        app.world_mut().resource_mut::<Screen>().painter =
            Painter::with_threads(self.paint_threads.count());

        self.enter_first_level(&mut app)?;
        let mut ledger = app.world_mut().resource_mut::<Ledger>();
        ledger.register_mod(framelab_kirby::NAME);
        let ids: Vec<_> = self.mods.iter().map(|it| ledger.register_mod(it.name())).collect();
        let tables = ids.into_iter().zip(&self.mods).filter_map(|(id, it)| Some((id, it.table()?)));
        let mut declared = DeclaredCalls::new(app.world_mut(), &tables.collect::<Vec<_>>())?;
        for what_if in &self.what_ifs {
            let refuse = |unknown| InputError::new(format!("what-if {what_if}"), unknown);
            what_if.make_true(app.world_mut(), &mut declared).map_err(refuse)?;
        }
        let awaits_arrival = self.plan.iter().any(plan::Step::is_arrival);
        let options = Options { hero: self.hero, fixes: self.fixes, awaits_arrival };
        self.open_console()
            .and_then(|console| framelab_kirby::install(&mut app, options, console))
            .map_err(|error| self.blame(error))?;
        if self.does_without_its_emulator() {
            let warning = "this build has no emulator, so the console `native` ran the guest";
            app.world_mut().resource_mut::<Notices>().warn(warning.to_owned());
        }
        app.insert_resource(LuaOptions(self.lua));
        self.mods.iter().try_for_each(|it| it.load(&mut app, self.lua))?;
        declared.install(&mut app);
        // A recording has every slip that was typed at the REPL.
        if !self.is_recording() {
            plan::check_mods(app.world(), &self.plan, &self.plan_document)?;
        }
        plan::install(&mut app, &self.plan, &self.plan_document)?;

        self.recording.iter().for_each(|recording| recording.install(&mut app));

        limits::install(&mut app, self.pace);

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
        // Like the original lab's, a run starts once its first level is there.
        ledger.forget_set_up();
        Ok(app)
    }

    /// Refuses a biome that names art or an enemy which the game lacks.
    pub fn check_biome(&self) -> Result<(), InputError> {
        self.game_without_a_level().map(drop)
    }

    fn game_without_a_level(&self) -> Result<App, InputError> {
        let mut app = new_app(Settings {
            seed: Seed(self.seed),
            jitter_seed: self.jitter_seed,
            profile: self.profile.value.clone(),
            loader: self.loader.value,
            clock: self.clock,
            pace: self.pace,
        });
        app.add_plugins(framelab_mobs::plugin);
        framelab_mobs::check_biome(app.world(), &self.biome.value)
            .map_err(|unknown| self.biome.document.error_at_name(&unknown))?;
        Ok(app)
    }

    fn enter_first_level(&self, app: &mut App) -> Result<(), InputError> {
        let mut campaign =
            Campaign::new(Seed(self.seed), self.biome.value.clone(), self.later_biomes()?);
        campaign.has_enemies = self.has_enemies;
        let biome = &self.biome.document;
        let level = campaign.first_level().map_err(|error| InputError::new(&biome.name, error))?;
        framelab_mobs::enter_level(app.insert_resource(campaign).world_mut(), level)
            .map_err(|unknown| biome.error_at_name(&unknown))
    }

    /// A built-in biome leads on through the others. A user's own leads to more of itself.
    fn later_biomes(&self) -> Result<Vec<Biome>, InputError> {
        let mut tour = Catalogue::Biomes.references();
        let Some(first) = tour.iter().position(|biome| *biome == self.biome.from) else {
            return Ok(Vec::new());
        };
        tour.rotate_left(first);
        tour[1..].iter().map(|biome| biome.open()?.parse()).collect()
    }
}
