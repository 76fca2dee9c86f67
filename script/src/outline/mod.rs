//! What a reload must know of a file and cannot see by running it: what its top level names, and
//! which of its code runs only once.
//!
//! `X = X or ...` and `if not X then X = ... end` are guards. A reload skips what is inside them, so
//! it must not undo that either.

mod tokens;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub(crate) use tokens::Tokens;

/// How long the work of a guard lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Guard {
    /// Its flag is a local, so it holds until its file runs again.
    Local,
    /// Its flag outlives a reload.
    State,
}

/// A global and the fields under it, such as `Game.Player`.
pub(crate) type Path = Vec<String>;

#[derive(Default)]
pub(crate) struct Outline {
    /// Each path that the top level names, with all its beginnings, and whether it calls that.
    pub(crate) paths: BTreeMap<Path, bool>,
    /// Each name that is given a value anywhere, as a variable or as a field.
    pub(crate) assigned: BTreeSet<String>,
    /// Each such name whose value the top level takes, without calling it.
    pub(crate) captured: BTreeSet<String>,
    /// The strings given to `require`, and whether the top level does so.
    pub(crate) requires: BTreeMap<String, bool>,
    /// The same for the modules that a guard of the top level uses.
    pub(crate) guarded_modules: BTreeSet<String>,
    /// The paths that the guards of the top level test or name.
    pub(crate) guarded_paths: BTreeSet<Path>,
    /// The first line of each `function T.f` and `T.f = function`.
    pub(crate) methods: BTreeSet<u32>,
    /// The first line of each function that is made inside a guard.
    guarded: BTreeMap<u32, Guard>,
    /// The first line and the name of each function that is made outside, and used inside.
    used_by_guards: BTreeMap<u32, String>,
}

impl Outline {
    pub(crate) fn of(tokens: &Tokens) -> Self {
        let (names, mut outline) = (Names::of(tokens), Self::default());
        let (mut function_ends, mut state_guards) = (0, Vec::new());
        for at in tokens.all() {
            let (is_top, is_function) = (at >= function_ends, tokens.mark(at) == "function");
            if is_top {
                outline.note_path(tokens, at + usize::from(is_function), &names);
                function_ends = if is_function { tokens.skip(at) } else { 0 };
            }
            let is_dot = |at| matches!(tokens.mark(at), "." | ":");
            if is_function
                && (is_dot(at + 2) || tokens.mark_before(at) == "=" && is_dot(at.wrapping_sub(3)))
            {
                outline.methods.insert(tokens.line(at));
            }
            if let Some(module) = required_at(tokens, at) {
                *outline.requires.entry(module.to_owned()).or_default() |= is_top;
            }
            for (flag, inside) in guards_at(tokens, at, &names) {
                let guard = names.guard_by(&flag);
                outline.note_functions(tokens, inside.clone(), guard);
                if is_top && guard == Guard::State {
                    let named = inside.clone().filter_map(|it| tokens.path(it));
                    outline.guarded_paths.extend(named.chain([flag]).map(|it| owned(&it)));
                    state_guards.push(inside);
                }
            }
        }
        outline.follow_names(tokens, state_guards, names.functions, &names.modules);
        outline.assigned = names.assigned.into_iter().map(str::to_owned).collect();
        outline
    }

    /// The guard of the function that begins in `line`. `is_stored_as` says whether it is being
    /// stored under a given name: a function's own definition is not the work of a guard that uses it.
    pub(crate) fn guard_of(&self, line: u32, is_stored_as: impl Fn(&str) -> bool) -> Option<Guard> {
        let is_used = self.used_by_guards.get(&line).is_some_and(|name| !is_stored_as(name));
        self.guarded.get(&line).copied().max(is_used.then_some(Guard::State))
    }

    fn note_path(&mut self, tokens: &Tokens, at: usize, names: &Names) {
        let Some(path) = tokens.path(at) else { return };
        let end = at + 2 * path.len() - 1;
        if !tokens.opens_arguments(end) && tokens.mark(end) != "=" {
            self.captured.insert(path[path.len() - 1].to_owned());
        }
        let is_field = matches!(tokens.mark_before(at), "{" | ",") && tokens.mark(at + 1) == "=";
        if is_field || names.locals.contains_key(path[0]) {
            return;
        }
        let is_call = tokens.opens_arguments(end) && tokens.mark_before(at) != "function";
        for length in 1..=path.len() {
            *self.paths.entry(owned(&path[..length])).or_default() |=
                is_call && length == path.len();
        }
    }

    fn note_functions(&mut self, tokens: &Tokens, inside: Range<usize>, guard: Guard) {
        for at in inside.filter(|&at| tokens.mark(at) == "function") {
            let known = self.guarded.entry(tokens.line(at)).or_insert(guard);
            *known = guard.max(*known);
        }
    }

