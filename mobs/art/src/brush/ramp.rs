//! The five tones of a material.

use framelab_render_soft::Colour;

/// One material from its darkest tone to its brightest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    pub(crate) deep: Colour,
    pub(crate) shade: Colour,
    pub(crate) base: Colour,
    pub(crate) light: Colour,
    pub(crate) shine: Colour,
}

impl Ramp {
    /// Shadows lean to violet and highlights to yellow, which ties all materials to one light.
    pub(crate) const fn of(red: u8, green: u8, blue: u8) -> Self {
        let base = Colour::rgb(red, green, blue);
        Self {
            deep: mix(scale(base, 46), Colour::rgb(30, 20, 64), 32),
            shade: mix(scale(base, 74), Colour::rgb(52, 40, 104), 16),
            base,
            light: mix(scale(base, 116), Colour::rgb(255, 240, 190), 14),
            shine: mix(scale(base, 130), Colour::rgb(255, 250, 220), 42),
        }
    }

    /// A ramp of chosen tones, darkest first, each as `0xRRGGBB`.
    pub(crate) const fn from_hex(tones: [u32; 5]) -> Self {
        const OPAQUE: u32 = Colour::BLACK.0;
        Self {
            deep: Colour(OPAQUE | tones[0]),
            shade: Colour(OPAQUE | tones[1]),
            base: Colour(OPAQUE | tones[2]),
            light: Colour(OPAQUE | tones[3]),
            shine: Colour(OPAQUE | tones[4]),
        }
    }

    /// The same material one tone darker, for what is further away.
    pub(crate) const fn dimmed(self) -> Self {
        Self {
            deep: scale(self.deep, 80),
            shade: mix(self.deep, self.shade, 35),
            base: self.shade,
            light: self.base,
            shine: self.light,
        }
    }

    /// The same material one tone lighter, for what sticks out.
    pub(crate) const fn brightened(self) -> Self {
        Self {
            deep: self.deep,
            shade: mix(self.shade, self.base, 50),
            base: self.light,
            light: self.shine,
            shine: scale(self.shine, 112),
        }
    }

    /// The same material seen through `percent` of `haze`.
    pub(crate) const fn veiled(self, haze: Colour, percent: i32) -> Self {
        Self {
            deep: mix(self.deep, haze, percent),
            shade: mix(self.shade, haze, percent),
            base: mix(self.base, haze, percent),
            light: mix(self.light, haze, percent),
            shine: mix(self.shine, haze, percent),
        }
    }

    /// The tone at `index`: 0 or less is the darkest, 4 or more the brightest.
    pub(crate) const fn tone(&self, index: i32) -> Colour {
        match index {
            ..=0 => self.deep,
            1 => self.shade,
            2 => self.base,
            3 => self.light,
            4.. => self.shine,
        }
    }
}

/// The colour `percent` of the way from `from` to `to`.
#[inline]
pub(crate) const fn mix(from: Colour, to: Colour, percent: i32) -> Colour {
    const fn channel(from: u8, to: u8, percent: i32) -> u8 {
        ((from as i32 * (100 - percent) + to as i32 * percent) / 100) as u8
    }
    let (from, to) = (from.channels(), to.channels());
    Colour::from_channels([
        channel(from[0], to[0], percent),
        channel(from[1], to[1], percent),
        channel(from[2], to[2], percent),
        channel(from[3], to[3], percent),
    ])
}

/// An opaque colour at `percent` of its brightness.
const fn scale(colour: Colour, percent: u32) -> Colour {
    const fn channel(value: u8, percent: u32) -> u8 {
        let scaled = value as u32 * percent / 100;
        if scaled > 255 { 255 } else { scaled as u8 }
    }
    let [red, green, blue, _] = colour.channels();
    Colour::rgb(channel(red, percent), channel(green, percent), channel(blue, percent))
}
