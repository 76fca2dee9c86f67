//! The guest game on a DS: one step a frame, through the mailbox in main RAM.
#![no_std]
#![no_main]

mod hardware;
mod header;

use core::arch::global_asm;

use framelab_guest::{Guest, MAILBOX_ADDRESS, Mailbox};

global_asm!(
    ".section .start_arm9, \"ax\"",
    ".global start_arm9",
    "start_arm9:",
    // System mode, with interrupts masked.
    "msr cpsr_c, #0xDF",
    // The stack grows down from the mailbox.
    "mov sp, #{stack}",
    "b {main}",

    // The second processor has no work, and only halts.
    ".section .start_arm7, \"ax\"",
    "0: swi 0x60000",
    "b 0b",
    stack = const MAILBOX_ADDRESS,
    main = sym main,
);

extern "C" fn main() -> ! {
    hardware::switch_on();
    let mut guest = Guest::new();
    // In place of a step, so that the host sees the mailbox before the first one.
    in_next_frame(|mailbox| *mailbox = Mailbox::ready());
    loop {
        in_next_frame(|mailbox| guest.step(hardware::held_keys(), mailbox));
        hardware::show(&guest.objects());
    }
}

fn in_next_frame(work: impl FnOnce(&mut Mailbox)) {
    hardware::wait_for_frame();
    // SAFETY: any bytes are a mailbox, nothing else is at that address, and the host writes to it
    // only between frames, when this reference is gone.
    work(unsafe { &mut *(MAILBOX_ADDRESS as *mut Mailbox) });
}

/// On a panic the mailbox's count of steps stops, and the host notices that.
#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {
        hardware::wait_for_frame();
    }
}