    /// Extends the guards in `open` to the functions and the modules that they name.
    fn follow_names(
        &mut self,
        tokens: &Tokens,
        mut open: Vec<Range<usize>>,
        mut functions: BTreeMap<&str, Vec<usize>>,
        modules: &BTreeMap<&str, &str>,
    ) {
        while let Some(inside) = open.pop() {
            for (at, name) in inside.filter_map(|at| Some((at, tokens.name(at)?))) {
                let module = required_at(tokens, at).or(modules.get(name).copied());
                self.guarded_modules.extend(module.map(str::to_owned));
                let is_used = tokens.mark(at + 1) != "=";
                for start in is_used.then(|| functions.remove(name)).flatten().unwrap_or_default() {
                    self.used_by_guards.insert(tokens.line(start), name.to_owned());
                    self.note_functions(tokens, start + 1..tokens.skip(start), Guard::State);
                    open.push(start + 1..tokens.skip(start));
                }
            }
        }
    }
}

fn owned(path: &[&str]) -> Path {
    path.iter().map(|&it| it.to_owned()).collect()
}

/// The string in `require "a"`, `require(folder .. ".a")` or `pcall(require, "a")`.
pub(crate) fn required_at<'a>(tokens: &Tokens<'a>, at: usize) -> Option<&'a str> {
    tokens.name(at).filter(|&it| it == "require")?;
    match tokens.mark(at + 1) {
        "(" => (at + 1..tokens.skip(at + 1)).rev().find_map(|it| tokens.string(it)),
        "," => tokens.string(at + 2),
        _ => tokens.string(at + 1),
    }
}

/// The names of one file, whatever their scopes.
#[derive(Default)]
pub(crate) struct Names<'a> {
    /// Each local, and whether it starts from nothing, and not from something that exists already.
    pub(crate) locals: BTreeMap<&'a str, bool>,
    pub(crate) assigned: BTreeSet<&'a str>,
    /// Each `name` of `name = (name or 0) + 1`.
    counters: BTreeSet<&'a str>,
    /// Where each function of that name begins.
    functions: BTreeMap<&'a str, Vec<usize>>,
    /// The string in `local name = require "string"`.
    modules: BTreeMap<&'a str, &'a str>,
}

impl<'a> Names<'a> {
    pub(crate) fn of(tokens: &Tokens<'a>) -> Self {
        let mut names = Self::default();
        for at in tokens.all() {
            names.assigned.extend(assigned_at(tokens, at));
            match tokens.mark(at) {
                "local" if tokens.mark(at + 1) == "function" => {
                    names.locals.extend(tokens.name(at + 2).map(|name| (name, true)));
                }
                "or" if tokens.mark(at + 1) == "0"
                    && tokens.mark_before(at.wrapping_sub(1)) == "(" =>
                {
                    names.counters.extend(tokens.name(at - 1));
                }
                "local" => names.note_locals(tokens, at + 1),
                "function" => {
                    let in_heading = tokens.path(at + 1).and_then(|mut path| path.pop());
                    let name = in_heading.or_else(|| assigned_at(tokens, at.checked_sub(2)?));
                    names.assigned.extend(name);
                    name.into_iter().for_each(|it| names.functions.entry(it).or_default().push(at));
                }
                _ => {}
            }
        }
        names
    }

    fn note_locals(&mut self, tokens: &Tokens<'a>, first: usize) {
        let count = 1 + (first + 1..).step_by(2).take_while(|&at| tokens.mark(at) == ",").count();
        let value = first + 2 * count;
        let is_new = tokens.mark_before(value) != "="
            || matches!(tokens.mark(value), "nil" | "false" | "0" | "{");
        for offset in (0..count).map(|it| 2 * it) {
            // `local Config = Config` still stands for the global.
            let name = tokens.name(first + offset);
            let name = name.filter(|_| is_new || name != tokens.name(value + offset));
            self.locals.extend(name.map(|name| (name, is_new)));
        }
        self.modules.extend(tokens.name(first).zip(required_at(tokens, value)));
    }

    fn guard_by(&self, flag: &[&str]) -> Guard {
        if self.locals.get(flag[0]) == Some(&true) { Guard::Local } else { Guard::State }
    }
}

