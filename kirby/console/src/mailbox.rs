//! Talking to a game that keeps framelab's mailbox.

use std::ops::Range;

use framelab_guest::{INPUT_OFFSET, Input, LAYOUT_VERSION, MAGIC, MAILBOX_ADDRESS, Mailbox};

use crate::{Console, ConsoleError};

/// Two seconds. Our own ROM needs a few frames.
const MOST_BOOT_FRAMES: u32 = 120;

/// Switches the console on, and runs it until the guest is ready for its first step.
pub fn boot_guest(console: &mut dyn Console) -> Result<Mailbox, ConsoleError> {
    console.load()?;
    for _ in 0..MOST_BOOT_FRAMES {
        let mailbox = read_mailbox(console)?;
        match (mailbox.header.magic, mailbox.header.version) {
            (MAGIC, LAYOUT_VERSION) => return Ok(mailbox),
            (MAGIC, version) => {
                return Err(ConsoleError::NoAnswer(format!(
                    "its mailbox has layout {version}, and this framelab knows {LAYOUT_VERSION}"
                )));
            }
            _ => console.step()?,
        }
    }
    Err(ConsoleError::NoAnswer(format!(
        "after {MOST_BOOT_FRAMES} frames there is no mailbox at {MAILBOX_ADDRESS:#010x}. A game \
         that was not written for framelab needs a --rom-map"
    )))
}

/// The mailbox as it is now.
pub fn read_mailbox(console: &mut dyn Console) -> Result<Mailbox, ConsoleError> {
    let mut mailbox = Mailbox::default();
    console.read_ram(MAILBOX_ADDRESS, bytemuck::bytes_of_mut(&mut mailbox))?;
    Ok(mailbox)
}

/// Leaves `input` for the next step to read.
pub fn post_input(console: &mut dyn Console, input: &Input) -> Result<(), ConsoleError> {
    console.write_ram(MAILBOX_ADDRESS + INPUT_OFFSET, bytemuck::bytes_of(input))
}

/// Reads from a console whose only RAM is `mailbox`.
pub(crate) fn peek(mailbox: &Mailbox, address: u32, bytes: &mut [u8]) -> Result<(), ConsoleError> {
    bytes.copy_from_slice(&bytemuck::bytes_of(mailbox)[in_mailbox(address, bytes.len())?]);
    Ok(())
}

/// Writes to a console whose only RAM is `mailbox`.
pub(crate) fn poke(mailbox: &mut Mailbox, address: u32, bytes: &[u8]) -> Result<(), ConsoleError> {
    bytemuck::bytes_of_mut(mailbox)[in_mailbox(address, bytes.len())?].copy_from_slice(bytes);
    Ok(())
}

fn in_mailbox(address: u32, length: usize) -> Result<Range<usize>, ConsoleError> {
    let end = MAILBOX_ADDRESS + size_of::<Mailbox>() as u32;
    crate::console::within(MAILBOX_ADDRESS..end, address, length)
}
