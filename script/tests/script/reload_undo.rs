//! A reload leaves what a fresh start would, plus the state.

use framelab_script::Options;

use crate::Arena;

fn with_files(files: &[(&str, &str)]) -> Arena {
    let mut arena = Arena::hall();
    arena.add_mod(files, Options::default());
    arena
}

/// Wraps the function at `path`, so that each call adds `tag` to the global `Log`.
fn wrap(path: &str, tag: &str) -> String {
    format!(
        " do local plain = {path}\n {path} = function(...) Log = (Log or '') .. '{tag}'; return plain(...) end end\n"
    )
}

impl Arena {
    /// What `code` adds to the global `Log`.
    #[track_caller]
    fn log_of(&mut self, code: &str) -> String {
        self.lua(&format!("Log = ''; {code}; return Log")).trim_matches('"').to_owned()
    }
}

const EVENTS: &str = "local events, lists, set, named, all, count = {}, {}, {}, {}, {}, 0
    function events.on(name, f) lists[name] = lists[name] or {}; table.insert(lists[name], f) end
    function events.watch(f) set[f] = true end
    function events.command(name, f) assert(not named[name], 'twice'); named[name] = { run = f } end
    function events.every(f) count = count + 1; all[count] = { left = 1, act = f }; return all[count] end
    function events.fire()
        for _, f in ipairs(lists.tick or {}) do f() end
        for f in pairs(set) do f() end
        for _, command in pairs(named) do command.run() end
        for index = 1, count do all[index].act() end
    end
    function events.say(text) return function() Log = Log .. text end end
    return events";

#[test]
fn a_wrapper_is_replaced_and_never_stacked() {
    let library = "local lib = {} function lib.f() end function Global() end return lib";
    for (path, call) in [
        ("Gui.text", "Gui.text(1, 1, 'x')"),
        ("Unit.id", "World.hero():id()"),
        ("string.upper", "('x'):upper()"),
        ("tonumber", "tonumber('1')"),
        ("require", "require 'math'"),
        ("os.time", "os.time()"),
        ("lib.f", "lib.f()"),
        ("Global", "Global()"),
    ] {
        let code = |tag| format!("lib = require 'lib'\n{}", wrap(path, tag));
        let mut arena = with_files(&[("my.lua", &code("a")), ("lib.lua", library)]);
        for tag in ["a", "a", "b"] {
            arena.save("my.lua", &code(tag)).unwrap();
            assert_eq!(arena.log_of(call), tag, "{path}");
        }
        arena.save("my.lua", &(code("c") + "error()")).unwrap_err();
        assert_eq!(arena.log_of(call), "b", "{path}");
        arena.save("my.lua", "lib = require 'lib'").unwrap();
        assert_eq!(arena.log_of(call), "", "{path}");
    }
}

#[test]
fn a_wrapper_of_any_other_form_is_not_stacked_either() {
    let note = "Log = Log .. 'x'";
    for (code, call) in [
        (
            format!(
                "local mt = getmetatable(''); local old = mt.__add; function mt.__add(...) {note} return old(...) end"
            ),
            "local _ = '1' + 1",
        ),
        (
            format!(
                "local old = Gui; Gui = setmetatable({{ size = function() {note} old.size() end }}, {{ __index = old }})"
            ),
            "Gui.size()",
        ),
        (
            format!(
                "local old = Gui.size; Gui.size = setmetatable({{}}, {{ __call = function() {note} old() end }})"
            ),
            "Gui.size()",
        ),
        (
            format!("local old = Gui.size; Gui.size = nil; function size() {note} old() end"),
            "size()",
        ),
        (
            format!("for name, old in pairs(Gui) do Gui[name] = function() {note} old() end end"),
            "Gui.size()",
        ),
        (format!("Old = Old or Gui.size\nfunction Gui.size() {note} Old() end"), "Gui.size()"),
    ] {
        let mut arena = with_files(&[("my.lua", &code)]);
        for _ in 0..2 {
            arena.save("my.lua", &code).unwrap();
            assert_eq!(arena.log_of(call), "x", "{code}");
        }
    }
}

