//! `os`, `io`, `debug` and `package`, as common libraries use them.

use framelab_script::{Options, Source, load};
use framelab_sim::Notices;

use crate::{Arena, failure_of, with_mod};

#[test]
fn the_clock_follows_the_run_and_the_mods_own_work() {
    let code = "function update()
        local began, loops = os.clock(), 0
        assert(began >= (Last or 0) and math.abs(began - Application.time()) < 1e-3)
        while os.clock() - began < 1e-4 do loops = loops + 1 end
        Cost.spend(500)
        Loops, Last, Took = loops, os.clock(), os.clock() - began
    end";
    let [first, second] = [(); 2].map(|()| {
        let mut arena = with_mod(code);
        arena.play(2.5);
        arena.frames(1);
        arena.lua("('%.4f'):format(Took), os.date('%F %T'), os.time() - os.time { year = 2000, month = 1, day = 1, hour = 0 }, Loops")
    });
    assert!(
        first == second && first.starts_with("\"0.0006\"\t\"2000-01-01 00:00:02\"\t2\t"),
        "{first}"
    );
}

#[test]
fn dates_are_in_utc_and_go_both_ways() {
    let mut arena = with_mod("");
    for (code, expected) in [
        ("os.time { year = 2024, month = 2, day = 29 }", "1709208000"),
        ("os.time { year = 1969, month = 12, day = 31, hour = 23, min = 59, sec = 58 }", "-2"),
        (
            "local t = { year = 2023, month = 14, day = 31 }; os.time(t); return t.year, t.month, t.day, t.wday",
            "2024\t3\t2\t7",
        ),
        (
            "os.date('%A %d %B %Y %H', 86400), os.date('!%H', 3600), os.date()",
            "\"Friday 02 January 1970 00\"\t\"01\"\t\"Sat Jan  1 00:00:00 2000\"",
        ),
        (
            "for t = -9e9, 9e9, 7654321 do assert(os.time(os.date('*t', t)) == t) end return os.difftime(5, 3)",
            "2.0",
        ),
        ("os.getenv('PATH'), os.setlocale(), os.setlocale('de_DE')", "nil\t\"C\"\tnil"),
    ] {
        assert_eq!(arena.lua(code), expected, "{code}");
    }
    assert!(
        arena.try_lua("os.time { year = 2000 }").unwrap_err().contains("field 'month' missing")
    );
}

#[test]
fn what_would_reach_outside_says_that_framelab_has_none() {
    for name in "os.execute os.exit os.remove os.rename os.tmpname io.popen io.lines io.read io.tmpfile io.output \
        io.stdin:read dofile loadfile package.loadlib debug.getregistry debug.debug debug.setlocal".split_whitespace()
    {
        let failure = failure_of(&format!("\n{name}('x')"));
        assert!(failure.contains(&format!("my.lua:2: framelab has no `{name}")), "{failure}");
    }
    let mut arena =
        with_mod("function init() File, Cause = io.open('Cargo.toml'); io.open('again', 'w') end");
    assert!(arena.lua("File, Cause").starts_with("nil\t\"Cargo.toml: framelab has no `io.open`"));
    assert_eq!(arena.resource::<Notices>().warnings().len(), 1);
}

