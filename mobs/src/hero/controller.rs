//! The hero's controller: from keys to what the player wants.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use framelab_sim::{Hook, Key, KeySet, Keyboard, Process, hook_point};

use crate::points::HealFlaskIsEnabled;
use crate::state::{Abilities, Controller};

const LEFT: KeySet = KeySet::of(&[Key::Left, Key::A]);
const RIGHT: KeySet = KeySet::of(&[Key::Right, Key::D]);
const UP: KeySet = KeySet::of(&[Key::Up, Key::W]);
const DOWN: KeySet = KeySet::of(&[Key::Down, Key::S]);
const JUMP: KeySet = KeySet::of(&[Key::Space, Key::Z]);
const WEAPONS: [KeySet; 2] = [KeySet::of(&[Key::X, Key::J]), KeySet::of(&[Key::C, Key::L])];
const HEAL: KeySet = KeySet::of(&[Key::F]);
const USE: KeySet = KeySet::of(&[Key::E]);

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct UpdateController;

pub(crate) fn process() -> Process {
    Process::new("Controller").on_update(UpdateController)
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Controller>().add_systems(UpdateController, latch_presses);
}

fn latch_presses(
    world: &mut World,
    mut sticks: Hook<GetMovementSticks>,
    mut flask_is_enabled: Hook<HealFlaskIsEnabled>,
) {
    let holds_down = sticks.call(world, ()).1 > 0.0;
    let can_heal = flask_is_enabled.call(world, ());
    let pressed = world.resource::<Keyboard>().pressed();
    let intents = &mut world.resource_mut::<Controller>().intents;
    intents.jump |= pressed.intersects(JUMP) && !holds_down;
    intents.drop |= pressed.intersects(JUMP) && holds_down;
    intents.heal = (intents.heal || pressed.intersects(HEAL)) && can_heal;
    intents.interact |= pressed.intersects(USE);
    for (intent, keys) in intents.weapons.iter_mut().zip(WEAPONS) {
        *intent |= pressed.intersects(keys);
    }
}

hook_point! {
    /// The stick's x and y, each from -1 to 1. Down is positive.
    GetMovementSticks = "ControllerAccess.getMovementSticks", movement_sticks(()) -> (f32, f32),
    called by "the Game, Controller and Camera processes; Hero.preUpdate (facing, ladders), \
               Hero.postUpdate (pose, flame) and Hero.fixedUpdate"
}

fn movement_sticks(
    In(()): In<()>,
    keyboard: Res<Keyboard>,
    abilities: Res<Abilities>,
) -> (f32, f32) {
    let held = |keys| f32::from(abilities.stick && keyboard.down().intersects(keys));
    (held(RIGHT) - held(LEFT), held(DOWN) - held(UP))
}
