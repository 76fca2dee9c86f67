//! Playing a scenario in a window, which can pause it, step it and draw over it.

mod desktop;
mod event_queue;
mod frame_limiter;
mod live_editor;
mod player;
mod recording;
mod repl;
mod terminal;
#[cfg(test)]
mod tests;
mod window;

use std::cell::RefCell;
use std::rc::Rc;

pub use desktop::DesktopWindow;
use framelab_scenarios::{Change, Fixes, fixes_in_use};
use framelab_study::Run;
pub use live_editor::LiveEditor;
pub use player::Options;
use player::Player;
pub use recording::Recording;
pub use repl::{REPL_HELP, Repl};
pub use window::{Event, Window};

/// Plays `run` until it is over or the player quits. At least one frame always runs.
pub fn play(
    run: &mut Run,
    window: impl Window + 'static,
    options: Options,
    mut live_editor: LiveEditor,
) {
    let player = Rc::new(RefCell::new(Player::new(Box::new(window), options, run.scenario())));
    // Weak, so that the window closes when play ends, and not when the world does.
    let observer = Rc::downgrade(&player);
    run.observe(move |world, ended| {
        let Some(player) = observer.upgrade() else { return };
        let mut player = player.borrow_mut();
        player.note_phase(world, ended);
        player.wait_inside_frame(world);
    });

    loop {
        let switched = player.borrow_mut().take_fixes_to_switch();
        if switched != Fixes::default() {
            let fixes = fixes_in_use(run.world()) ^ switched;
            live_editor.apply(run, Change::ApplyFixes(fixes));
        }
        let keys = player.borrow_mut().begin_frame(run.world());
        run.set_keys(&keys);
        let frame = run.next_frame();
        let is_full = live_editor.recording.is_some_and(|file| !file.add_frame(run.world(), &keys));

        let mut player = player.borrow_mut();
        player.end_frame(run.world(), frame);
        let is_last = run.is_over() || is_full;
        if !is_last {
            player.show_frame(run.world());
        }
        loop {
            if let Some(message) = live_editor.poll(run, player.now()) {
                player.show_message(message);
            }
            if is_last || player.wait_briefly(run.world()) {
                break;
            }
        }
        if run.is_over() || is_full || player.has_quit() {
            break;
        }
    }
}
