//! What a state holds before a mod's own code runs. prelude.lua is the Lua half of this.

use std::ffi::{CString, c_int};

use crate::binding::{self, RegistryKey};
use crate::script::Script;
use crate::source::hash_of;
use crate::translation::{Translation, name_lines};
use crate::vm::{Error, Stack, Value};
use crate::{Collector, api, encoding, reloading, standard};

pub(crate) fn set_up(stack: Stack, seed: u64) -> Result<(), Error> {
    stack.open_libraries()?;
    binding::install(stack, api::MODULES)?;
    stack.push_text("update")?;
    standard::note_built_ins(stack)?;
    stack.register(RegistryKey::UpdateName.key())?;

    if !stack.compile(include_str!("prelude.lua"), c"=prelude") {
        return Err(Error::OnTop);
    }
    stack.push_table()?;
    stack.set_native("compile", compile_for_prelude)?;
    stack.set_native("set_loading", set_loading)?;
    stack.set_native("print", print)?;
    stack.push_integer(seed as i64);
    stack.push_bool(stack.script.options.collector == Collector::Paced);
    stack.call(3, 1)?;
    stack.register(RegistryKey::Prelude.key())
}

/// Calls one of the prelude's `calls`, and leaves its result on the stack.
pub(crate) fn call_prelude(stack: Stack, name: &str, argument: &str) -> Result<(), Error> {
    stack.push_registered(RegistryKey::Prelude.key());
    stack.push_text(name)?;
    stack.get_field(-2);
    stack.remove(-2);
    stack.push_text(argument)?;
    stack.call(1, 1)
}

/// Grows Lua's own stack ahead of need. That is not the mod's garbage, so it is not counted as such.
pub(crate) fn warm_up(stack: Stack) -> Result<(), Error> {
    let memory = stack.script.vm.memory();
    let before = memory.allocated.get();
    call_prelude(stack, "warm_up", "")?;
    stack.pop(1);
    memory.allocated.set(before);
    Ok(())
}

/// Calls the mod's `update`, if it has one.
pub(crate) fn call_update(stack: Stack, dt: f64) -> Result<(), Error> {
    stack.push_globals();
    stack.push_registered(RegistryKey::UpdateName.key());
    stack.get_field(-2);
    if stack.get(-1) != Value::Nil {
        stack.push_number(dt);
        stack.call(1, 0)?;
    }
    Ok(())
}

/// Pushes the chunk of `file` and returns true, or else pushes its syntax error. Returns `None` if
/// there is no such file.
pub(crate) fn compile(stack: Stack, file: &str) -> Result<Option<bool>, Error> {
    let script = stack.script;
    let Some(text) = read(script, file)? else { return Ok(None) };
    let translator = script.source.translator.as_ref().filter(|_| file == script.source.entry());
    let Translation { lua, line_names } = match translator {
        Some(translate) => translate(&|file| read(script, file))?,
        None => Translation { lua: text, line_names: Vec::new() },
    };
    if !compile_text(stack, file, &lua)? {
        let error = || name_lines(&stack.string_at(-1).unwrap_or_default(), file, &line_names);
        return translator.map_or(Ok(Some(false)), |_| Err(error().into()));
    }
    if translator.is_some() {
        script.line_names.replace(line_names);
    }
    stack.untimed(|| standard::provide_for(stack, without_shebang(&lua)))?;
    script.journal.borrow_mut().note_text(file, without_shebang(&lua));
    Ok(Some(true))
}