#[test]
fn debug_sees_the_mods_own_code() {
    let mut arena = with_mod(
        "local secret = 1
        function get() return secret end
        function where() local here = 7; local info = debug.getinfo(1, 'Slf'); return info.short_src, info.currentline, info.func == where, debug.getlocal(1, 1) end
        function caller() return debug.getinfo(2, 'l') end
        function line() return caller().currentline end",
    );
    for (code, expected) in [
        ("local a, b, c = where(); return a, b, c, line()", "\"my.lua\"\t3\ttrue\t5"),
        ("local x = 7; local name, value = debug.getlocal(1, 1); return name, value", "\"x\"\t7"),
        (
            "debug.setupvalue(get, 1, 2), get(), debug.getupvalue(get, 1)",
            "\"secret\"\t2\t\"secret\"\t2",
        ),
        (
            "select(2, xpcall(error, debug.traceback, 'oh')):match('^oh\\nstack traceback:.*repl:1') ~= nil",
            "true",
        ),
        (
            "debug.getinfo(coroutine.create(get), 1), debug.getinfo(99), debug.gethook(), debug.sethook()",
            "nil\tnil\tnil",
        ),
        (
            "require 'debug' == debug, require '_G' == _G, io.type(io.stdout), io.type(1), io.output() == io.stdout",
            "true\ttrue\t\"file\"\tnil\ttrue",
        ),
    ] {
        assert_eq!(arena.lua(code), expected, "{code}");
    }
}

#[test]
fn debug_sees_nothing_of_framelabs_even_if_the_mod_has_replaced_built_in_functions() {
    let mut arena = with_mod("real_type = type; function type() return 'table' end");
    let code = "for _, f in ipairs { require, print, os.date, debug.getinfo, string.gmatch('', ''), coroutine.wrap(print) } do
            assert(not debug.getupvalue(f, 1) and not debug.setupvalue(f, 1, 0) and not pcall(debug.upvaluejoin, type, 1, f, 1))
        end
        local functions, level = 0, 0
        while debug.getinfo(level) do
            if debug.getinfo(level).func then functions = functions + 1 else assert(not debug.getlocal(level, 1)) end
            level = level + 1
        end
        return functions, level > 3, debug.getmetatable(World.hero()), (pcall(debug.setmetatable, World.hero(), {}))";
    assert_eq!(arena.lua(code), "1\ttrue\tfalse\tfalse");
}

#[test]
fn a_mind_has_the_clock_and_cannot_change_the_libraries() {
    let mind = "local debug = require 'debug'
        return { think = function(self)
            self.seen = os.date('%Y') .. tostring(os.clock() > 0) .. tostring(pcall(function() io.x = 1 end)) .. debug.traceback():sub(1, 5)
        end }";
    let code =
        "actor = World.spawn('zombie', Unit.position(World.hero())); Actor.add(actor, 'mind')";
    let mut arena = Arena::hall();
    arena.add_mod(&[("my.lua", code), ("mind.lua", mind)], Options::default());
    arena.play(0.2);
    assert_eq!(arena.lua("Actor.get(actor, 'seen')"), "\"2000truefalsestack\"");
}

#[test]
fn package_path_finds_modules_inside_the_mods_folder_and_a_reload_keeps_them() {
    let code = "package.path = '/usr/share/?.lua;../?.lua;./lib/?.lua;' .. package.path; Found = require 'pl.one'";
    let mut arena = Arena::hall();
    arena.add_mod(
        &[("my.lua", code), ("lib/pl/one.lua", "Runs = (Runs or 0) + 1; return 1")],
        Options::default(),
    );
    arena.save("my.lua", code).unwrap();
    assert_eq!(arena.lua("Found, Runs"), "1\t1");
    arena.save("lib/pl/one.lua", "return 2").unwrap();
    assert_eq!(arena.lua("Found"), "2");
}

#[test]
fn bytes_that_are_not_utf_8_stay_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.lua");
    std::fs::write(&path, b"-- d\xE9j\xE0 \x93\xFA\r\n--[[ \xFF ]] Old, Long, New = 'd\xE9j\xE0', [[\x80]], '\xC3\xA9'").unwrap();
    let source = Source::open(&path, [].into()).unwrap();
    // A saved run holds the text, and must give the same bytes again.
    for source in [Source::open("my.lua".as_ref(), source.files()).unwrap(), source] {
        let mut arena = Arena::hall();
        load(arena.app.world_mut(), &source, Options::default()).unwrap();
        assert_eq!(arena.lua("#Old, Long:byte(), #New, Old, New"), "4\t128\t2\t\"déjà\"\t\"é\"");
    }
}
