//! The cartridge's header. It has no logo, which only a real DS's firmware asks for.

const FILE_BYTES: u32 = 0x2_0000;
/// Offset in the file, entry, load address and size, as cartridge.ld lays them out. With the ARM9's
/// code at an offset from 0x4000 to 0x7FFF, melonDS would take it for encrypted and not boot.
const ARM9: [u32; 4] = [0x200, 0x0200_0000, 0x0200_0000, 0x1_FC00];
const ARM7: [u32; 4] = [0x1_FE00, 0x037F_8000, 0x037F_8000, 0x200];
const CHECKSUM_AT: usize = 0x15E;

// So that cargo links again when the layout changes.
const _: &str = include_str!("../cartridge.ld");

#[used]
#[unsafe(link_section = ".header")]
static HEADER: [u8; 0x200] = {
    let mut header = [0; 0x200];
    put(&mut header, 0, b"FRAMELAB PIP####00");
    put_words(&mut header, 0x20, &ARM9);
    put_words(&mut header, 0x30, &ARM7);
    put_words(&mut header, 0x80, &[FILE_BYTES, 0x200]);
    let checksum = crc16(header.split_at(CHECKSUM_AT).0);
    put(&mut header, CHECKSUM_AT, &checksum.to_le_bytes());
    header
};

const fn put(header: &mut [u8], at: usize, bytes: &[u8]) {
    header.split_at_mut(at).1.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
}

const fn put_words(header: &mut [u8], at: usize, words: &[u32]) {
    if let [first, rest @ ..] = words {
        put(header, at, &first.to_le_bytes());
        put_words(header, at + 4, rest);
    }
}

/// CRC-16, as Modbus defines it.
const fn crc16(bytes: &[u8]) -> u16 {
    let (mut crc, mut bit) = (0xFFFF, 0);
    while bit < bytes.len() * 8 {
        let is_odd = (crc ^ (bytes[bit / 8] >> (bit % 8)) as u16) & 1 == 1;
        crc = crc >> 1 ^ if is_odd { 0xA001 } else { 0 };
        bit += 1;
    }
    crc
}
