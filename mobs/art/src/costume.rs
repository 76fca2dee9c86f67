//! What an enemy looks like, as data.

use serde::Deserialize;

/// The description from which [`Art::paint_enemy`](crate::Art::paint_enemy) paints an enemy.
///
/// Colours are red, green and blue under full light; shadows and highlights are derived from them.
///
/// ```
/// use framelab_art::Costume;
///
/// let zombie = "(skin: (150, 196, 116), cloth: (150, 98, 128), trim: (112, 92, 88),
///     eyes: (255, 236, 120), build: (height: 48, girth: 0.95, hunch: 26), head: Bare, gear: Claws)";
/// let shield_bearer = "(skin: (176, 168, 150), cloth: (188, 62, 66), trim: (156, 168, 190),
///     eyes: (255, 150, 70), build: (height: 50, girth: 1.3, hunch: 6), head: Helm, gear: Shield)";
/// let grenadier = "(skin: (206, 190, 160), cloth: (214, 140, 62), trim: (110, 84, 96),
///     eyes: (150, 255, 200), build: (height: 44, girth: 1.35, hunch: 14), head: Beak, gear: Bombs)";
/// let archer = "(skin: (190, 196, 204), cloth: (132, 104, 204), trim: (124, 96, 80),
///     eyes: (255, 120, 140), build: (height: 50, girth: 0.85, hunch: 4), head: Hood, gear: Bow)";
///
/// for text in [zombie, shield_bearer, grenadier, archer] {
///     ron::from_str::<Costume>(text)?;
/// }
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
