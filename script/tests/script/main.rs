//! Lua mods in the host game.

#![cfg(test)]

mod actors;
mod api;
#[path = "../../../mobs/tests/game/arena.rs"]
mod arena;
mod collector;
mod errors;
mod hooks;
mod libraries;
mod limits;
mod release_1;
mod reload;
mod reload_undo;
mod vectors;

use std::path::Path;

use arena::Arena;
use framelab_script::{Options, Source, evaluate, load};
use framelab_sim::{Ledger, Notices, ScriptHeapTally};

impl Arena {
    /// Loads a mod whose first file is the first of `files`.
    fn add_mod(&mut self, files: &[(&str, &str)], options: Options) {
        let held = files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect();
        let source = Source::open(Path::new(files[0].0), held).unwrap();
        load(self.app.world_mut(), &source, options).unwrap();
    }

    fn try_lua(&mut self, code: &str) -> Result<String, String> {
        evaluate(self.app.world_mut(), None, code, Options::default())
    }

    #[track_caller]
    fn lua(&mut self, code: &str) -> String {
        self.try_lua(code).unwrap()
    }

    #[track_caller]
    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
        assert_eq!(self.resource::<Notices>().failure(), None);
    }

    fn heap(&self) -> ScriptHeapTally {
        let ledger = self.resource::<Ledger>();
        *ledger.mods().find_map(|(id, _)| ledger.script_heap(id)).unwrap()
    }
}

fn with_options(code: &str, options: Options) -> Arena {
    let mut arena = Arena::hall();
    arena.add_mod(&[("my.lua", code)], options);
    arena
}

fn with_mod(code: &str) -> Arena {
    with_options(code, Options::default())
}

/// The message with which `code` fails, within two seconds of the game.
#[track_caller]
fn failure_of(code: &str) -> String {
    let mut arena = with_mod(code);
    arena.play(2.0);
    arena
        .resource::<Notices>()
        .failure()
        .unwrap_or_else(|| panic!("no failure: {code}"))
        .to_string()
}
