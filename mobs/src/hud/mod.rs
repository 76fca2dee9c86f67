//! The HUD: life, items, counters, a clock, a minimap and captions.

mod bars;
mod caption;
mod minimap;
mod panel;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use framelab_sim::{Hook, Process, call_point, hook_point, run_schedule};

pub(crate) use bars::{draw_enemy_bars, draw_life};
pub(crate) use caption::draw_caption;
pub(crate) use minimap::draw_minimap;

use crate::points::{HasUnlockedItem, HealFlaskIsEnabled};
use crate::run_now;
use crate::state::{Caption, Item, UsableItems};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct UpdateHud;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Widgets;

pub(crate) fn process() -> Process {
    Process::new("HUD").on_post_update(UpdateHud)
}

pub(crate) fn plugin(app: &mut App) {
    let hook_calls = (update_slots, update_life_bar).chain();
    let widgets = (panel::show_readouts, minimap::explore, caption::count_down).chain();
    app.init_resource::<UsableItems>()
        .init_resource::<Caption>()
        .init_resource::<minimap::Explored>()
        .add_systems(UpdateHud, call_point::<HudPostUpdate>)
        .add_systems(Widgets, (hook_calls, widgets).chain());
    run_now(app.world_mut(), panel::spawn_sprites, ());
}

hook_point! {
    /// Brings every widget of the HUD up to date.
    HudPostUpdate = "HUD.postUpdate", post_update(()) -> (), called by "the HUD process"
}

fn post_update(In(()): In<()>, world: &mut World) {
    run_schedule(world, Widgets);
}

fn update_slots(
    world: &mut World,
    mut is_unlocked: Hook<HasUnlockedItem>,
    mut flask_is_enabled: Hook<HealFlaskIsEnabled>,
) {
    let has = [Item::Bow, Item::Bomb].map(|item| is_unlocked.call(world, item as u32));
    let flask_is_lit = flask_is_enabled.call(world, ());
    let mut usable = world.resource_mut::<UsableItems>();
    (usable.is_unlocked, usable.flask_is_lit) = (has, flask_is_lit);
}

fn update_life_bar(world: &mut World, mut flask_is_enabled: Hook<HealFlaskIsEnabled>) {
    world.resource_mut::<UsableItems>().previews_healing = flask_is_enabled.call(world, ());
}