#[test]
fn any_edits_to_files_that_wrap_one_function_leave_what_a_fresh_start_would() {
    let mut luck = 1_u64;
    let mut pick = |count: u64| {
        luck = luck.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (luck >> 33) % count
    };
    for path in ["math.abs", "update"] {
        let mut text = |file: usize| {
            let mut part = |place| {
                if pick(3) == 0 {
                    String::new()
                } else {
                    wrap(path, &format!("{file}{place}{} ", pick(9)))
                }
            };
            match file {
                0 => format!(
                    "function update() Log = Log .. 'own' end {} require 'a' {} require 'b' {}",
                    part("x"),
                    part("y"),
                    part("z")
                ),
                _ => part("x"),
            }
        };
        let mut files = [("my.lua", text(0)), ("a.lua", text(1)), ("b.lua", text(2))];
        let start = |files: &[(&str, String); 3]| {
            with_files(&files.each_ref().map(|(name, text)| (*name, &**text)))
        };
        let (mut arena, call) = (start(&files), format!("{path}(1)"));
        for file in [0, 1, 0, 2, 2, 1, 1, 0, 0, 2, 0, 1].repeat(2) {
            files[file].1 = text(file);
            arena.save(files[file].0, &files[file].1).unwrap();
            assert_eq!(arena.log_of(&call), start(&files).log_of(&call), "{files:#?}");
        }
    }
}

#[test]
fn a_wrapper_that_init_put_on_stays_outermost() {
    let code =
        |tag| format!("{} function init() {} end", wrap("math.abs", tag), wrap("math.abs", "i"));
    let mut arena = with_files(&[("my.lua", &code("a"))]);
    for tag in ["b", "c"] {
        arena.save("my.lua", &code(tag)).unwrap();
        assert_eq!(arena.log_of("assert(math.abs(-1) == 1)"), format!("i{tag}"));
    }
}

#[test]
fn a_deleted_function_is_gone_and_data_stays() {
    let mut arena = with_files(&[(
        "my.lua",
        "Game = Game or { Player = {}, score = 0 }; Steps = Steps or {}; Keys = Keys or {}
        function Game.Player:jump() end
        table.insert(Steps, function() end)
        Keys.fire = { act = function() end }
        function helper() end
        function update() Game.score = Game.score + 1 end",
    )]);
    arena.frames(3);
    arena
        .save("my.lua", "Game = Game or {}; Steps = Steps or {} -- function update() end")
        .unwrap();
    arena.frames(3);
    assert_eq!(
        arena.lua("Game.score, Game.Player.jump, #Steps, Keys.fire, helper, update"),
        "3\tnil\t0\tnil\tnil\tnil"
    );
}

#[test]
fn a_function_that_was_replaced_and_freed_comes_back() {
    let code = "lib = require 'lib'; function lib.f() return 2 end; function print() Log = 'x' end";
    let mut arena = with_files(&[
        ("my.lua", code),
        ("lib.lua", "Runs = (Runs or 0) + 1; return { f = function() return 1 end }"),
    ]);
    arena.save("my.lua", code).unwrap();
    assert_eq!(arena.lua("collectgarbage(), lib.f(), Runs"), "0\t2\t1");
    arena.save("my.lua", "lib = require 'lib'").unwrap();
    assert_eq!((arena.lua("lib.f()"), arena.log_of("print()")), ("1".into(), String::new()));
}

#[test]
fn old_instances_keep_their_methods_when_their_class_is_made_anew() {
    let class =
        "local Class = {} Class.__index = Class function Class.f() return 1 end return Class";
    let code = "local Class = require 'class'; function Class.g() return 2 end
        Global = {}; Global.__index = Global; function Global.h() return 3 end
        function init() a, b = setmetatable({}, Class), setmetatable({}, Global) end";
    let mut arena = with_files(&[("my.lua", code), ("class.lua", class)]);
    arena.save("class.lua", &format!("{class} -- edited")).unwrap();
    assert_eq!(arena.lua("a.f(), a.g(), b.h()"), "1\t2\t3");
}

