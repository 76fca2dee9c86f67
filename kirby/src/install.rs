//! Loading the mod into a game, and choosing its build.

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_console::{Console, ConsoleError};
use framelab_sim::{Hooking, Ledger, ModId, as_mod, on_frame};

use crate::arrival::{self, Arrival};
use crate::compiling::{self, Compiled};
use crate::controls::{self, Controls};
use crate::hooks::holding::{self, Holding};
use crate::hooks::{always_on, hero_sync, hurtbox, outfit, rules};
use crate::meters::Meters;
use crate::{Fix, Fixes, Guest, core_system, picture, probes};

/// The mod's name in the bill.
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
}

/// How the mod starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Who the player is.
    pub hero: HeroChoice,
    /// Its build.
    pub fixes: Fixes,
    /// The guest is not there until [`begin_arrival`](crate::begin_arrival), and his code is
    /// cold. Otherwise he has been playing for a while.
    pub awaits_arrival: bool,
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
    let world = app.add_plugins((core_system::plugin, probes::plugin)).world_mut();
    world.insert_resource(Installed { owner, options });
    if options.hero == HeroChoice::Kirby {
        world.insert_resource(Guest::boot(console)?);
        picture::put_up(world);
        if options.awaits_arrival {
            world.init_resource::<Arrival>();
        } else {
            compiling::warm_up(world);
        }
    }
    refit(world, options.fixes);
    if options.hero != HeroChoice::Asleep {
        on_frame(world, owner, frame_event);
    }
    Ok(())
}

/// The fixes that the loaded mod has.
pub fn fixes_in_use(world: &World) -> Fixes {
    world.resource::<Installed>().options.fixes
}

/// Makes the loaded mod the build that has `fixes`. Call it outside any hook.
///
/// This is the one place that knows which fixes are on.
pub fn refit(world: &mut World, fixes: Fixes) {
    world.resource_mut::<Installed>().options.fixes = fixes;
    let Installed { owner, options } = *world.resource();
    world.unhook_all(owner);
    outfit::restore_page(world);
    rules::lift_state(world);

    always_on::add(world, owner);
    if options.hero == HeroChoice::Asleep {
        return;
    }
    let choose =
        |fix, fixed: fn(&mut World, ModId), unfixed| if fixes.has(fix) { fixed } else { unfixed };
    choose(Fix::SpriteHook, outfit::blank_page, outfit::hook_every_sprite)(world, owner);
    choose(Fix::IdleHooks, rules::set_state, rules::hook)(world, owner);
    choose(Fix::LateHooks, hurtbox::add_within_hero_sync, hero_sync_and_hurtbox)(world, owner);
    world.resource_mut::<Controls>().read_keys = if fixes.has(Fix::Keyboard) {
        controls::take_the_table
    } else {
        controls::ask_for_each_key
    };
    let take_off = if fixes.has(Fix::Detour) { holding::unhook_and_lift } else { holding::unhook };
    world.insert_resource(Holding::new(owner, take_off));
    if fixes.has(Fix::Precompile) {
        as_mod(world, owner, compiling::compile_hot_paths);
    }
}

fn hero_sync_and_hurtbox(world: &mut World, owner: ModId) {
    hero_sync::add(world, owner, |world, hero, work| work(world, hero));
    // Last, so that its handlers run around those of the hero sync.
    hurtbox::add_own_handlers(world, owner);
}

fn frame_event(world: &mut World) {
    controls::read(world);
    arrival::play(world);
    core_system::run_due_steps(world);
    holding::hook_or_unhook(world);
}
