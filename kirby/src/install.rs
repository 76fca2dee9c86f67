//! Loading the mod into a game, and choosing its handlers by its fixes.

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_console::{Console, ConsoleError};
use framelab_mobs::run_now;
use framelab_sim::{Hooking, Ledger, ModId, as_mod, on_frame};

use crate::arrival::Arrival;
use crate::compiling::Compiled;
use crate::controls::Controls;
use crate::hooks::holding::Holding;
use crate::hooks::{always_on, holding, hurtbox, outfit, rules};
use crate::meters::Meters;
use crate::{Fix, Fixes, Guest, arrival, compiling, controls, core_system, picture, probes};

/// The mod's name in reports.
pub const NAME: &str = "kirby";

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
    /// The host's own hero. The mod is not loaded, and neither are the original lab's probes.
    None,
}

/// The thread that runs the console.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GuestThread {
    /// The game's: each step runs inside the frame event.
    #[default]
    Game,
    /// Its own: a step runs beside the frame, and the host sees it when the next one is due.
    Own,
}

/// How the mod starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Who the player is.
    pub hero: HeroChoice,
    /// The fixes that it has.
    pub fixes: Fixes,
    /// The guest is not there until [`begin_arrival`](crate::begin_arrival), and his code is
    /// not compiled yet. Otherwise the run starts as if he had been playing for a while.
    pub awaits_arrival: bool,
    /// Where the console runs.
    pub thread: GuestThread,
}

#[derive(Resource, Clone, Copy)]
struct Installed {
    owner: ModId,
    options: Options,
}

/// Loads the mod. `console` is switched on only if the guest is the hero.
pub fn install(
    app: &mut App,
    options: Options,
    console: Box<dyn Console>,
) -> Result<(), ConsoleError> {
    app.init_resource::<Meters>().init_resource::<Controls>().init_resource::<Compiled>();
    let owner = app.world_mut().resource_mut::<Ledger>().register_mod(NAME);
    core_system::add(app, options.thread);
    let world = app.add_plugins(probes::plugin).world_mut();
    world.insert_resource(Installed { owner, options });
    if options.hero == HeroChoice::Kirby {
        let guest = Guest::boot(console, options.thread, world)?;
        world.insert_resource(guest);
        picture::spawn_sprites(world);
        if options.awaits_arrival {
            world.init_resource::<Arrival>();
        } else {
            run_now(world, compiling::warm_up, ());
        }
    }
    apply_fixes(world, options.fixes);
    if options.hero != HeroChoice::Asleep {
        on_frame(world, owner, frame_event);
    }
    Ok(())
}

/// The fixes that the loaded mod has.
pub fn fixes_in_use(world: &World) -> Fixes {
    world.get_resource::<Installed>().map_or_else(Fixes::default, |it| it.options.fixes)
}

/// Replaces the loaded mod's handlers, so that it has exactly `fixes`. Call it outside any hook.
///
/// This is the one place that knows which fixes are on.
pub fn apply_fixes(world: &mut World, fixes: Fixes) {
    let Some(mut installed) = world.get_resource_mut::<Installed>() else { return };
    installed.options.fixes = fixes;
    let Installed { owner, options } = *world.resource();
    world.unhook_all(owner);
    run_now(world, outfit::restore_page, ());
    run_now(world, rules::restore_abilities, ());

    always_on::add(world, owner);
    if options.hero == HeroChoice::Asleep {
        return;
    }
    if fixes.has(Fix::SpriteHook) {
        run_now(world, outfit::blank_page, ());
    } else {
        outfit::hook_every_sprite(world, owner);
    }
    if fixes.has(Fix::IdleHooks) {
        run_now(world, rules::disable_abilities, ());
    } else {
        rules::hook(world, owner);
    }
    if fixes.has(Fix::LateHooks) {
        hurtbox::add_within_hero_sync(world, owner);
    } else {
        hurtbox::add_around_hero_sync(world, owner);
    }
    world.resource_mut::<Controls>().read_keys = if fixes.has(Fix::Keyboard) {
        controls::read_key_table
    } else {
        controls::ask_for_each_key
    };
    let unhook = if fixes.has(Fix::Detour) { holding::unhook_and_lift } else { holding::unhook };
    world.insert_resource(Holding::new(owner, unhook));
    if fixes.has(Fix::Precompile) {
        as_mod(world, owner, |world| run_now(world, compiling::precompile, ()));
    }
}

fn frame_event(world: &mut World) {
    run_now(world, controls::read, ());
    if world.contains_resource::<Arrival>() {
        run_now(world, arrival::play, ());
    }
    core_system::run_due_steps(world);
    holding::hook_or_unhook(world);
}
