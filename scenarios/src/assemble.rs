//! From a scenario to a game that is ready for its first frame.

use bevy_app::App;
use framelab_kirby::{Console, NativeConsole};
use framelab_levelgen::generate;
use framelab_sim::{Keyboard, Ledger, Seed, Settings, new_app};

use crate::{Choice, ConsoleChoice, InputError, Scenario, plan};

impl Scenario {
    /// The game, in its level and with the mod loaded. Each `update` is one frame.
    pub fn assemble(&self) -> Result<App, InputError> {
        let mut app = new_app(Settings {
            seed: Seed(self.seed),
            jitter_seed: self.jitter_seed,
            profile: self.profile.value.clone(),
            loader: self.loader.value,
            clock: self.clock,
            pace: self.pace,
        });
        app.add_plugins(framelab_mobs::plugin);
        app.world_mut().resource_mut::<Keyboard>().source = self.keys;

        let biome = &self.biome.document;
        let level = generate(&self.biome.value, self.seed)
            .map_err(|error| InputError::new(&biome.name, error))?;
        framelab_mobs::enter_level(app.world_mut(), level)
            .map_err(|unknown| biome.error_at(&format!("\"{}\"", unknown.typed()), unknown))?;

        framelab_kirby::install(&mut app, self.hero, self.switch_on_console()).map_err(
            |error| InputError::new(format!("console `{}`", self.console.name()), error),
        )?;
        plan::install(&mut app, &self.plan, &self.plan_document)?;

        let mut ledger = app.world_mut().resource_mut::<Ledger>();
        let unpriced = ledger.unpriced_meters();
        if !unpriced.is_empty() {
            let cause = format!(
                "no price for {}; add them, or take them from a built-in profile with \
                 `based_on: \"software\"`",
                unpriced.join(", ")
            );
            return Err(InputError::new(&self.profile.document.name, cause));
        }
        // Like the original lab's, a run starts once its first level is there.
        ledger.forget_set_up();
        Ok(app)
    }

    fn switch_on_console(&self) -> Box<dyn Console> {
        match self.console {
            ConsoleChoice::Native => Box::new(NativeConsole::default()),
        }
    }
}
