//! The guest, behaving as its ROM does on a DS.

use framelab_guest::{Guest, MAILBOX_ADDRESS, Mailbox, PALETTE, TILES, draw_picture};

use crate::host::Host;
use crate::video::Video;
use crate::{FAULTY_FRAME, PRINTED, Quirk};

const RAM_START: u32 = 0x0200_0000;
const RAM_WORDS: usize = 1 << 20;

pub(crate) struct Ds {
    quirk: Option<Quirk>,
    guest: Guest,
    /// Words, so that the mailbox is aligned.
    ram: Vec<u32>,
    video: Video,
    frames: u32,
}

impl Ds {
    /// `None` if the core will not load `rom`.
    pub(crate) fn new(host: Host, rom: &[u8]) -> Option<Self> {
        let quirk = Quirk::asked_by(rom);
        chatter(quirk);
        let refuses = match quirk {
            Some(Quirk::TriesNetwork) => std::net::UdpSocket::bind("127.0.0.1:0").is_ok(),
            quirk => quirk == Some(Quirk::RefusesGame),
        };
        if refuses || rom.len() != framelab_guest::ROM.len() {
            return None;
        }
        let video = Video::new(host, quirk)?;
        let mut ram = vec![0; RAM_WORDS];
        ram[RAM_WORDS - 1] = host.wants_recompiler().into();
        Some(Self { quirk, guest: Guest::new(), ram, video, frames: 0 })
    }

    pub(crate) fn run_frame(&mut self, host: Host) {
        self.frames += 1;
        chatter(self.quirk);
        let ram: &mut [u8] = bytemuck::cast_slice_mut(&mut self.ram);
        let mailbox = &mut ram[(MAILBOX_ADDRESS - RAM_START) as usize..][..size_of::<Mailbox>()];
        let mailbox = bytemuck::from_bytes_mut(mailbox);
        match (self.quirk, self.frames) {
            (_, 1) => *mailbox = Mailbox::ready(),
            (Some(Quirk::Aborts), FAULTY_FRAME) => std::process::abort(),
            (Some(Quirk::Hangs), FAULTY_FRAME) => loop {
                std::thread::park();
            },
            (Some(Quirk::ShutsDown), FAULTY_FRAME) => host.shut_down(),
            (Some(Quirk::Stalls), FAULTY_FRAME..) => {}
            _ => self.guest.step(host.keys(), mailbox),
        }
        let mut hero = [0; _];
        draw_picture(&self.guest.objects(), &TILES, &PALETTE, &mut hero);
        self.video.show(host, &hero);
    }

    /// Main RAM, if the host may see it.
    pub(crate) fn shown_ram(&mut self) -> Option<&mut [u32]> {
        match (self.quirk, self.frames) {
            (Some(Quirk::NoRam), _) | (Some(Quirk::LateRam), 0) => None,
            _ => Some(&mut self.ram),
        }
    }
}

fn chatter(quirk: Option<Quirk>) {
    if quirk == Some(Quirk::Prints) {
        println!("{PRINTED}");
        eprintln!("{PRINTED}");
    }
}
