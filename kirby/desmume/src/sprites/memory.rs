//! The memory that one 2D engine draws its sprites from.

const PAGE_BYTES: usize = 16 << 10;
/// The pages in all nine banks of video memory.
const PAGES: usize = 41;
/// The pages in an engine's address space for sprites, mirrors included.
const MAPPED_PAGES: usize = 128;

/// Two bytes, the low one first. The emulator does not align all its memories.
pub(crate) type Half = [u8; 2];

/// Laid out as in `shim/memory.cpp`.
#[repr(C)]
pub(crate) struct SpriteMemory<'a> {
    /// OAM: three attributes for each sprite, and then a quarter of some affine matrix.
    pub(crate) objects: &'a [[Half; 4]; 128],
    pub(crate) palette: &'a [Half; 256],
    pub(crate) extended_palettes: &'a [Half; 16 * 256],
    /// Which of `pages` the game has mapped at each place. [`PAGES`] means that none is.
    pub(crate) page_table: &'a [u8; MAPPED_PAGES],
    pub(crate) pages: &'a [[u8; PAGE_BYTES]; PAGES],
    /// The DISPCNT register.
    pub(crate) display_control: u32,
}

impl<'a> SpriteMemory<'a> {
    /// The bytes at `offset` in sprite memory, if they are in one page that is mapped.
    pub(super) fn bytes(&self, offset: usize, length: usize) -> Option<&'a [u8]> {
        let page = self.page_table[offset / PAGE_BYTES % MAPPED_PAGES];
        self.pages.get(usize::from(page))?[offset % PAGE_BYTES..].get(..length)
    }
}

/// The `count` bits of a register or an attribute from bit `first` up.
pub(super) fn bits(value: impl Into<u32>, first: u32, count: u32) -> usize {
    (value.into() >> first & ((1 << count) - 1)) as usize
}

/// Whether one bit is set.
pub(super) fn bit(value: impl Into<u32>, index: u32) -> bool {
    bits(value, index, 1) == 1
}
