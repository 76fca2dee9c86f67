//! Declaring a binding. Its name, types, description and body are in one place, from which both
//! the function and the manual are made.

mod metatable;
mod objects;
mod temporaries;
mod types;
mod units;
mod values;

use std::ffi::c_int;

pub(crate) use objects::{Object, Tag, TheCamera, Vector, VectorBox, plain_object};
pub(crate) use temporaries::{MAX_TEMPORARIES, Temporaries};
pub(crate) use types::{Typed, typed};
pub(crate) use units::{AnyUnit, Unit, Units};
pub(crate) use values::{AddedText, Argument, Colour, Function, Returned, Table, Text};

use crate::vm::{Error, Native, Stack, Value};

/// Keys of Lua's registry, which no script can reach.
#[derive(Clone, Copy)]
pub(crate) enum RegistryKey {
    Prelude = 10,
    UpdateName,
    NewestObject,
    /// In a state of minds, the function that handles a message.
    Deliver,
    /// A value on its way out of a binding.
    Answer,
    /// The metatable of every object, light or boxed.
    Metatable,
    /// The first of several keys: a table of methods for each [`Tag`].
    Methods,
    /// During a reload, all that it may have to put back.
    Anchors = 99,
    /// The first of many keys: three for each hook.
    Hooks = 100,
}

impl RegistryKey {
    pub(crate) fn key(self) -> i64 {
        self as i64
    }
}

/// A global table of functions.
pub(crate) struct Module {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// The type of the objects that also have these functions as methods.
    pub(crate) tag: Option<Tag>,
    pub(crate) bindings: &'static [Binding],
}

/// A name and a type.
type Parameter = (&'static str, fn() -> String);

/// One function. If it is named `new`, calling the module itself calls it too.
pub(crate) struct Binding {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) arguments: &'static [Parameter],
    pub(crate) results: fn() -> Vec<String>,
    /// Pushes the function. With `true`, it ignores its first argument.
    pub(crate) push: fn(Stack, bool),
}

/// Declares `MODULE`. A function's first parameter is the [`Stack`], and its body may use `?`.
macro_rules! bindings {
    (
        $(#[doc = $about:literal])+
        mod $module:ident $(for $tag:expr)?;
        $(
            $(#[doc = $doc:literal])+
            fn $name:ident($stack:pat $(, $arg:ident: $type:ty)*) $(-> $result:ty)? $body:block
        )+
    ) => {
        pub(super) const MODULE: $crate::binding::Module = $crate::binding::Module {
            name: stringify!($module),
            about: concat!($($about),+).trim_ascii(),
            tag: $crate::binding::bindings!(@option $($tag)?),
            bindings: &[$({
                use $crate::vm::{Error, Stack};
                type Output = $crate::binding::bindings!(@result $($result)?);

                #[inline]
                fn body($stack: Stack, $($arg: $type),*) -> Result<Output, Error> {
                    let output = $body;
                    Ok(output)
                }
                #[inline]
                fn bound(stack: Stack) -> Result<std::ffi::c_int, Error> {
                    $crate::binding::call(stack, stringify!($module), stringify!($name), || {
                        let mut _index = 0;
                        $(
                            _index += 1;
                            let $arg = <$type as $crate::binding::Argument>::read(stack, _index).map_err(|cause| {
                                $crate::binding::wrong_argument(_index, stringify!($arg), cause)
                            })?;
                        )*
                        body(stack, $($arg),*)
                    })
                }
                $crate::binding::Binding {
                    name: stringify!($name),
                    about: concat!($($doc),+).trim_ascii(),
                    arguments: &[$((stringify!($arg), <$type as $crate::binding::Typed>::type_name)),*],
                    results: <Output as $crate::binding::Typed>::type_names,
                    push: |stack, ignores_first| $crate::binding::push(stack, bound, ignores_first),
                }
            }),+],
        };
    };
    (@result) => { () };
    (@result $type:ty) => { $type };
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
}
pub(crate) use bindings;

/// Runs a binding's body and pushes its results. An error's message starts with the binding's name.
#[inline(always)]
pub(crate) fn call<T: Returned>(
    stack: Stack,
    module: &str,
    name: &str,
    body: impl FnOnce() -> Result<T, Error>,
) -> Result<c_int, Error> {
    stack.script.bill.count_binding();
    let pushed = body().and_then(|output| output.push(stack));
    pushed.map_err(|error| error.reword(|cause| named(module, name, cause)))
}

#[cold]
fn named(module: &str, name: &str, cause: String) -> String {
    match name {
        "" | "new" => format!("{module}: {cause}"),
        _ => format!("{module}.{name}: {cause}"),
    }
}

#[cold]
pub(crate) fn wrong_argument(number: c_int, name: &str, cause: String) -> Error {
    format!("argument {number}, `{}`, {cause}", name.trim_start_matches('_')).into()
}

pub(crate) fn push(stack: Stack, function: impl Native, ignores_first: bool) {
    let ignoring_first = move |stack: Stack| {
        stack.remove(1);
        function(stack)
    };
    if ignores_first { stack.push_native(ignoring_first) } else { stack.push_native(function) }
}

/// Makes each module a global, and gives objects their metatable.
pub(crate) fn install(stack: Stack, modules: &[Module]) -> Result<(), Error> {
    metatable::install(stack)?;
    stack.push_globals();
    for module in modules {
        stack.push_text(module.name)?;
        stack.push_table()?;
        for binding in module.bindings {
            stack.push_text(binding.name)?;
            (binding.push)(stack, false);
            stack.set_field(-3)?;
        }
        if let Some(constructor) = module.bindings.iter().find(|binding| binding.name == "new") {
            stack.push_table()?;
            stack.push_text("__call")?;
            (constructor.push)(stack, true);
            stack.set_field(-3)?;
            stack.set_metatable(-2);
        }
        if let Some(tag) = module.tag {
            stack.push_copy(-1);
            stack.register(tag.methods())?;
        }
        stack.set_field(-3)?;
    }
    stack.pop(1);
    Ok(())
}

impl Value {
    /// The value's type with an article, such as "a number".
    pub(crate) fn describe(self) -> String {
        let noun = match self {
            Self::Nil => return "nil".to_owned(),
            Self::Bool(_) => "boolean",
            Self::Number(_) => "number",
            Self::Text => "string",
            Self::Handle(handle) | Self::Boxed(handle, _) => Object::from_handle(handle).tag.name(),
            Self::Table => "table",
            Self::Function => "function",
            Self::Coroutine => "coroutine",
        };
        values::with_article(noun)
    }
}
