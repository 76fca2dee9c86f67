//! What passes through the pipes: messages in postcard's format, each after its length.
//!
//! Both ends are the same program, so the format has no version.

use std::io::{self, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{ConsoleError, CpuOptions, Framing};

/// Twice the console's RAM.
const LONGEST_MESSAGE: u32 = 8 << 20;

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    Name,
    Cpu(CpuOptions),
    Load,
    Step { keys: u16 },
    Read { address: u32, length: usize },
    Write { address: u32, bytes: Vec<u8> },
    Picture(Framing),
}

pub(super) type Reply = Result<Vec<u8>, ConsoleError>;

pub(super) fn send(message: &impl Serialize, to: &mut impl Write) -> io::Result<()> {
    let mut bytes = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = bytes.len() as u32 - 4;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    to.write_all(&bytes)
}

/// `None` once the other end has gone, or has sent something that is not a message.
pub(super) fn receive<T: DeserializeOwned>(from: &mut impl Read) -> Option<T> {
    let mut length = [0; 4];
    from.read_exact(&mut length).ok()?;
    let length = Some(u32::from_le_bytes(length)).filter(|&it| it <= LONGEST_MESSAGE)?;
    let mut bytes = vec![0; length as usize];
    from.read_exact(&mut bytes).ok()?;
    postcard::from_bytes(&bytes).ok()
}
