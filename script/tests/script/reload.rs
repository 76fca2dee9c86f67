use framelab_script::{Edit, OnError, Options, edit, loaded_mods, reload};
use framelab_sim::Ledger;

use crate::{Arena, with_mod, with_options};

impl Arena {
    pub(crate) fn save(&mut self, file: &str, text: &str) -> Result<(), String> {
        let change = Edit { name: Some("my".into()), file: Some(file.into()), text: text.into() };
        edit(self.app.world_mut(), &change).unwrap();
        reload(self.app.world_mut(), "my")
    }

    /// The tolls of the next frame.
    pub(crate) fn handler_calls(&mut self) -> u64 {
        self.frames(1);
        let ledger = self.resource::<Ledger>();
        ledger.in_frame(ledger.find_meter("loader.handler_call").unwrap())
    }
}

fn version(number: u32) -> String {
    format!(
        "Player = Player or {{}}
        Player.__index = Player
        function Player:version() return {number} end
        function init() inits = (inits or 0) + 1; player = setmetatable({{ frames = 0 }}, Player) end
        function update() player.frames = player.frames + 1 end
        Hook.add('ControllerAccess.getMovementSticks', function(orig) return orig() / 10 + {number} / 100, 0 end)"
    )
}

#[test]
fn ten_reloads_leave_one_handler_in_its_place_with_state_kept_and_new_methods() {
    let mut arena = with_mod(&version(0));
    // Loaded later, so it runs first and sees what the other returns.
    let outer = "Hook.add('ControllerAccess.getMovementSticks', function(orig) seen = orig(); return 0, 0 end)";
    arena.add_mod(&[("outer.lua", outer)], Options::default());
    let calls = arena.handler_calls();
    for number in 1..=10 {
        arena.save("my.lua", &version(number)).unwrap();
        arena.frames(1);
    }
    assert_eq!(arena.lua("('%.3f'):format(seen)"), "\"0.100\"");
    arena.frames(1);
    assert_eq!(arena.handler_calls(), calls);
    let ask = "inits, player.frames, player:version()";
    let state =
        framelab_script::evaluate(arena.app.world_mut(), Some("my"), ask, Options::default());
    assert_eq!(state.unwrap(), "1\t13\t10");
}

#[test]
fn a_file_that_fails_to_load_leaves_the_old_code_running() {
    let hook = |tag| format!("Hook.add('Level.update', function(orig) tag = '{tag}'; orig() end)");
    let mut arena = with_mod(&format!("Lib = {{ f = function() return 1 end }}; {}", hook("old")));
    let half = format!(
        "function Lib.f() return 2 end; function update() error() end; {0} {0}",
        hook("new")
    );
    for (rest, cause) in [
        ("\nend", "my.lua:2: "),
        ("\nerror('late')", "my.lua:2: late"),
        ("\nwhile true do end", "was stopped"),
    ] {
        let error = arena.save("my.lua", &(half.clone() + rest)).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert_eq!((arena.handler_calls(), arena.lua("tag, Lib.f()").as_str()), (1, "\"old\"\t1"));
    }
}

#[test]
fn required_files_run_again_first_and_only_once() {
    let hook = "Hook.add('Level.update', function(orig) orig() end)";
    let main = format!(
        "{hook} util = require 'lib.util'; require 'lib.util'; function init() require 'late' end"
    );
    let util = |value| format!("{hook} runs = (runs or 0) + 1; return {{ value = {value} }}");
    let mut arena = Arena::hall();
    arena.add_mod(
        &[("my.lua", &main), ("lib/util.lua", &util(1)), ("late/init.lua", hook)],
        Options::default(),
    );
    arena.save("lib/util.lua", &util(2)).unwrap();
    assert_eq!((arena.lua("runs, util.value").as_str(), arena.handler_calls()), ("2\t2", 3));

    arena.save("late/init.lua", "").unwrap();
    assert_eq!(arena.handler_calls(), 2);
}

#[test]
fn a_hook_added_in_init_is_left_alone() {
    let code = "function init() Hook.add('Level.update', function(orig) orig() end) end";
    let mut arena = with_mod(code);
    arena.save("my.lua", code).unwrap();
    assert_eq!(arena.handler_calls(), 1);
}

#[test]
fn a_reload_turns_a_failed_mod_on_again_and_finishes_its_start() {
    let code = |rest| {
        format!("Hook.add('Level.update', function(orig) orig() end) function init() {rest} end")
    };
    let mut arena = with_options(
        &code("error()"),
        Options { on_error: OnError::TurnOff, ..Options::default() },
    );
    assert!(arena.save("my.lua", "syntax error").is_err());
    assert_eq!((arena.handler_calls(), loaded_mods(arena.app.world())[0].1), (0, false));
    arena.save("my.lua", &code("began = true")).unwrap();
    assert_eq!((arena.handler_calls(), arena.lua("began").as_str()), (1, "true"));
}

const PASSES_ON: &str = "Hook.add('Level.update', function(orig) orig() end)";

#[test]
fn a_module_may_gain_a_dependency_and_one_that_is_required_no_more_loses_its_hooks() {
    let mut arena = Arena::hall();
    let files =
        [("my.lua", "a = require 'a'; require 'b'"), ("a.lua", PASSES_ON), ("b.lua", "return 1")];
    arena.add_mod(&files, Options::default());
    arena.save("a.lua", &format!("{PASSES_ON} return (require 'b')")).unwrap();
    arena.save("b.lua", "return 2").unwrap();
    assert_eq!((arena.lua("a").as_str(), arena.handler_calls()), ("2", 1));
    arena.save("my.lua", "").unwrap();
    assert_eq!(arena.handler_calls(), 0);
}

#[test]
fn mending_an_init_that_failed_does_not_double_its_hooks() {
    let options = Options { on_error: OnError::TurnOff, ..Options::default() };
    let mut arena = with_options(&format!("function init() {PASSES_ON} error() end"), options);
    for _ in 0..2 {
        arena.save("my.lua", &format!("function init() {PASSES_ON} end")).unwrap();
        assert_eq!(arena.handler_calls(), 1);
    }
}

#[test]
fn a_failed_reload_puts_back_a_hook_that_it_removed_and_a_method_in_a_namespace() {
    let code = |value, rest| {
        format!(
            "if id then Hook.remove(id) end id = {PASSES_ON}
            Game = Game or {{ Player = {{}} }} function Game.Player.f() return {value} end {rest}"
        )
    };
    let mut arena = with_mod(&code(1, ""));
    arena.save("my.lua", &code(2, "error()")).unwrap_err();
    assert_eq!((arena.lua("Game.Player.f()").as_str(), arena.handler_calls()), ("1", 1));
    arena.save("my.lua", &code(3, "")).unwrap();
    assert_eq!((arena.lua("Game.Player.f()").as_str(), arena.handler_calls()), ("3", 1));
}