/// Pushes a chunk that gives the module `name` as a function of its globals, so that each actor can
/// run the one compiled file for itself.
pub(crate) fn compile_mind(stack: Stack, name: &str) -> Result<(), String> {
    let path = name.strip_suffix(".lua").unwrap_or(name).replace('.', "/");
    for file in [format!("{path}.lua"), format!("{path}/init.lua")] {
        let Some(text) = read(stack.script, &file)? else { continue };
        // It is compiled unwrapped first, or a missing `end` would be blamed on the wrapper's.
        let code = without_shebang(&text);
        let wrapped =
            format!("{}return function(_ENV, ...) {code}\nend", standard::for_mind(stack, code)?);
        let compiles = compile_text(stack, &file, &text)? && compile_text(stack, &file, &wrapped)?;
        return if compiles { Ok(()) } else { Err(stack.string_at(-1).unwrap_or_default()) };
    }
    if standard::LIBRARIES.contains(&name) {
        let code =
            format!("{}return function() return {name} end", standard::for_mind(stack, name)?);
        return compile_text(stack, name, &code).map(drop);
    }
    Err(format!("the mod's folder has no {path}.lua or {path}/init.lua"))
}

/// The text of `file` as the run has it, if there is such a file.
fn read(script: &Script, file: &str) -> Result<Option<String>, String> {
    let edited = script.edited.borrow().get(file).cloned();
    let text = edited.map_or_else(|| script.source.read(file), |text| Ok(Some(text)));
    let note = |text: &String| {
        _ = script.files_run.borrow_mut().entry(file.to_owned()).or_insert_with(|| hash_of(text))
    };
    Ok(text.map_err(|cause| format!("{file}: {cause}"))?.inspect(note))
}

/// Chunks are named from the mod's folder, so that a run is the same wherever that is.
fn compile_text(stack: Stack, file: &str, text: &str) -> Result<bool, String> {
    let name =
        CString::new(format!("@{file}")).map_err(|_| "a file's name cannot contain a zero byte")?;
    Ok(stack.compile(encoding::source_bytes(without_shebang(text)), &name))
}

/// Lua's own loader skips such a first line too.
fn without_shebang(text: &str) -> &str {
    if text.starts_with('#') { text.trim_start_matches(|it| it != '\n') } else { text }
}

/// `compile(module)`, for mind.lua.
pub(crate) fn compile_for_mind(stack: Stack) -> Result<c_int, Error> {
    compile_mind(stack, &stack.string_at(1).unwrap_or_default())?;
    Ok(1)
}

/// `compile(file)` returns a chunk; or nil if there is no such file; or nil and a syntax error.
fn compile_for_prelude(stack: Stack) -> Result<c_int, Error> {
    let file = locate(stack, stack.string_at(1).unwrap_or_default())?;
    stack.push_nil();
    let compiled = compile(stack, &file)?;
    if compiled == Some(true) {
        reloading::offer_to_keep(stack, &file)?;
    }
    Ok(if compiled == Some(false) { 2 } else { 1 })
}

/// `file`, or else what `package.path` has in its place if it is the last one that `require` tries.
/// Entries that lead out of the mod's folder are passed over.
fn locate(stack: Stack, file: String) -> Result<String, Error> {
    let script = stack.script;
    let Some(module) = file.strip_suffix("/init.lua") else { return Ok(file) };
    if script.found_elsewhere.borrow().contains_key(&file) || read(script, &file)?.is_some() {
        return Ok(script.real_file(file));
    }
    stack.push_global(&["package", "path"])?;
    let patterns = stack.string_at(-1).unwrap_or_default().replace('\\', "/");
    let mut files = patterns.split(';').map(|it| it.trim_start_matches("./").replace('?', module));
    let found = files.find(|it| it.ends_with(".lua") && matches!(read(script, it), Ok(Some(_))));
    script.found_elsewhere.borrow_mut().extend(found.map(|found| (file.clone(), found)));
    Ok(script.real_file(file))
}

/// `set_loading(file)` records the file whose top level is running, and returns the previous one.
fn set_loading(stack: Stack) -> Result<c_int, Error> {
    let file = stack.string_at(1).map(|file| stack.script.real_file(file));
    let outer = stack.script.loading.replace(file.clone());
    reloading::note_loading(stack, file, outer.clone())?;
    outer.map_or(Ok(0), |outer| stack.push_text(outer).map(|()| 1))
}

/// `print(line)`.
fn print(stack: Stack) -> Result<c_int, Error> {
    stack.script.print(&stack.string_at(1).unwrap_or_default());
    Ok(0)
}