/// The name that is given a value at `at`: by `name =`, `name, other =`, `["name"] =` or `rawset`.
fn assigned_at<'a>(tokens: &Tokens<'a>, at: usize) -> Option<&'a str> {
    let is_first_of_two = tokens.mark(at + 1) == "," && tokens.mark(at + 3) == "=";
    match tokens.name(at) {
        Some("rawset") => tokens.string(at + 4),
        Some(name) => (tokens.mark(at + 1) == "=" || is_first_of_two).then_some(name),
        None => {
            tokens.string(at).filter(|_| tokens.mark(at + 1) == "]" && tokens.mark(at + 2) == "=")
        }
    }
}

/// The flag and the inside of each guard that starts at `at`.
fn guards_at<'a>(
    tokens: &Tokens<'a>,
    at: usize,
    names: &Names,
) -> Vec<(Vec<&'a str>, Range<usize>)> {
    if tokens.mark(at) != "if" {
        let flag = tokens.path(at).filter(|path| {
            tokens.mark(at + 2 * path.len() - 1) == "or"
                && names.assigned.contains(path[path.len() - 1])
        });
        let inside = |start| start..tokens.end_of_operand(start);
        return flag.map(|flag| (flag.clone(), inside(at + 2 * flag.len()))).into_iter().collect();
    }
    let (then, end) = (tokens.find(at + 1, &["then"]), tokens.skip(at));
    let otherwise = tokens.find(then, &["else", "elseif", "end"]);
    let tests_for_absence = (at..then).any(|it| {
        tokens.mark(it) == "not"
            || tokens.mark(it) == "==" && matches!(tokens.mark(it + 1), "nil" | "false" | "0")
    });
    let counter = tokens.name(at + 1).filter(|it| names.counters.contains(it));
    if let Some(counter) =
        counter.filter(|_| [at + 2, at + 3].map(|it| tokens.mark(it)) == ["==", "1"])
    {
        return vec![(vec![counter], then..otherwise)];
    }
    let inside = match tokens.mark(then + 1) {
        _ if tests_for_absence => then..otherwise,
        "return" => otherwise..tokens.find(end, &["else", "elseif", "end", "until"]),
        _ => otherwise..end,
    };
    let tested =
        (at..then).filter_map(|it| tokens.path(it).or_else(|| Some(vec![tokens.string(it)?])));
    let is_set = |name| {
        names.assigned.contains(name)
            && inside.clone().any(|it| assigned_at(tokens, it) == Some(name))
    };
    let flags = tested.filter(|path| is_set(path[path.len() - 1]));
    flags.map(|flag| (flag, inside.clone())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_is_guarded_only_if_a_second_run_would_not_make_it() {
        let (state, local) = (Some(Guard::State), Some(Guard::Local));
        for (before, after, guard) in [
            ("P = P or { f =", "}", state),
            ("P = P or {} P.f =", "", None),
            ("Game.timer = Game.timer or later.every(1,", ")", state),
            ("if not Done then Done = true; f =", "end", state),
            ("if Done == nil then f =", "Done = true end", state),
            ("if not rawget(_G, 'Done') then rawset(_G, 'Done', 1) f =", "end", state),
            ("if Done then print() else Done = true f =", "end", state),
            ("if Done then return end Done = true f =", "", state),
            ("if not Done then Done = true end f =", "", None),
            ("Loads = (Loads or 0) + 1 if Loads == 1 then f =", "end", state),
            ("if not Quiet then f =", "end", None),
            ("if update then local old = update; update =", "end", None),
            ("local done if not done then done = true f =", "end", local),
            ("local M = {} function M.use() if not M.done then M.done = 1 f =", "end end", local),
            ("local lib = require 'lib' if not lib.done then lib.done = true f =", "end", state),
            ("local function start() f =", "end if not Done then Done = true start() end", state),
            ("local tick =", "Timer = Timer or every(1, tick)", state),
            ("own =", "Timer = Timer or every(1, own)", None),
            ("-- if not Done then Done = true\nf =", "", None),
        ] {
            let text = format!("{before}\nfunction() end\n{after}");
            let line = 1 + before.lines().count() as u32;
            let found = Outline::of(&Tokens::of(&text)).guard_of(line, |name| name == "own");
            assert_eq!(found, guard, "{text}");
        }
    }

    #[test]
    fn only_globals_that_the_top_level_names_are_its_paths() {
        let text = "local a = require 'x.a' local Config = Config function Game.f(b) c() require(b .. '.d') end a.e()";
        let outline = Outline::of(&Tokens::of(text));
        let paths: Vec<_> =
            outline.paths.iter().map(|(it, is_call)| (it.join("."), *is_call)).collect();
        let expected = [("Config", false), ("Game", false), ("Game.f", false), ("require", true)];
        assert_eq!(paths, expected.map(|(path, is_call)| (path.to_owned(), is_call)));
        assert_eq!(Vec::from_iter(outline.requires), [(".d".into(), false), ("x.a".into(), true)]);
    }
}
