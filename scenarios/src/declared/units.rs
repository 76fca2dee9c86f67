//! What a rate of calls is counted against.

use std::ops::{Index, IndexMut};

use framelab_sim::UnknownName;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Frame,
    Second,
    Step,
    Mob,
    AwakeMob,
    Sprite,
    Entity,
    AwakeEntity,
    /// One fixed step of one awake mob.
    MobStep,
    EntityStep,
}

impl Unit {
    /// Each with its name in a table, and how many of it a frame of `crowd` has at 60 frames a second.
    const TABLE: [(Self, &str, f64); 10] = [
        (Self::Frame, "frame", 1.0),
        (Self::Second, "second", 1.0 / 60.0),
        (Self::Step, "step", 0.5),
        (Self::Mob, "mob", 80.0),
        (Self::AwakeMob, "awake_mob", 30.0),
        (Self::Sprite, "sprite", 135.0),
        (Self::Entity, "entity", 160.0),
        (Self::AwakeEntity, "awake_entity", 33.0),
        (Self::MobStep, "mob_step", 15.0),
        (Self::EntityStep, "entity_step", 16.5),
    ];

    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        Self::TABLE.into_iter().map(|it| it.0)
    }

    pub(super) fn name(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    pub(super) fn named(word: &str) -> Result<Self, UnknownName> {
        let word = word.to_lowercase().replace(' ', "_").replace("fixed_", "");
        UnknownName::choose("unit", &word, Self::all().map(|it| (it.name(), it)))
    }

    #[cfg(feature = "dotnet")]
    pub(super) fn in_a_usual_frame(self) -> f64 {
        Self::TABLE[self as usize].2
    }
}

/// A number for each unit. The calls of a function's rates add up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rate<T = f64>([T; Unit::TABLE.len()]);

impl<T: Copy + Default> Rate<T> {
    pub(super) fn from_fn(of: impl FnMut(Unit) -> T) -> Self {
        Self(Unit::TABLE.map(|it| it.0).map(of))
    }

    pub(super) fn only(unit: Unit, value: T) -> Self {
        Self::from_fn(|it| if it == unit { value } else { T::default() })
    }
}

impl<T> Index<Unit> for Rate<T> {
    type Output = T;

    fn index(&self, unit: Unit) -> &T {
        &self.0[unit as usize]
    }
}

impl<T> IndexMut<Unit> for Rate<T> {
    fn index_mut(&mut self, unit: Unit) -> &mut T {
        &mut self.0[unit as usize]
    }
}
