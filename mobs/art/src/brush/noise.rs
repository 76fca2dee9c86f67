//! Noise that depends on position alone, so the art needs no seed and never changes.

/// A number below `sides` that looks random, and is always the same for one `x`, `y` and `salt`.
pub(crate) fn roll(x: i32, y: i32, salt: u32, sides: i32) -> i32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1)
        ^ (y as u32).wrapping_mul(0x85eb_ca77)
        ^ salt.wrapping_add(1).wrapping_mul(0xc2b2_ae3d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (((bits >> 16) * sides as u32) >> 16) as i32
}

/// Smooth noise from 0 to 255, in patches about `size` wide. It repeats every `period` pixels,
/// which must be multiples of `size`.
pub(crate) fn patches(x: i32, y: i32, size: i32, period: (i32, i32), salt: u32) -> i32 {
    let corner = |across, down| {
        let (column, row) = (x / size + across, y / size + down);
        roll(column % (period.0 / size), row % (period.1 / size), salt, 256)
    };
    let (across, down) = (x % size, y % size);
    let along = |row| corner(0, row) * (size - across) + corner(1, row) * across;
    (along(0) * (size - down) + along(1) * down) / (size * size)
}
