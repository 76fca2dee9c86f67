use framelab_script::{Options, Source, load};

use crate::{Arena, failure_of, with_mod};

#[test]
fn every_kind_of_endless_work_is_stopped_at_its_line() {
    let spin = "function() while true do end end";
    for (code, cause) in [
        ("while true do end".to_owned(), "200 million instructions"),
        (format!("while true do pcall({spin}) end"), "200 million instructions"),
        (format!("while true do xpcall({spin}, {spin}) end"), "200 million instructions"),
        (format!("while true do coroutine.resume(coroutine.create({spin})) end"), "200 million instructions"),
        (format!("setmetatable({{}}, {{ __gc = {spin} }}); collectgarbage(); local _ = 1"), "200 million instructions"),
        ("string.find(('a'):rep(60), ('a-'):rep(30) .. 'b')".to_owned(), "was stopped"),
        ("table.move({}, 1, 1e15, 2)".to_owned(), "was stopped"),
        ("local function f() return 1 + f() end f()".to_owned(), "stack overflow"),
        ("local t = setmetatable({}, {}); getmetatable(t).__index = function() return t.x end; return t.x".to_owned(), "stack overflow"),
    ] {
        let failure = failure_of(&format!("function update()\n{code}\nend"));
        assert!(failure.starts_with("mod `my` failed in update: my.lua:2: ") && failure.contains(cause), "{code}: {failure}");
    }
}

#[test]
fn a_finalizer_that_the_pacer_runs_is_stopped_too() {
    let code = "function update() done = done or not not setmetatable({}, { __gc = function() while true do end end }) end";
    let mut arena = with_mod(code);
    arena.play(5.0);
    let failure = arena.resource::<framelab_sim::Notices>().failure().unwrap().to_string();
    assert!(
        failure.starts_with("mod `my` failed in a finalizer (__gc): it ran for over"),
        "{failure}"
    );
}

#[test]
fn a_memory_hog_is_stopped() {
    for hog in [
        "local all, s = {}, ('x'):rep(1e5); while true do all[#all + 1] = s .. #all end",
        "local s = 'x'; while true do s = s .. s end",
    ] {
        assert_eq!(failure_of(hog), "mod `my` failed in loading: it needs over 256 MB of memory");
    }
}

#[test]
fn nothing_reaches_outside() {
    let mut arena = with_mod("");
    assert_eq!(arena.lua("string.dump"), "nil");
    assert!(arena.lua("load('\\27Lua', 'chunk', 'b')").contains("attempt to load a binary chunk"));
    assert_eq!(
        arena.lua("load('return x', 'chunk', 'b', { x = 5 })(), load('return type(_G)')()"),
        "5\t\"table\""
    );
    assert_eq!(arena.lua("getmetatable(World.hero()), unpack { 1, 2 }"), "false\t1\t2");
}

#[cfg(unix)]
#[test]
fn require_stays_in_the_mods_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::create_dir_all(path("mod/lib")).unwrap();
    for file in ["secret.lua", "mod/my.lua", "mod/lib/own.lua"] {
        std::fs::write(path(file), "\u{feff}#!/usr/bin/env lua\r\nreturn 7").unwrap();
    }
    std::os::unix::fs::symlink(path("secret.lua"), path("mod/link.lua")).unwrap();
    let mut arena = Arena::hall();
    let source = Source::open(&path("mod/my.lua"), [].into()).unwrap();
    load(arena.app.world_mut(), &source, Options::default()).unwrap();

    assert_eq!(arena.lua("require 'lib.own', require 'lib/own'"), "7\t7");
    for name in ["../secret", "lib/../../secret", "link", path("secret").to_str().unwrap()] {
        assert!(arena.try_lua(&format!("require {name:?}")).is_err(), "{name}");
    }
    assert_eq!(Vec::from_iter(source.files().into_keys()), ["lib/own.lua", "my.lua"]);
}
