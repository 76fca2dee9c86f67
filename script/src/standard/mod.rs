//! The parts of Lua's standard library that would reach outside the state, made harmless.
//!
//! A state gets them only when its code names them. The collector's work grows with all that is in the
//! heap, so otherwise they would raise the bill of every mod.

mod clock;

use std::cell::{Cell, RefCell};
use std::ffi::c_int;

use framelab_sim::Notices;

pub(crate) use clock::Clock;

use crate::Collector;
use crate::actors::post;
use crate::outline::{Names, Tokens, required_at};
use crate::vm::{Error, Item, NativeFunction, Stack, Value};

pub(crate) const LIBRARIES: [&str; 3] = ["os", "io", "debug"];
const FILE_FUNCTIONS: [&str; 2] = ["dofile", "loadfile"];
const PACKAGE_FIELDS: [&str; 4] = ["cpath", "loadlib", "searchers", "searchpath"];
/// The options of `collectgarbage` that prelude.lua does not pass on to a paced collector as they are.
const COLLECTOR_OPTIONS: [&str; 7] =
    ["stop", "restart", "isrunning", "incremental", "generational", "setpause", "setstepmul"];
/// The globals of this folder's files, each under its last name.
const BUILT_INS: &str = "collectgarbage error getmetatable ipairs next rawget rawset select setmetatable tostring type \
    coroutine.running math.floor math.tointeger string.gsub string.sub table.concat table.pack";

/// What a state has been given.
#[derive(Default)]
pub(crate) struct Standard {
    built_ins: RefCell<Vec<(&'static str, NativeFunction)>>,
    has_libraries: Cell<bool>,
    names_collector: Cell<bool>,
    has_collector_options: Cell<bool>,
}

/// Call this before any of a mod's code runs, since that may replace them.
pub(crate) fn note_built_ins(stack: Stack) -> Result<(), Error> {
    for path in BUILT_INS.split_whitespace().map(|it| Vec::from_iter(it.split('.'))) {
        stack.push_global(&path)?;
        if let Item::Native(function) = stack.item(-1) {
            stack.script.standard.built_ins.borrow_mut().push((path[path.len() - 1], function));
        }
        stack.pop(1);
    }
    Ok(())
}

/// Gives a mod's main state what `code` names.
pub(crate) fn provide_for(stack: Stack, code: &str) -> Result<(), Error> {
    let (Standard { names_collector, has_collector_options, .. }, tokens) =
        (&stack.script.standard, Tokens::of(code));
    if names_a_library(&tokens) {
        provide_libraries(stack)?;
    }
    names_collector
        .update(|it| it || tokens.all().any(|at| tokens.name(at) == Some("collectgarbage")));
    let mut strings = tokens.all().filter_map(|at| tokens.string(at));
    if stack.script.options.collector == Collector::Paced
        && names_collector.get()
        && strings.any(|it| COLLECTOR_OPTIONS.contains(&it))
        && !has_collector_options.replace(true)
    {
        run(stack, include_str!("collector.lua"), 0)?;
    }
    Ok(())
}

/// The Lua to put in front of a mind's `code`, which makes the libraries its locals if it names them.
pub(crate) fn for_mind(stack: Stack, code: &str) -> Result<&'static str, String> {
    // The main state compiles a mind only to check it.
    if stack.script.context.borrow().is_none() || !names_a_library(&Tokens::of(code)) {
        return Ok("");
    }
    provide_libraries(stack).map_err(|_| stack.string_at(-1).unwrap_or_default())?;
    Ok("local os, io, debug = os, io, debug ")
}

/// Pushes a function that does what the built-in `print` does.
pub(crate) fn push_print(stack: Stack) -> Result<(), Error> {
    run(stack, include_str!("print.lua"), 1)
}

fn provide_libraries(stack: Stack) -> Result<(), Error> {
    let has_them = stack.script.standard.has_libraries.replace(true);
    if has_them { Ok(()) } else { run(stack, include_str!("libraries.lua"), 0) }
}

