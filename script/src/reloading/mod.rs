//! Making a reload leave what a fresh start would, plus the state.
//!
//! The heap is scanned wherever a file's top level begins or ends, and the [`Journal`] keeps the code
//! that each file put there. Before a file runs again, that is taken out. A module that has no reason
//! to run again is kept as it is. prelude.lua decides the order, and calls this through its `host`.

mod changes;
mod journal;
mod undo;

use std::ffi::c_int;

pub(crate) use journal::{Journal, Owner};

use crate::binding::RegistryKey;
use crate::vm::{Anchors, Error, Stack, Value};
use crate::{sandbox, standard};

/// The file `file` begins to load inside `outer`, or else the file inside it has ended.
pub(crate) fn note_loading(
    stack: Stack,
    file: Option<String>,
    outer: Option<String>,
) -> Result<(), Error> {
    if stack.script.options.never_reloads {
        return Ok(());
    }
    with_journal(stack, |journal| match file {
        Some(file) if !journal.returns_to(Some(&file)) => journal.enter(stack, file, outer),
        _ => journal.leave(stack),
    })
}

fn with_journal<T>(stack: Stack, work: impl FnOnce(&mut Journal) -> T) -> T {
    stack.untimed(|| work(&mut stack.script.journal.borrow_mut()))
}

pub(crate) fn begin(stack: Stack) -> Result<(), Error> {
    let memory = stack.script.vm.memory();
    let mut anchors = memory.aside(|| Anchors::new(stack, RegistryKey::Anchors.key()))?;
    let mut print = None;
    // A mod that has replaced `print` may have let go of the real one.
    if stack.script.journal.borrow().has_replaced("print") {
        standard::push_print(stack)?;
        print = Some(anchors.keep(stack)?);
    }
    with_journal(stack, |journal| journal.begin_reload(stack, anchors, print))
}

/// Ends a reload that has worked.
pub(crate) fn commit(stack: Stack) -> Result<(), Error> {
    let files = with_journal(stack, |journal| journal.commit(stack))?;
    files.iter().for_each(|file| stack.script.hooks.borrow_mut().keep(file, true));
    Ok(())
}

/// Ends a reload that has failed.
pub(crate) fn roll_back(stack: Stack) -> Result<(), Error> {
    with_journal(stack, |journal| journal.roll_back(stack))
}

/// If a reload may keep `file` as it is, pushes a function to call in place of its chunk.
pub(crate) fn offer_to_keep(stack: Stack, file: &str) -> Result<(), Error> {
    if stack.script.journal.borrow_mut().offer_to_keep(file, &stack.script.source.entry()) {
        stack.push_native(keep_or_run);
    }
    Ok(())
}

/// Stands for the chunk of a module that nobody has edited, and gets that chunk's arguments.
fn keep_or_run(stack: Stack) -> Result<c_int, Error> {
    let script = stack.script;
    let [name, file] = [1, 2].map(|index| stack.string_at(index).unwrap_or_default());
    let (file, modules) = (script.real_file(file), stack.untimed(|| loaded_modules(stack))?);
    let is_loaded = modules.iter().any(|(it, _)| *it == name);
    if !is_loaded || with_journal(stack, |journal| journal.must_run(&file, &modules)) {
        if sandbox::compile(stack, &file)? != Some(true) {
            return Err(Error::OnTop);
        }
        with_journal(stack, |journal| journal.begin_run(stack))?;
        [1, 2].into_iter().for_each(|index| stack.push_copy(index));
        return stack.call(2, 1).map(|()| 1);
    }
    script.hooks.borrow_mut().keep(&file, false);
    // Whatever it needs must not be dropped, though its own `require`s do not run.
    let needed = script.journal.borrow().needs(&file, &modules, false);
    for (name, _) in needed {
        stack.push_global(&["require"])?;
        stack.push_text(name)?;
        stack.call(1, 0)?;
    }
    with_journal(stack, |journal| journal.keep(stack, &file))?;
    Ok(0)
}

/// The name and the file of each module in `package.loaded` that has one.
fn loaded_modules(stack: Stack) -> Result<Vec<(String, String)>, Error> {
    let (script, mut modules) = (stack.script, Vec::new());
    stack.push_global(&["package", "loaded"])?;
    let is_there = stack.get(-1) == Value::Table;
    stack.push_nil();
    while is_there && stack.next_entry(-2)? {
        stack.pop(1);
        let Some(name) = stack.string_at(-1) else { continue };
        let path = name.replace('.', "/");
        let files = [".lua", "/init.lua"].map(|ending| script.real_file(format!("{path}{ending}")));
        let file = files.into_iter().find(|file| script.journal.borrow().has_run(file));
        modules.extend(file.map(|file| (name, file)));
    }
    Ok(modules)
}
