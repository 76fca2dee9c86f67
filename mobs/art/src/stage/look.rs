//! The colours of each kind of level.

use framelab_render_soft::Colour;

use crate::brush::Ramp;
use crate::brush::palette::{MOSS, WOOD};

/// Everything in which one kind of level looks different from another.
#[derive(Debug)]
pub(crate) struct Look {
    pub(crate) name: &'static str,
    pub(super) ambient: Colour,
    pub(super) water: Colour,
    /// What the rock fades to, away from the air.
    pub(super) darkness: Colour,
    pub(super) rock: Ramp,
    /// The flagstones that are walked on. They are the brightest stone, so floors stand out.
    pub(super) paving: Ramp,
    pub(super) wall: Ramp,
    pub(super) growth: Ramp,
    pub(super) timber: Ramp,
    /// The distance, from its nearest silhouettes to its brightest haze.
    pub(super) mist: Ramp,
}

const LOOKS: [Look; 1] = [Look {
    name: "prison",
    ambient: Colour::rgb(116, 134, 182),
    water: Colour::rgba(48, 150, 160, 110),
    darkness: Colour::rgb(22, 18, 30),
    rock: Ramp::of(142, 126, 122),
    paving: Ramp::of(196, 186, 170),
    wall: Ramp::from_hex([0x383046, 0x504654, 0x645860, 0x786a6c, 0x96847c]),
    growth: MOSS,
    timber: WOOD,
    mist: Ramp::from_hex([0x263e58, 0x34667c, 0x54a0ac, 0x7cd4d0, 0xaef6e8]),
}];

pub(crate) const LOOK_NAMES: [&str; LOOKS.len()] = {
    let mut names = [""; LOOKS.len()];
    let mut index = 0;
    while index < names.len() {
        names[index] = LOOKS[index].name;
        index += 1;
    }
    names
};

pub(crate) fn look_named(name: &str) -> Option<&'static Look> {
    LOOKS.iter().find(|look| look.name == name)
}
