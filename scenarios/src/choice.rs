//! Settings that are one of a few names.

use framelab_script::{Bindings, Collector, OnError};
use framelab_sim::{Clock, Key, KeySource, UnknownName};

use crate::HeroChoice;

/// A setting with a fixed list of values.
pub trait Choice: Copy + PartialEq + 'static {
    /// What messages call the setting.
    const KIND: &'static str;
    /// Every value, with its name.
    const ALL: &'static [(&'static str, Self)];

    /// The value called `name`, in any letter case.
    fn named(name: &str) -> Result<Self, UnknownName> {
        UnknownName::choose(Self::KIND, name, Self::ALL.iter().copied())
    }

    /// This value's name.
    fn name(self) -> &'static str {
        Self::ALL.iter().find(|(_, value)| *value == self).map_or("", |(name, _)| name)
    }
}

impl Choice for HeroChoice {
    const KIND: &'static str = "hero";
    const ALL: &'static [(&'static str, Self)] = &[
        ("kirby", Self::Kirby),
        ("beheaded", Self::Beheaded),
        ("asleep", Self::Asleep),
        ("none", Self::None),
    ];
}

impl Choice for KeySource {
    const KIND: &'static str = "source of keys";
    const ALL: &'static [(&'static str, Self)] =
        &[("injected", Self::Injected), ("real", Self::Real)];
}

impl Choice for Clock {
    const KIND: &'static str = "clock";
    const ALL: &'static [(&'static str, Self)] = &[("model", Self::Model), ("wall", Self::Wall)];
}

impl Choice for Key {
    const KIND: &'static str = "key";
    const ALL: &'static [(&'static str, Self)] = Key::ALL;
}

impl Choice for bool {
    const KIND: &'static str = "setting";
    const ALL: &'static [(&'static str, Self)] =
        &[("on", true), ("off", false), ("true", true), ("false", false)];
}

impl Choice for Bindings {
    const KIND: &'static str = "kind of bindings";
    const ALL: &'static [(&'static str, Self)] = &[("light", Self::Light), ("boxed", Self::Boxed)];
}

impl Choice for Collector {
    const KIND: &'static str = "collector";
    const ALL: &'static [(&'static str, Self)] = &[("paced", Self::Paced), ("auto", Self::Auto)];
}

impl Choice for OnError {
    const KIND: &'static str = "action on a Lua error";
    const ALL: &'static [(&'static str, Self)] =
        &[("stop", Self::Stop), ("turn-off", Self::TurnOff)];
}
