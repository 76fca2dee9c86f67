use framelab_script::{OnError, Options, loaded_mods};
use framelab_sim::Notices;

use crate::{failure_of, with_options};

/// Each is the second line of a mod's `update`.
#[test]
fn each_mistake_is_an_error_with_its_file_its_line_and_its_cause() {
    for (line, cause) in [
        ("old = old or Vector3(1, 2); local _ = old + old", "`+`: its left side is a stale vector"),
        ("old = old or Vector3(1, 2); local _ = old.x", "keep one in a Vector3Box"),
        (
            "local v = Vector3(1, 2); Script.set_temp_count(0); Vector3(3, 4); v:length()",
            "stale vector",
        ),
        ("for _ = 1, 1e6 do Vector3(1, 2) end", "Script.set_temp_count"),
        ("Script.set_temp_count(5)", "it can only rewind"),
        (
            "local it = World.spawn('zombie', Vector3(9, 9)); World.destroy(it); it:life()",
            "Unit.life: argument 1, `unit`, is a dead unit",
        ),
        ("Unit.position(World.camera())", "must be a Unit, not a Camera"),
        (
            "Camera.set_position(World.camera(), 3)",
            "argument 2, `position`, must be a Vector3, not a number",
        ),
        ("Vector3('1', 2)", "Vector3: argument 1, `x`, must be a number, not a string"),
        (
            "local _ = Vector3(1, 2) * Vector3(1, 2)",
            "its right side must be a number, not a Vector3",
        ),
        ("local _ = World.hero().speed", "a Unit has no `speed`"),
        ("World.hero().x = 1", "no fields to set"),
        ("Unit.set_position(World.hero(), Vector3(0 / 0, 0))", "needs a finite vector"),
        ("Unit.target(World.hero())", "a unit of kind \"hero\" has no mind"),
        ("World.destroy(World.hero())", "cannot be destroyed"),
        ("Hook.add('HSprite.drwa', print)", "the nearest is `HSprite.draw`"),
        (
            "Hook.add('HSprite.draw', function(orig, it) orig(it) end)",
            "Is this called in every frame?",
        ),
        ("World.spawn('zombi', Vector3(9, 9))", "the nearest is `zombie`"),
        ("Keyboard.down('Spaec')", "the nearest is `Space`"),
        ("Cost.spend(-1)", "cannot be negative"),
        ("local it = Fx.label(Vector3(1, 2), 'hi'); it:stop(); it:stop()", "that effect has ended"),
        ("error({})", "it raised a table as an error"),
        ("error('plain', 0)", "plain"),
        ("error(setmetatable({}, { __tostring = function() return 'mine' end }))", "mine"),
        ("local _ = nil + 1", "attempt to perform arithmetic on a nil value"),
        ("require 'gone'", "the mod's folder has no gone.lua"),
    ] {
        let failure = failure_of(&format!("function update()\n{line}\nend"));
        assert!(failure.starts_with("mod `my` failed in update: my.lua:2: "), "{failure}");
        assert!(failure.contains(cause), "{failure}");
    }
}

#[test]
fn an_error_names_its_callers_and_what_the_mod_was_doing() {
    assert_eq!(
        failure_of("local function inner()\nerror('no')\nend\nfunction init()\ninner()\nend"),
        "mod `my` failed in init: my.lua:2: no\n  called from my.lua:5"
    );
    assert!(
        failure_of("Hook.add('Nope', print)")
            .starts_with("mod `my` failed in loading: my.lua:1: Hook.add:")
    );
}

#[test]
fn a_handler_that_misuses_its_original_is_told_how() {
    for (handler, cause) in [
        (
            "function(orig, it) orig(it) end",
            "my.lua:1: this handler's result 1 must be a boolean, not nil",
        ),
        (
            "function(orig) return orig() end",
            "my.lua:1: orig: Entity.canUpdate takes (Unit), and argument 1",
        ),
        (
            "function(orig, it) update = function() orig(it) end; return true end",
            "only by its own handler",
        ),
        ("function(orig, it) while true do orig(it) end end", "only 1000 times in a frame"),
    ] {
        let failure = failure_of(&format!("Hook.add('Entity.canUpdate', {handler})"));
        assert!(failure.contains(cause), "{failure}");
    }
}

#[test]
fn a_mod_that_may_be_turned_off_loses_its_hooks_and_the_game_goes_on() {
    let code =
        "Hook.add('Level.update', function(orig) orig(); assert(Application.frame() < 5) end)";
    let mut arena =
        with_options(code, Options { on_error: OnError::TurnOff, ..Options::default() });
    arena.frames(20);
    assert_eq!(loaded_mods(arena.app.world()), [("my".to_owned(), false)]);
    assert_eq!(arena.resource::<framelab_sim::Ledger>().last_frame().crossings, 0);
    assert!(arena.resource::<Notices>().warnings()[0].ends_with("It was turned off in frame 5."));
    // Once in each frame, also in the one in which the handler failed after calling it.
    assert_eq!(arena.calls("Hero.preUpdate"), 20);
}

#[test]
fn an_error_in_a_finalizer_is_a_warning_and_the_game_is_out_of_its_reach() {
    let mut arena = crate::with_mod(
        "function init() setmetatable({}, { __gc = function() World.hero() end }) end",
    );
    arena.frames(1);
    assert!(
        arena.resource::<Notices>().warnings()[0].contains("cannot be reached from a finalizer")
    );
}

#[test]
fn a_mod_whose_callbacks_can_never_run_is_told_so() {
    assert!(
        failure_of("update = 5").ends_with("the global `update` must be a function, not a number")
    );
    let mut arena = crate::with_mod("local function update() end");
    arena.frames(1);
    assert!(
        arena.resource::<Notices>().warnings()[0].contains("no global function `init` or `update`")
    );
}
