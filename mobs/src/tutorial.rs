//! Hints for a player who seems to need them.

use bevy_ecs::prelude::*;
use framelab_sim::{Hook, Nanos, ProcessTime, hook_point};

use crate::points::GetMovementSticks;
use crate::state::{Caption, Health, TheHero};

/// A player who has not touched the stick for this long is told how to move.
const IDLE_LIMIT: Nanos = Nanos::from_millis(4_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hint {
    Moving,
    Healing,
}

const HINTS: [(Hint, &str); 2] = [
    (Hint::Moving, "Arrows move, Space jumps, X strikes, E uses"),
    (Hint::Healing, "Press F to drink from the flask"),
];

/// Which hints the player has had.
#[derive(Resource, Debug, Default)]
pub struct Tutorial {
    given: [bool; HINTS.len()],
    idle: Nanos,
}

impl Tutorial {
    /// How many hints have been shown.
    pub fn hints_given(&self) -> usize {
        self.given.iter().filter(|&&given| given).count()
    }
}

pub(crate) fn count_idle_time(world: &mut World, mut sticks: Hook<GetMovementSticks>) {
    let is_idle = sticks.call(world, ()) == (0.0, 0.0);
    let dt = world.resource::<ProcessTime>().dt;
    let mut tutorial = world.resource_mut::<Tutorial>();
    tutorial.idle = if is_idle { tutorial.idle + dt } else { Nanos::ZERO };
}

pub(crate) fn offer_hints(world: &mut World, mut try_to_start: Hook<TutorialTryToStart>) {
    for (hint, text) in HINTS {
        if try_to_start.call(world, hint as u32) {
            world.resource_mut::<Caption>().show(text);
        }
    }
}

hook_point! {
    /// Starts a hint if it is due and has not been given: 0 is on moving and 1 on healing.
    TutorialTryToStart = "Tutorial.tryToStart", try_to_start(u32) -> bool,
    called by "Level.update, for each hint in each fixed step"
}

fn try_to_start(
    In(index): In<u32>,
    mut tutorial: ResMut<Tutorial>,
    hero: Res<TheHero>,
    healths: Query<&Health>,
) -> bool {
    let Some(&(hint, _)) = HINTS.get(index as usize) else { return false };
    let is_due = match hint {
        Hint::Moving => tutorial.idle >= IDLE_LIMIT,
        Hint::Healing => healths.get(hero.0).is_ok_and(|health| health.share() < 0.4),
    };
    is_due && !std::mem::replace(&mut tutorial.given[hint as usize], true)
}
