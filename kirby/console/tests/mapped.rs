//! A game that keeps no mailbox, read through a map.

#![cfg(test)]

use framelab_console::*;
use framelab_guest::*;

const POINTER: u32 = 0x0200_0100;
const HERO: u32 = 0x0210_0000;
const CAMERA: u32 = 0x0200_0200;

/// Start makes a hero on the heap, and Select frees him. He has 16 units a pixel, and y grows up.
struct Game {
    ram: Vec<u8>,
    keys: Keys,
}

impl Console for Game {
    fn name(&self) -> &str {
        "game"
    }
    fn load(&mut self) -> Result<(), ConsoleError> {
        self.ram = vec![0; MAIN_RAM.len()];
        self.write_ram(CAMERA, bytemuck::bytes_of(&[-100_i16, -150]))
    }
    fn set_keys(&mut self, keys: Keys) {
        self.keys = keys;
    }
    fn step(&mut self) -> Result<(), ConsoleError> {
        let mut hero = [0_i16; 3];
        self.read_ram(HERO + 8, bytemuck::bytes_of_mut(&mut hero))?;
        match self.keys {
            Keys::START => self.write_ram(POINTER, &HERO.to_le_bytes())?,
            Keys::SELECT => self.write_ram(POINTER, &[0; 4])?,
            Keys::LEFT => hero = [hero[0] - 32, hero[1], 0b111],
            Keys::UP => hero = [hero[0], hero[1] + 16, 0b101],
            _ => {}
        }
        self.write_ram(HERO + 8, bytemuck::bytes_of(&hero))
    }
    fn read_ram(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), ConsoleError> {
        bytes.copy_from_slice(&self.ram[in_main_ram(address, bytes.len())?]);
        Ok(())
    }
    fn write_ram(&mut self, address: u32, bytes: &[u8]) -> Result<(), ConsoleError> {
        self.ram[in_main_ram(address, bytes.len())?].copy_from_slice(bytes);
        Ok(())
    }
    /// Writes the framing into the picture's first pixels, for the tests to read.
    fn read_picture(&mut self, at: &Framing, picture: &mut Picture) -> Result<(), ConsoleError> {
        picture[..2].copy_from_slice(&[at.feet.0 as u16, at.feet.1 as u16]);
        Ok(())
    }
}

fn mapped(boot: Keys) -> MappedGame {
    let kind = NumberType::I16;
    let field = |offset, per_pixel| Number { at: POINTER, offsets: vec![offset], kind, per_pixel };
    let plain = |at| Number { at, offsets: Vec::new(), kind, per_pixel: 1.0 };
    let map = RomMap {
        boot: vec![Press { keys: boot, frames: 1 }],
        x: field(8, 16.0),
        y: field(10, -16.0),
        facing: Some(FacingFlag { number: field(12, 1.0), mask: 0b10, left: 0b10 }),
        camera: Some(Camera { x: plain(CAMERA), y: plain(CAMERA + 2) }),
        feet: (0, 8),
        screen: Screen::Top,
        sprites: 0..=3,
        backdrop: 0,
        body: (16, 16),
    };
    MappedGame::new(Box::new(Game { ram: Vec::new(), keys: Keys::NONE }), map)
}

/// Holds each key for five steps. Gives his feet in the host, his facing and his feet on the screen.
fn after(keys: &[Keys]) -> (Vector, Facing, [u16; 2]) {
    let mut game = mapped(Keys::START);
    let mut input = boot_guest(&mut game).unwrap().input;
    let start = Vector::from_pixels(240, 240);
    input.placement.send(start);
    input.terrain =
        Terrain::around(start, |_, row| if row < 10 { Ground::Air } else { Ground::Solid });
    post_input(&mut game, &input).unwrap();
    for &key in keys {
        game.set_keys(key);
        (0..5).for_each(|_| game.step().unwrap());
    }
    let mut picture = [1; PICTURE_SIZE * PICTURE_SIZE];
    game.read_picture(&Framing::default(), &mut picture).unwrap();
    let output = read_mailbox(&mut game).unwrap().output;
    (output.position, output.facing(), [picture[0], picture[1]])
}

#[test]
fn the_hero_is_found_behind_a_pointer_and_followed_over_the_screen() {
    assert_eq!(after(&[Keys::LEFT]), (Vector::from_pixels(230, 240), Facing::Left, [90, 158]));
    assert_eq!(
        after(&[Keys::LEFT, Keys::UP]),
        (Vector::from_pixels(230, 235), Facing::Right, [90, 153])
    );
}

#[test]
fn while_the_game_has_no_hero_he_waits_unseen() {
    let waiting = after(&[Keys::SELECT, Keys::LEFT]);
    assert_eq!(waiting, (Vector::from_pixels(240, 240), Facing::Right, [0, 0]));
    assert_eq!(after(&[Keys::SELECT, Keys::LEFT, Keys::START]).0, waiting.0);
}

#[test]
fn boot_inputs_that_do_not_reach_play_are_an_error() {
    let error = boot_guest(&mut mapped(Keys::A)).unwrap_err();
    assert!(error.to_string().contains("a pointer in the map leads outside RAM"), "{error}");
}
