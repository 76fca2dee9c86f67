//! What an enemy looks like, as data.

use serde::Deserialize;

/// The description from which [`Art::paint_enemy`](crate::Art::paint_enemy) paints an enemy.
///
/// Colours are red, green and blue under full light; shadows and highlights are derived from them.
///
/// ```
/// use framelab_art::Costume;
///
/// let knight = "(skin: (220, 180, 150), cloth: (40, 90, 160), trim: (170, 170, 180),
///     eyes: (255, 255, 255), head: Helm, gear: Shield)";
/// ron::from_str::<Costume>(knight)?;
/// # Ok::<(), ron::error::SpannedError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Costume {
    /// The face, the hands, and whatever else is bare.
    pub skin: (u8, u8, u8),
    /// The tunic and the hood.
    pub cloth: (u8, u8, u8),
    /// Trousers, belt and armour.
    pub trim: (u8, u8, u8),
    /// The glow of the eyes.
    pub eyes: (u8, u8, u8),
    /// The body's proportions.
    #[serde(default)]
    pub build: Build,
    /// What is on the shoulders.
    #[serde(default)]
    pub head: Head,
    /// What is in the hands. It decides how the enemy winds up and strikes.
    pub gear: Gear,
}

/// A body's proportions. A value outside its range is drawn as the nearest inside it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Build {
    /// The height when standing straight, in pixels: 32 to 96. The hero's is 48.
    pub height: f32,
    /// The thickness of trunk and limbs: 0.6 to 2. The hero's is 1.
    pub girth: f32,
    /// How far the back leans forward, in degrees: 0 to 45.
    pub hunch: f32,
}

impl Default for Build {
    fn default() -> Self {
        Self { height: 48.0, girth: 1.0, hunch: 0.0 }
    }
}

/// An enemy's head.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Head {
    /// A gaunt skull with a hanging jaw. Its wearer goes barefoot, in rags.
    #[default]
    Bare,
    /// A closed helm with a plume. Its wearer is armoured.
    Helm,
    /// A deep hood.
    Hood,
    /// A beaked mask under a wide hat.
    Beak,
}

/// What an enemy fights with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Gear {
    /// Long claws, raised and raked down.
    Claws,
    /// A tall shield, drawn back and rammed forward.
    Shield,
    /// Bombs, thrown overarm.
    Bombs,
    /// A bow, drawn and loosed.
    Bow,
}
