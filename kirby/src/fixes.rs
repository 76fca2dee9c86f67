//! The fixes, by name. `install.rs` turns a set of them into a build of the mod.

use std::fmt;
use std::ops::{BitOr, BitXor};
use std::str::FromStr;

use framelab_sim::UnknownName;

/// One change to the mod that lowers its cost and keeps its behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`Fix::about` says what each one does")]
pub enum Fix {
    SpriteHook,
    Detour,
    Keyboard,
    LateHooks,
    IdleHooks,
    Precompile,
}

impl Fix {
    /// Every fix: the four that the mod's author made first, and then two more.
    pub const ALL: [Self; 6] = [
        Self::SpriteHook,
        Self::Detour,
        Self::Keyboard,
        Self::LateHooks,
        Self::IdleHooks,
        Self::Precompile,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["sprite-hook", "detour", "keyboard", "late-hooks", "idle-hooks", "precompile"]
            [self as usize]
    }

    /// What it changes.
    pub fn about(self) -> &'static str {
        match self {
            Self::SpriteHook => "The outfit's atlas page is blank, so HSprite.draw needs no hook.",
            Self::Detour => "The mod lifts the detours when it takes its last hold handler off.",
            Self::Keyboard => {
                "A read of the controls takes the key table once, with no static calls."
            }
            Self::LateHooks => {
                "Two hurtbox hooks that never act are gone, and two share the mod's own handlers."
            }
            Self::IdleHooks => "The five rules are state that is set once, and not hooks.",
            Self::Precompile => {
                "The mod's hot paths are compiled when it loads, not in the guest's first frame."
            }
        }
    }
}

/// Any set of fixes. As text: their names with commas between, `four`, `all` or `none`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fixes(u8);

impl Fixes {
    /// The four fixes that the mod's author made first.
    pub const FOUR: Self = Self(0b1111);
    /// All six fixes.
    pub const ALL: Self = Self(0b11_1111);

    /// Whether `fix` is in the set.
    pub fn has(self, fix: Fix) -> bool {
        self.0 & Self::from(fix).0 != 0
    }

    /// The fixes in the set.
    pub fn iter(self) -> impl Iterator<Item = Fix> {
        Fix::ALL.into_iter().filter(move |&fix| self.has(fix))
    }

    /// The name of each fix and of each group of fixes, with the set that it stands for.
    pub fn names() -> impl Iterator<Item = (&'static str, Self)> {
        let groups = [("four", Self::FOUR), ("all", Self::ALL), ("none", Self::default())];
        Fix::ALL.into_iter().map(|fix| (fix.name(), fix.into())).chain(groups)
    }
}

impl From<Fix> for Fixes {
    fn from(fix: Fix) -> Self {
        Self(1 << fix as u8)
    }
}

impl BitOr for Fixes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitXor for Fixes {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl FromStr for Fixes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = text.split(',').map(str::trim).filter(|word| !word.is_empty());
        words.try_fold(Self::default(), |fixes, word| {
            Ok(fixes
                | UnknownName::choose("fix", word, Self::names()).map_err(|it| it.to_string())?)
        })
    }
}

impl fmt::Display for Fixes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::names().find(|(_, fixes)| fixes == self) {
            Some((name, _)) => f.write_str(name),
            None => f.write_str(&self.iter().map(Fix::name).collect::<Vec<_>>().join(",")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_set_reads_back_as_it_is_written() {
        for fixes in (0..=Fixes::ALL.0).map(Fixes) {
            assert_eq!(fixes.to_string().parse(), Ok(fixes));
        }
        assert_eq!("Late_Hooks, keyboard,detour,sprite-hook".parse(), Ok(Fixes::FOUR));
    }
}
