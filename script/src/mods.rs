//! The Lua mods of a world: loading them, giving them their frames, and changing them as they run.

use std::collections::BTreeMap;
use std::rc::Rc;

use bevy_ecs::prelude::*;
use framelab_render_soft::DrawSet;
use framelab_sim::{
    Draw, FrameTime, ModId, Notices, Playback, Present, Seed, UnknownName, as_mod, on_frame,
};

use crate::script::Script;
use crate::vm::Error;
use crate::{
    Collector, Edit, Options, Source, SourceError, actors, hooks, pacer, reloading, sandbox,
    standard,
};

/// The mod that [`evaluate`] makes when there is none.
const REPL: &str = "repl";

/// Stands for `init` where a file's name is expected. No file has this name.
const IN_INIT: &str = "";

/// The world's Lua mods, in load order.
#[derive(Clone, Default)]
struct Scripts(Rc<[Rc<Script>]>);

fn scripts(world: &World) -> Rc<[Rc<Script>]> {
    world.get_non_send::<Scripts>().cloned().unwrap_or_default().0
}

pub(crate) fn script_of(world: &World, owner: ModId) -> Option<Rc<Script>> {
    world.get_non_send::<Scripts>()?.0.iter().find(|script| script.owner == owner).cloned()
}

/// The mod called `name`, or else the last one loaded.
fn named(world: &World, name: Option<&str>) -> Result<Rc<Script>, String> {
    let all = scripts(world);
    let last = all.last().ok_or("there is no Lua mod")?;
    let choices = all.iter().map(|script| (script.name.as_str(), script));
    let found = name.map_or(Ok(last), |name| UnknownName::choose("Lua mod", name, choices));
    found.cloned().map_err(|unknown| unknown.to_string())
}

/// The name of each Lua mod in load order, and whether it is on.
pub fn loaded_mods(world: &World) -> Vec<(String, bool)> {
    scripts(world).iter().map(|script| (script.name.clone(), script.is_on.get())).collect()
}

/// A hash of each file that the mod `name` has run, before any edit, by its path from the mod's folder.
pub fn files_run(world: &World, name: &str) -> BTreeMap<String, String> {
    named(world, Some(name)).map(|script| script.files_run.borrow().clone()).unwrap_or_default()
}

/// Loads a mod into a game that is in its first level, and calls its `init`.
///
/// It is refused only if its entry file does not compile. An error while that file runs makes the
/// mod fail, like an error in any frame.
pub fn load(world: &mut World, source: &Source, options: Options) -> Result<(), SourceError> {
    let (script, seed) = (Script::new(world, source.clone(), options), world.resource::<Seed>().0);
    let entry = source.entry();
    let checked = script.run(world, |stack| {
        sandbox::set_up(stack, seed)?;
        match sandbox::compile(stack, &entry) {
            Ok(Some(false)) => stack.push_copy(-1),
            Err(Error::Message(cause)) => stack.push_text(cause)?,
            Err(other) => return Err(other),
            Ok(_) => return Ok(()),
        }
        Err(Error::OnTop)
    });
    checked.map_err(|error| syntax_error(source, &error))?;

    if world.get_non_send::<Scripts>().is_none() {
        let mut schedules = framelab_sim::schedules_mut(world);
        schedules.add_systems(Playback, begin_frame).add_systems(Present, end_frame);
        schedules.add_systems(Draw, draw.in_set(DrawSet::Overlay));
    }
    world
        .insert_non_send(Scripts(scripts(world).iter().cloned().chain([script.clone()]).collect()));
    let owner = script.owner;
    on_frame(world, owner, move |world| update(world, owner));

    let started = as_mod(world, owner, |world| {
        run_files(&script, world).map_err(|cause| ("loading", cause))?;
        init(&script, world).map_err(|cause| ("init", cause))?;
        script.run(world, pacer::collect_all).map_err(|cause| ("a finalizer (__gc)", cause))
    });
    // Until now Lua has paced itself, as loading can make any amount of garbage.
    if options.collector == Collector::Paced {
        _ = script.run(world, |stack| {
            stack.set_manual_collection();
            Ok(())
        });
    }
    pacer::forget_set_up(&script);
    started.unwrap_or_else(|(place, cause)| script.fail(world, place, cause));
    Ok(())
}

/// Splits Lua's `file:line: cause`.
fn syntax_error(source: &Source, error: &str) -> SourceError {
    if source.translator.is_some() {
        return SourceError { place: source.path().display().to_string(), cause: error.to_owned() };
    }
    let (place, cause) = error.split_once(": ").unwrap_or(("", error));
    let line = place.rsplit_once(':').map(|(_, line)| format!(":{line}")).unwrap_or_default();
    SourceError { place: format!("{}{line}", source.path().display()), cause: cause.to_owned() }
}

fn run_files(script: &Script, world: &mut World) -> Result<(), String> {
    let entry = script.source.entry();
    let result = script.run(world, |stack| sandbox::call_prelude(stack, "run_files", &entry));
    // A mod that was stopped had no chance to clear this itself.
    script.loading.take();
    result
}

