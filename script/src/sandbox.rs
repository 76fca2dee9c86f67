//! What a state holds before a mod's own code runs. prelude.lua is the Lua half of this.

use std::ffi::{CString, c_int};

use crate::binding::{self, Kept};
use crate::script::Script;
use crate::source::hash_of;
use crate::vm::{Native, Stack, Value};
use crate::{Collector, api};

const LONGEST_LINE: usize = 4_000;

pub(crate) fn set_up(stack: Stack, seed: u64) {
    stack.open_libraries();
    binding::install(stack, api::MODULES);
    stack.push_text("update");
    stack.keep(Kept::UpdateName.key());

    stack.compile(include_str!("prelude.lua"), c"=prelude");
    stack.push_table();
    add_to_host::<Compile>(stack, "compile");
    add_to_host::<SetLoading>(stack, "set_loading");
    add_to_host::<Print>(stack, "print");
    stack.push_integer(seed as i64);
    stack.push_bool(stack.script.options.collector == Collector::Paced);
    stack.call(3, 1);
    stack.keep(Kept::Prelude.key());
}

fn add_to_host<F: Native>(stack: Stack, name: &str) {
    stack.push_text(name);
    stack.push_native::<F>(0);
    stack.set_field(-3);
}

/// Calls one of the prelude's `calls`, and leaves its result on the stack.
pub(crate) fn call_prelude(stack: Stack, name: &str, argument: &str) {
    stack.push_kept(Kept::Prelude.key());
    stack.push_text(name);
    stack.get_field(-2);
    stack.remove(-2);
    stack.push_text(argument);
    stack.call(1, 1);
}

/// Grows Lua's own stack ahead of need. That is not the mod's garbage, so it is not counted as such.
pub(crate) fn warm_up(stack: Stack) {
    let memory = &stack.script.vm.memory;
    let before = memory.allocated.get();
    call_prelude(stack, "warm_up", "");
    stack.pop(1);
    memory.allocated.set(before);
}

/// Calls the mod's `update`, if it has one.
pub(crate) fn call_update(stack: Stack, dt: f64) {
    stack.push_globals();
    stack.push_kept(Kept::UpdateName.key());
    stack.get_field(-2);
    if stack.get(-1) != Value::Nil {
        stack.push_number(dt);
        stack.call(1, 0);
    }
}

fn text_at(stack: Stack, index: c_int) -> Option<String> {
    let Value::Text(text) = stack.get(index) else { return None };
    Some(String::from_utf8_lossy(text).into_owned())
}

/// Pushes the chunk of `file` and gives true, or pushes its syntax error. Nothing if there is no
/// such file. Chunks are named from the mod's folder, so that a run is the same wherever that is.
pub(crate) fn compile(stack: Stack, file: &str) -> Result<Option<bool>, String> {
    let Script { edited, source, files_run, .. } = stack.script;
    let edited = edited.borrow().get(file).cloned();
    let text = edited.map_or_else(|| source.read(file), |text| Ok(Some(text)));
    let name = CString::new(format!("@{file}")).map_err(|_| "a file's name holds no zero byte")?;
    let Some(text) = text.map_err(|cause| format!("{file}: {cause}"))? else { return Ok(None) };
    files_run.borrow_mut().entry(file.to_owned()).or_insert_with(|| hash_of(&text));
    Ok(Some(stack.compile(&text, &name)))
}

/// `compile(file)` gives a chunk; or nil if there is no such file; or nil and a syntax error.
struct Compile;

impl Native for Compile {
    fn call(stack: Stack) -> c_int {
        stack.push_nil();
        let compiled = compile(stack, &text_at(stack, 1).unwrap_or_default());
        match compiled {
            Ok(None | Some(true)) => 1,
            Ok(Some(false)) => 2,
            Err(cause) => stack.raise(cause),
        }
    }
}

/// `set_loading(file)` says whose top level is running, and gives the file before.
struct SetLoading;

impl Native for SetLoading {
    fn call(stack: Stack) -> c_int {
        stack
            .script
            .loading
            .replace(text_at(stack, 1))
            .map(|outer| stack.push_message(outer))
            .is_some()
            .into()
    }
}

/// `print(line)`, to standard error: standard output is for results.
struct Print;

impl Native for Print {
    fn call(stack: Stack) -> c_int {
        use std::io::Write;
        let Value::Text(text) = stack.get(1) else { return 0 };
        let text = String::from_utf8_lossy(&text[..text.len().min(LONGEST_LINE)]);
        if let Some(line) = stack.script.bill.allow_line(&text) {
            _ = writeln!(std::io::stderr(), "[{}] {line}", stack.script.name);
        }
        0
    }
}
