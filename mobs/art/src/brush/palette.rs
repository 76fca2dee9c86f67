//! The materials that all pictures share.

use framelab_render_soft::Colour;

use super::Ramp;

/// Outlines and holes: a violet black.
pub(crate) const INK: Colour = Colour::rgb(18, 14, 30);

pub(crate) const STONE: Ramp = Ramp::of(134, 128, 134);
pub(crate) const IRON: Ramp = Ramp::of(98, 104, 124);
pub(crate) const STEEL: Ramp = Ramp::of(182, 198, 216);
pub(crate) const WOOD: Ramp = Ramp::of(158, 106, 66);
pub(crate) const LEATHER: Ramp = Ramp::of(128, 80, 60);
pub(crate) const CLAY: Ramp = Ramp::of(196, 116, 80);
pub(crate) const BONE: Ramp = Ramp::of(214, 202, 174);
pub(crate) const STRAW: Ramp = Ramp::of(190, 158, 84);
pub(crate) const MOSS: Ramp = Ramp::of(98, 146, 78);
pub(crate) const CRIMSON: Ramp = Ramp::of(184, 48, 62);
pub(crate) const TEAL: Ramp = Ramp::of(44, 186, 172);
pub(crate) const PLUM: Ramp = Ramp::of(124, 78, 150);
pub(crate) const OAK: Ramp = Ramp::from_hex([0x34202a, 0x50302e, 0x6c4434, 0x885a3c, 0xa87648]);
pub(crate) const BRASS: Ramp = Ramp::from_hex([0x4a302c, 0x7c5630, 0xac803c, 0xd4ac54, 0xf4dc90]);
pub(crate) const VERDIGRIS: Ramp =
    Ramp::from_hex([0x14242e, 0x22404a, 0x366062, 0x54887c, 0x8cbca0]);
/// Leaves in the shade. Their tones are close, so that many plants merge into one mass.
pub(crate) const LEAF: Ramp = Ramp::from_hex([0x183434, 0x22483c, 0x306244, 0x447e4c, 0x68a058]);
pub(crate) const GOLD: Ramp = Ramp::from_hex([0x6a3826, 0xb06c2a, 0xe4a838, 0xffd864, 0xfff8c8]);
pub(crate) const FIRE: Ramp = Ramp::from_hex([0xb02c30, 0xf0602a, 0xffa232, 0xffdc6a, 0xfffce0]);
pub(crate) const AZURE: Ramp = Ramp::from_hex([0x20348c, 0x2868d8, 0x40a8ff, 0x96e2ff, 0xf0ffff]);

/// What a flame adds to the ambient light.
pub(crate) const FIRELIGHT: Colour = Colour::rgb(208, 104, 4);
/// What magic adds to the ambient light.
pub(crate) const AZURE_LIGHT: Colour = Colour::rgb(40, 150, 230);
