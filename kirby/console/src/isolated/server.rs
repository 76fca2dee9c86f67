//! The server's side: the process that holds the console.

use std::io;
use std::sync::mpsc;
use std::time::Duration;

use filedescriptor::{FileDescriptor, StdioDescriptor};
use framelab_guest::{Keys, PICTURE_SIZE};

use super::wire::{self, Reply, Request};
use crate::{Console, ConsoleError, CpuOptions, in_main_ram};

/// How long a console has for switching off, once its client has gone.
const GRACE: Duration = Duration::from_secs(2);

/// Opens a console, and serves it to an [`Isolated`](super::Isolated) until that disconnects.
///
/// It takes over the process's standard input and output.
pub fn serve(open: impl FnOnce() -> Result<Box<dyn Console>, ConsoleError>) -> io::Result<()> {
    // Whatever the emulator prints goes to stderr, and only replies to the real stdout.
    let mut replies = FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout)
        .map_err(io::Error::other)?;
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || {
        while wire::receive(&mut io::stdin()).is_some_and(|it| sender.send(it).is_ok()) {}
        drop(sender);
        // A console that hangs must not outlive a client that was killed.
        std::thread::sleep(GRACE);
        std::process::exit(1);
    });
    let mut console = open();
    requests.into_iter().try_for_each(|request| {
        let console = console.as_deref_mut().map_err(|error| error.clone());
        wire::send(&console.and_then(|console| answer(console, request)), &mut replies)
    })
}

fn answer(console: &mut dyn Console, request: Request) -> Reply {
    let mut bytes = Vec::new();
    match request {
        Request::Name => bytes.extend(console.name().bytes()),
        Request::Cpu(wanted) => {
            let CpuOptions { recompiler, double_clock } = console.set_cpu(wanted)?;
            bytes.extend([recompiler, double_clock].map(u8::from));
        }
        Request::Load => console.load()?,
        Request::Step { keys } => {
            console.set_keys(Keys::from_bits(keys));
            console.step()?;
        }
        Request::Read { address, length } => {
            bytes.resize(in_main_ram(address, length)?.len(), 0);
            console.read_ram(address, &mut bytes)?;
        }
        Request::Write { address, bytes } => console.write_ram(address, &bytes)?,
        Request::Picture(framing) => {
            let mut picture = [0; PICTURE_SIZE * PICTURE_SIZE];
            console.read_picture(&framing, &mut picture)?;
            bytes.extend_from_slice(bytemuck::cast_slice(&picture));
        }
    }
    Ok(bytes)
}