#[test]
fn a_callback_that_the_top_level_gave_a_library_is_not_doubled_and_stops_when_deleted() {
    for register in ["on('tick', ", "watch(", "command('go', ", "every("] {
        for callback in ["function() Log = Log .. '$' end", "events.say('$')"] {
            let line = |tag| format!("events.{register}{})\n", callback.replace('$', tag));
            let code = |top: &str| {
                format!(
                    "events = require 'events'\n{top} function init()\n{} end",
                    line("i").replace("go", "other")
                )
            };
            let mut arena = with_files(&[("my.lua", &code(&line("a"))), ("events.lua", EVENTS)]);
            for (top, works, expected) in [
                (line("b"), true, "bi"),
                (line("c"), true, "ci"),
                (line("d") + "error()", false, "ci"),
                (String::new(), true, "i"),
            ] {
                assert_eq!(arena.save("my.lua", &code(&top)).is_ok(), works, "{top}");
                let mut log = arena.log_of("events.fire()").into_bytes();
                log.sort_unstable();
                assert_eq!(log, expected.as_bytes(), "{register}{callback}: {top}");
            }
        }
    }
}

#[test]
fn what_a_guard_did_is_state() {
    let say = "function() Log = Log .. 'x' end";
    for (code, call) in [
        (format!("if not Done then Done = true {} end", wrap("math.abs", "x")), "math.abs(1)"),
        (
            format!(
                "local function start() {} end\nif Done == nil then start() Done = true end",
                wrap("math.abs", "x")
            ),
            "math.abs(1)",
        ),
        (format!("if Done then return end Done = true\nupdate = {say}"), "update()"),
        (format!("Player = Player or {{ speak = {say} }}"), "Player.speak()"),
        (format!("Timer = Timer or events.every({say})"), "events.fire()"),
        (
            format!("local act = {say}\nif not Done then Done = true events.watch(act) end"),
            "events.fire()",
        ),
        ("Timer = Timer or events.every(events.say('x'))".to_owned(), "events.fire()"),
    ] {
        let code = format!("events = require 'events'\nlocal events = require 'events'\n{code}");
        let mut arena = with_files(&[("my.lua", &code), ("events.lua", EVENTS)]);
        for edit in ["", "-- edited\n", "\n\n"] {
            arena.save("my.lua", &format!("{edit}{code}")).unwrap();
            assert_eq!(arena.log_of(call), "x", "{code}");
        }
    }
}

const PASSES_ON: &str = "Hook.add('Level.update', function(orig) orig() end)";

#[test]
fn a_library_that_nobody_edited_keeps_its_state_and_its_hooks() {
    let library = format!(
        "local lib, count, is_hooked = {{ inner = require 'inner' }}, 0
        {PASSES_ON}
        function lib.count() count = count + 1; return count end
        function lib.use() if not is_hooked then is_hooked = true\n{PASSES_ON} end end
        return lib"
    );
    let code = format!(
        "lib = require 'lib'; lib.use()\nId = Id or {PASSES_ON}\nfunction init() require 'late' end"
    );
    let counted = format!("Runs = (Runs or 0) + 1; {PASSES_ON}");
    let mut arena = with_files(&[
        ("my.lua", &code),
        ("lib.lua", &library),
        ("inner.lua", &counted),
        ("late.lua", &counted),
    ]);
    for count in 1..=3 {
        arena.save("my.lua", &format!("{code} -- {count}")).unwrap();
        assert_eq!(
            (arena.lua("lib.count(), Runs"), arena.handler_calls()),
            (format!("{count}\t2"), 5)
        );
    }
    arena.save("lib.lua", &format!("{library} -- edited")).unwrap();
    assert_eq!((arena.lua("lib.count(), Runs").as_str(), arena.handler_calls()), ("1\t2", 5));
    // The guard's hook and the one of the module that `init` required are state.
    arena.save("my.lua", "").unwrap();
    assert_eq!(arena.handler_calls(), 2);
}

#[test]
fn a_module_runs_again_if_what_its_top_level_used_has_been_replaced() {
    let mut arena = with_files(&[
        (
            "my.lua",
            "Game = {}; SPEED = 1; require 'config'; require 'game'; require 'speed'; require 'user'",
        ),
        ("game.lua", "require 'game.jump'"),
        ("game/jump.lua", "function Game.jump() return 'up' end"),
        ("speed.lua", "Runs = (Runs or 0) + 1; Speed = SPEED"),
        ("config.lua", "return { size = 1 }"),
        ("user.lua", "Size = require('config').size"),
    ]);
    arena.save("config.lua", "return { size = 2 }").unwrap();
    assert_eq!(arena.lua("Game.jump(), Size, Runs"), "\"up\"\t2\t1");
    arena.save("my.lua", "SPEED = 5; require 'speed'").unwrap();
    assert_eq!(arena.lua("Speed, Runs, Game.jump"), "5\t2\tnil");
}
