//! Loading the mod into a game.

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_sim::{Ledger, ModFrame, as_mod};

use crate::controls::{self, Controls};
use crate::meters::Meters;
use crate::{Console, ConsoleError, Guest, core_system, hooks, picture};

/// Who the player is, and so how much of the mod is at work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HeroChoice {
    /// The guest: all of the mod.
    #[default]
    Kirby,
    /// The host's own hero. The mod's hooks and key reads are on, and there is no guest.
    Beheaded,
    /// The host's own hero, with only the hooks that are always on.
    Asleep,
}

/// Loads the mod. `console` is switched on only if the guest is the hero.
pub fn install(
    app: &mut App,
    hero: HeroChoice,
    console: Box<dyn Console>,
) -> Result<(), ConsoleError> {
    let world = app.init_resource::<Meters>().init_resource::<Controls>().world_mut();
    let owner = world.resource_mut::<Ledger>().register_mod("kirby");
    hooks::always_on::add(world, owner);
    if hero == HeroChoice::Asleep {
        return Ok(());
    }

    hooks::outfit::add(world, owner);
    hooks::rules::add(world, owner);
    hooks::hero_sync::add(world, owner);
    // Last, so that its handlers run around those of the hero sync.
    hooks::hurtbox::add(world, owner);
    if hero == HeroChoice::Kirby {
        world.insert_resource(Guest::boot(console)?);
        picture::put_up(world);
    }
    app.add_systems(ModFrame, move |world: &mut World| as_mod(world, owner, frame_event));
    Ok(())
}

fn frame_event(world: &mut World) {
    controls::read(world);
    core_system::run_due_steps(world);
}
