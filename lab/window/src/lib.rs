//! Playing a scenario in a window, which can pause it, step it and draw over it.
//!
//! To add a key, add a line to `controls::BINDINGS`; to add an overlay, one to `overlays::OVERLAYS`,
//! and its key to `controls::OVERLAY_KEYS`.

mod canvas;
mod controls;
mod desktop;
mod event_queue;
mod frame_limiter;
mod history;
mod keys;
mod live_editor;
mod overlays;
mod recording;
mod repl;
mod terminal;
#[cfg(test)]
mod tests;
mod viewer;
mod window;

use std::cell::RefCell;
use std::rc::Rc;

pub use desktop::DesktopWindow;
use framelab_scenarios::{Change, Fixes, fixes_in_use};
use framelab_sim::Phase;
use framelab_study::Run;
pub use live_editor::LiveEditor;
pub use recording::Recording;
pub use repl::{REPL_HELP, Repl};
pub use viewer::Options;
use viewer::Viewer;
pub use window::{Event, Window};

/// Plays `run` until it is over or the player quits. At least one frame always runs.
pub fn play(
    run: &mut Run,
    window: impl Window + 'static,
    options: Options,
    mut live_editor: LiveEditor,
) {
    let viewer = Rc::new(RefCell::new(Viewer::new(Box::new(window), options, run.scenario())));
    // Weak, so that the window closes when play ends, and not when the world does.
    let observer = Rc::downgrade(&viewer);
    run.observe(move |world, ended| {
        let Some(viewer) = observer.upgrade() else { return };
        let mut viewer = viewer.borrow_mut();
        viewer.note_phase(world, ended);
        viewer.wait_inside_frame(world);
    });

    loop {
        let switched = viewer.borrow_mut().take_fixes_to_switch();
        if switched != Fixes::default() {
            let fixes = fixes_in_use(run.world()) ^ switched;
            live_editor.apply(run, Change::ApplyFixes(fixes));
        }
        let keys = viewer.borrow_mut().begin_frame(run.world());
        run.set_keys(&keys);
        let frame = run.next_frame();
        let is_full = live_editor.recording.is_some_and(|file| !file.add_frame(run.world(), &keys));

        let mut viewer = viewer.borrow_mut();
        viewer.note_phase(run.world(), Phase::Present);
        viewer.end_frame(run.world(), frame);
        let is_last = run.is_over() || is_full;
        if !is_last {
            viewer.show_frame(run.world());
        }
        loop {
            if let Some(message) = live_editor.poll(run, viewer.now()) {
                viewer.show_message(message);
            }
            if is_last || viewer.wait_briefly(run.world()) {
                break;
            }
        }
        if run.is_over() || is_full || viewer.has_quit() {
            break;
        }
    }
}