fn names_a_library(tokens: &Tokens) -> bool {
    let Names { locals, assigned, .. } = Names::of(tokens);
    let is_global = |name: &str| LIBRARIES.contains(&name) || FILE_FUNCTIONS.contains(&name);
    let has = |names: [&str; 2]| {
        tokens.all().any(|at| tokens.name(at).is_some_and(|it| names.contains(&it)))
    };
    let (looks_names_up, loads_text) =
        (has(["_G", "_ENV"]) || has(["loaded", "rawget"]), has(["load", "loadstring"]));
    tokens.all().any(|at| match (tokens.path(at).as_deref(), tokens.string(at)) {
        (Some(["package", field]), _) => PACKAGE_FIELDS.contains(field),
        (Some(["_G" | "_ENV", name, ..] | ["package", "loaded", name, ..] | [name, _, ..]), _) => {
            is_global(name)
        }
        (Some(["require"]), _) => {
            required_at(tokens, at).is_some_and(|it| is_global(it) || it == "_G" || it == "package")
        }
        // A mod may have a variable of its own that is called `debug`.
        (Some([name]), _) => {
            is_global(name)
                && (is_passed_on(tokens, at)
                    || !locals.contains_key(name) && !assigned.contains(name))
        }
        (_, Some(text)) => {
            looks_names_up && is_global(text) || loads_text && names_a_library(&Tokens::of(text))
        }
        _ => false,
    })
}

/// Whether `at` is the end of `name = name`.
fn is_passed_on(tokens: &Tokens, at: usize) -> bool {
    tokens.mark_before(at) == "=" && tokens.name(at.wrapping_sub(2)) == tokens.name(at)
}

/// Runs one of this folder's files, with its own globals, the mod's, `host`, and Lua's `os` and `debug`.
fn run(stack: Stack, code: &str, results: c_int) -> Result<(), Error> {
    stack.script.vm.memory().aside(|| {
        if !stack.compile(code, c"=prelude") {
            return Err(Error::OnTop);
        }
        stack.push_table()?;
        for (name, function) in stack.script.standard.built_ins.borrow().iter() {
            stack.push_text(name)?;
            function.push(stack);
            stack.set_field(-3)?;
        }
        stack.push_globals();
        stack.push_table()?;
        stack.set_native("clock", clock::read)?;
        stack.set_native("write", write)?;
        stack.set_native("warn", warn)?;
        stack.set_native("set_stopped", set_stopped)?;
        if stack.script.context.borrow().is_some() {
            stack.set_native("post", post)?;
        }
        stack.push_unsafe_libraries()?;
        stack.call(5, results)
    })
}

/// `write(text)`.
fn write(stack: Stack) -> Result<c_int, Error> {
    stack.script.write(&stack.string_at(1).unwrap_or_default());
    Ok(0)
}

/// `warn(text)`. It does nothing in a finalizer, which cannot reach the game.
fn warn(stack: Stack) -> Result<c_int, Error> {
    let warning = stack.string_at(1).unwrap_or_default();
    _ = stack.with_world(|world| stack.script.warn(&mut world.resource_mut::<Notices>(), &warning));
    Ok(0)
}

/// `set_stopped(is_stopped)` stops or restarts a paced collector.
fn set_stopped(stack: Stack) -> Result<c_int, Error> {
    let mut pacer = stack.script.pacer.borrow_mut();
    pacer.is_stopped = stack.get(1) == Value::Bool(true);
    if !pacer.has_begun {
        stack.set_collecting(!pacer.is_stopped);
    }
    Ok(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mod_that_only_shares_a_word_with_a_library_does_not_get_it() {
        let names = |code| names_a_library(&Tokens::of(code));
        for code in [
            "os.time()",
            "local io = io",
            "assert(debug)",
            "require 'debug'",
            "pcall(require, 'os')",
            "_G.io.write()",
            "rawget(_G, 'os')",
            "load('return os.clock()')",
            "dofile 'x'",
            "package.cpath",
        ] {
            assert!(names(code), "{code}");
        }
        for code in [
            "-- os.time()",
            "log.debug('io')",
            "local debug = true; print(debug)",
            "debug = false",
            "t = { io = 1 }",
            "print('os.time')",
            "package.path = ''",
        ] {
            assert!(!names(code), "{code}");
        }
    }
}
