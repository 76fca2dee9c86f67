//! Everything that a script could use in release 1 must stay. Each list here may only grow.

use std::collections::BTreeSet;

use framelab_script::{Options, signatures};
use framelab_sim::HookPoints;

use crate::{Arena, with_mod};

/// A Lua module that lists what its caller can reach.
const PROBE: &str = include_str!("release_1/probe.lua");

#[track_caller]
fn assert_has_all(found: impl IntoIterator<Item = String>, promised: &str) {
    let found = BTreeSet::from_iter(found);
    let missing: Vec<&str> = promised.lines().filter(|line| !found.contains(*line)).collect();
    assert!(!promised.is_empty() && missing.is_empty(), "release 1 had these: {missing:#?}");
}

/// The items of a probe's list, which the REPL has quoted.
fn items(quoted: &str) -> impl Iterator<Item = String> {
    quoted.trim_matches('"').split(';').map(str::to_owned)
}

#[test]
fn a_mod_sees_every_global_method_and_operator() {
    let mut arena = Arena::hall();
    arena.add_mod(&[("my.lua", ""), ("probe.lua", PROBE)], Options::default());
    let found = arena.lua("require('probe').in_mod()");
    assert_has_all(items(&found), include_str!("release_1/mod.txt"));
}

#[test]
#[should_panic(expected = "Unit.heal function")]
fn a_function_that_has_gone_is_noticed() {
    let mut arena = Arena::hall();
    arena.add_mod(&[("my.lua", "Unit.heal = nil"), ("probe.lua", PROBE)], Options::default());
    let found = arena.lua("require('probe').in_mod()");
    assert_has_all(items(&found), include_str!("release_1/mod.txt"));
}

#[test]
fn a_mind_sees_every_global_field_and_callback() {
    let code = "actor = World.spawn('zombie', Unit.position(World.hero()))
        Actor.add(actor, 'probe', { names = names })";
    let promised = include_str!("release_1/mind.txt");
    let mut arena = Arena::hall();
    arena.add_mod(&[("my.lua", ""), ("probe.lua", PROBE)], Options::default());
    // A mind's globals cannot be listed, so it is asked for each by name.
    let names: Vec<&str> = promised.lines().filter_map(|line| line.split(' ').next()).collect();
    arena.lua(&format!("names = {:?}; {code}", names.join(" ")));
    arena.play(0.2);
    assert_has_all(items(&arena.lua("Actor.get(actor, 'found')")), promised);
}

#[test]
fn every_binding_keeps_its_arguments_and_results() {
    // One line for each, so that an optional argument or a further result may be added.
    let lines = signatures().flat_map(|function| {
        let path = function.path;
        let arguments = (1..)
            .zip(function.arguments)
            .map(|(number, (name, kind))| format!("argument {number} {name}: {kind}"));
        let results =
            (1..).zip(function.results).map(|(number, it)| format!("result {number} {it}"));
        arguments.chain(results).map(move |part| format!("{path} {part}"))
    });
    assert_has_all(lines, include_str!("release_1/signatures.txt"));
}

#[test]
fn no_binding_requires_more_arguments_than_it_did() {
    let mut arena = with_mod("");
    let (known, promised) =
        (include_str!("release_1/mod.txt"), include_str!("release_1/signatures.txt"));
    for function in signatures() {
        let path = function.path;
        if !known.lines().any(|line| line.split(' ').next() == Some(&path)) {
            continue;
        }
        let prefix = format!("{path} argument ");
        let count = promised.lines().filter(|line| line.starts_with(&prefix)).count();
        let added = &function.arguments[count..];
        assert!(added.iter().all(|(_, kind)| kind.ends_with('?')), "{path}: {added:?}");
        // The running function checks its first argument as its signature says. One that took none
        // ignored whatever it was given, and still must.
        if let Some((name, _)) = function.arguments[..count].first() {
            let error = arena.try_lua(&format!("{path}(coroutine.running())")).unwrap_err();
            assert!(error.contains("argument 1, `") && error.contains(name), "{path}: {error}");
        }
    }
}

#[test]
fn every_hook_point_can_be_hooked_with_the_same_signature() {
    let mut arena = with_mod("");
    let points = arena.resource::<HookPoints>().all().to_vec();
    let lines = points.iter().map(|point| {
        assert_eq!(arena.lua(&format!("Hook.remove(Hook.add({:?}, print))", point.name)), "true");
        format!("{}({}) -> ({})", point.name, point.arguments.join(", "), point.results.join(", "))
    });
    assert_has_all(
        lines,
        concat!(include_str!("release_1/hook_points.txt"), include_str!("later_hook_points.txt")),
    );
}

#[test]
fn the_callbacks_are_called_with_their_arguments() {
    let mut arena = with_mod(
        "calls = { table.concat({ ... }, ' ') }
        function init(...) calls[2] = select('#', ...) end
        function update(dt) calls[3] = dt == Application.dt() end",
    );
    arena.frames(1);
    assert_eq!(arena.lua("calls"), "{\"my my.lua\", 0, true}");
}
