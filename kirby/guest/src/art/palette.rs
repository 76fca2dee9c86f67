//! The colours, and the letter that stands for each in text art.

const INKS: [(u8, u32); 16] = [
    (b'.', 0x000000), // clear
    (b'#', 0x381820), // outline
    (b'd', 0xB04818), // peel, from dark to light
    (b's', 0xE07818),
    (b'a', 0xF8A828),
    (b'l', 0xF8D058),
    (b'c', 0xF8F0C0), // belly, and its shade
    (b'k', 0xE8C080),
    (b'w', 0xF8F8F8), // glints
    (b'G', 0x287038), // leaves, from dark to light
    (b'g', 0x50B040),
    (b'y', 0xA8E060),
    (b'T', 0x185868), // boots, from dark to light
    (b't', 0x209098),
    (b'u', 0x68D8C8),
    (b'r', 0xE85830), // cheeks and tongue
];

/// The sprite palette: 15-bit colours with red in the low bits. The first is never drawn.
pub static PALETTE: [u16; 16] = {
    let mut palette = [0; 16];
    let mut index = 0;
    while index < INKS.len() {
        let [_, red, green, blue] = INKS[index].1.to_be_bytes();
        palette[index] = (red as u16 >> 3) | (green as u16 >> 3) << 5 | (blue as u16 >> 3) << 10;
        index += 1;
    }
    palette
};

/// The palette index of a letter. An unknown letter fails the build.
pub(super) const fn ink(letter: u8) -> u8 {
    let mut index = 0;
    while INKS[index].0 != letter {
        index += 1;
    }
    index as u8
}
