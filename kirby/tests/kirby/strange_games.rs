use framelab_console::*;
use framelab_guest::{Keys, MAILBOX_ADDRESS, Mailbox, OUTPUT_OFFSET, Output, Picture};
use framelab_kirby::{GuestThread, Options, install};
use framelab_sim::Notices;

use crate::{Arena, dummy};

/// The native console, with its step replaced.
struct Strange(NativeConsole, fn(&mut NativeConsole));

impl Console for Strange {
    fn name(&self) -> &str {
        "strange"
    }
    fn load(&mut self) -> Result<(), ConsoleError> {
        self.0.load()
    }
    fn set_keys(&mut self, _: Keys) {}
    fn step(&mut self) -> Result<(), ConsoleError> {
        self.1(&mut self.0);
        Ok(())
    }
    fn read_ram(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), ConsoleError> {
        self.0.read_ram(address, bytes)
    }
    fn write_ram(&mut self, address: u32, bytes: &[u8]) -> Result<(), ConsoleError> {
        self.0.write_ram(address, bytes)
    }
    fn read_picture(&mut self, _: &Framing, _: &mut Picture) -> Result<(), ConsoleError> {
        Ok(())
    }
}

fn hall_with(thread: GuestThread, step: fn(&mut NativeConsole)) -> Arena {
    let mut arena = Arena::hall();
    let console = Strange(NativeConsole::default(), step);
    install(&mut arena.app, Options { thread, ..Options::default() }, Box::new(console)).unwrap();
    arena
}

#[test]
fn a_game_that_stops_answering_fails_the_run() {
    for (thread, frames) in [(GuestThread::Game, 1), (GuestThread::Own, 2)] {
        let mut arena = hall_with(thread, |_| {});
        (0..frames).for_each(|_| arena.app.update());
        assert_eq!(
            arena.resource::<Notices>().failure().unwrap().to_string(),
            "the console `strange` failed in a guest step: the game did not answer: its count of \
         steps stays at 0"
        );
    }
}

#[test]
fn a_game_that_answers_with_noise_cannot_crash_the_host() {
    let mut arena = hall_with(GuestThread::Game, |console| {
        console.step().unwrap();
        let Mailbox { header, .. } = read_mailbox(console).unwrap();
        let mut state = u64::from(header.steps);
        let noise = std::iter::repeat_with(|| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            [(state >> 56) as u8, 0, 0x7F, 0x80, 0xFF][(state >> 32) as usize % 5]
        });
        let noise: Vec<u8> = noise.take(size_of::<Output>()).collect();
        console.write_ram(MAILBOX_ADDRESS + OUTPUT_OFFSET, &noise).unwrap();
    });
    (8..16).for_each(|column| _ = dummy(&mut arena, column));
    arena.play(10.0);
    arena.app.world_mut().resource_mut::<framelab_render_soft::Screen>().picture();
    assert_eq!(arena.resource::<Notices>().failure(), None);
}