fn init(script: &Script, world: &mut World) -> Result<(), String> {
    // The REPL's own mod is empty on purpose.
    let has_hooks =
        if script.hooks.borrow().is_empty() && script.name != REPL { "" } else { "yes" };
    script.run(world, |stack| sandbox::call_prelude(stack, "check_callbacks", has_hooks))?;
    // Until it has run to its end, its hooks count as a file's, so the next reload removes them.
    script.loading.replace(Some(IN_INIT.to_owned()));
    let result = script.run(world, |stack| sandbox::call_prelude(stack, "init", ""));
    script.loading.take();
    result.inspect(|()| script.hooks.borrow_mut().disown(IN_INIT))
}

fn begin_frame(world: &mut World) {
    for script in scripts(world).iter() {
        script.begin_frame(world);
    }
}

fn update(world: &mut World, owner: ModId) {
    let dt = world.resource::<FrameTime>().dt().seconds();
    let Some(script) = script_of(world, owner).filter(|script| script.is_on.get()) else { return };
    if let Err(cause) = script.run(world, |stack| sandbox::call_update(stack, dt)) {
        script.fail(world, "update", cause);
    } else if let Err(cause) = actors::think(&script, world) {
        script.fail(world, "a mind", cause);
    }
}

fn draw(world: &mut World) {
    for script in scripts(world).iter() {
        script.canvas.borrow_mut().draw(world);
    }
}

/// Runs after every hook, so that the heap is seen as the frame leaves it.
fn end_frame(world: &mut World) {
    for script in scripts(world).iter() {
        as_mod(world, script.owner, |world| pacer::end_frame(script, world));
        script.finish_line();
        script.temporaries.borrow_mut().rewind(0);
        script.canvas.borrow_mut().end_frame(world.resource::<FrameTime>().dt());
        if let Some(warning) = script.vm.take_warning().filter(|_| script.is_on.get()) {
            script.warn(&mut world.resource_mut::<Notices>(), warning.trim());
        }
    }
}

/// Changes a file for this run, as saving it would. It takes effect at the next [`reload`].
pub fn edit(world: &mut World, edit: &Edit) -> Result<(), String> {
    let script = named(world, edit.name.as_deref())?;
    let file = edit.file.clone().unwrap_or_else(|| script.source.entry());
    script.edited.borrow_mut().insert(file, edit.text.clone());
    Ok(())
}

/// An edit for each file in use whose text on disk differs from the one that the run has.
pub fn edits_on_disk(world: &World) -> Vec<Edit> {
    let mut edits = Vec::new();
    for script in scripts(world).iter() {
        let mut files = script.source.files();
        files.extend(script.edited.borrow().clone());
        for (file, in_use) in files {
            // A file that cannot be read is being saved, or has gone and is not needed.
            if let Ok(Some(text)) = script.source.read_from_disk(&file)
                && text != in_use
            {
                edits.push(Edit { name: Some(script.name.clone()), file: Some(file), text });
            }
        }
    }
    edits
}

/// Runs a mod's files again, between two frames. If one fails, the old code goes on.
///
/// A mod that an error had turned off is on again.
pub fn reload(world: &mut World, name: &str) -> Result<(), String> {
    let script = named(world, Some(name))?;
    as_mod(world, script.owner, |world| {
        script.begin_frame(world);
        actors::reload(&script, world)?;
        let was_on = script.is_on.replace(true);
        hooks::begin_reload(&script, world);
        let result = script.run(world, reloading::begin).and_then(|()| run_files(&script, world));
        script.vm.renew();
        let result = result.and_then(|()| script.run(world, reloading::commit));
        if result.is_err() {
            _ = script.run(world, reloading::roll_back);
            _ = script.run(world, |stack| sandbox::call_prelude(stack, "restore_code", ""));
        }
        hooks::end_reload(&script, world, result.is_ok());
        if result.is_err() && !was_on {
            script.turn_off(world);
        }
        result?;
        // The mod's `init` is called again only if it has never run to its end.
        init(&script, world).unwrap_or_else(|cause| script.fail(world, "init", cause));
        Ok(())
    })
}

/// Runs a line of Lua in a mod's state, between two frames, and returns its values as text.
///
/// With no `name` it is the last mod loaded. If there is none, an empty one called `repl` is made.
pub fn evaluate(
    world: &mut World,
    name: Option<&str>,
    code: &str,
    options: Options,
) -> Result<String, String> {
    if scripts(world).is_empty() && name.is_none_or(|name| name == REPL) {
        load(world, &Source::blank(REPL), options).map_err(|error| error.cause)?;
    }
    let script = named(world, name)?;
    script.renew_allowances();
    let result = as_mod(world, script.owner, |world| {
        script.run(world, |stack| {
            standard::provide_for(stack, code)?;
            sandbox::call_prelude(stack, "evaluate", code)?;
            Ok(stack.string_at(-1).unwrap_or_default())
        })
    });
    script.finish_line();
    script.renew_allowances();
    script.loading.take();
    result
}
