//! The API's functions, as methods.

use std::fmt::Write;

use framelab_script::{Signature, signatures};
use heck::ToLowerCamelCase;

use super::{Type, call_and_return, return_type, summary};

/// The other modules are for what Lua lacks, such as vectors, or for Lua's own threads.
const STATIC_CLASSES: [(&str, &str); 7] = [
    (
        "World",
        "The level, and searches of it. A search fills the list `into` if it is given one, and so makes no garbage.",
    ),
    ("Keyboard", "The keys, by the names that a plan uses, such as `\"Left\"` and `\"Space\"`."),
    (
        "Gui",
        "Drawing over the game, for one frame, in the screen's pixels. A colour is `0xRRGGBB`.",
    ),
    ("Fx", "Effects in the level, which end by themselves."),
    ("Application", "The run's clock and seed."),
    ("Cost", "Declares the cost of work that your real mod does and this one does not."),
    ("Hook", "The loader's detours. Handlers are added and removed through the `Hook_` classes."),
];
const OBJECTS: [(&str, &str, &str); 3] = [
    (
        "Unit",
        "Unit",
        "Anything in the level, and any sprite. It may be kept, compared and used as a key. Once it has died, every method but `isAlive` and `id` throws.",
    ),
    ("Camera", "Camera", "What is in view. `World.camera()` returns it."),
    ("Effect", "Fx", "An effect that `Fx` has started."),
];

pub(super) fn source() -> String {
    let all: Vec<Signature> = signatures().collect();
    let methods = |module: &str, object: Option<&str>| {
        let own = all.iter().enumerate().filter(|(_, it)| {
            let first = it.arguments.first().map(|(_, kind)| kind.as_str());
            let is_of = |(class, its_module, _): &(&str, &str, _)| {
                first == Some(class) && *its_module == module
            };
            it.path.split('.').next() == Some(module)
                && OBJECTS.iter().find(|it| is_of(it)).map(|it| it.0) == object
        });
        own.flat_map(|(index, it)| overloads(index, it, object.is_some())).collect::<String>()
    };
    let mut file = "using System.Collections.Generic;\nusing System.Numerics;\nusing Framelab;\n\nnamespace dc;\n".to_owned();
    for (class, module, about) in OBJECTS {
        let text =
            if class == "Unit" { "$\"Unit {id()}\"".to_owned() } else { format!("\"{class}\"") };
        _ = write!(
            file,
            "\n{}\npublic readonly record struct {class}\n{{\n    internal readonly long Handle;\n\n    \
             internal {class}(long handle) => Handle = handle;\n\n    /// <inheritdoc/>\n    \
             public override string ToString() => Handle == 0 ? \"no {class}\" : {text};\n{}}}\n",
            summary(about),
            methods(module, Some(class))
        );
    }
    for (class, about) in STATIC_CLASSES {
        let methods = methods(class, None);
        _ = write!(file, "\n{}\npublic static class {class}\n{{{methods}}}\n", summary(about));
    }
    file
}

/// A function that takes a string or a number becomes two methods.
fn overloads(index: usize, signature: &Signature, has_object: bool) -> Vec<String> {
    let with = |choice: &str| {
        let mut chosen = signature.clone();
        chosen.arguments.iter_mut().for_each(|it| it.1 = it.1.replace("string|number", choice));
        method(index, &chosen, has_object)
    };
    let mut methods = Vec::from_iter(["string", "number"].into_iter().filter_map(with));
    methods.dedup();
    methods
}

/// `None` if it takes or returns something that only Lua has.
fn method(index: usize, signature: &Signature, has_object: bool) -> Option<String> {
    let Signature { path, about, arguments, results } = signature;
    let name = path.split_once('.')?.1.to_lower_camel_case();
    let results = results.iter().map(|it| Type::of(it)).collect::<Option<Vec<_>>>()?;
    let (mut parameters, mut call) = (Vec::new(), format!("Message.Begin().With({index}L)"));
    for (at, (argument, kind)) in arguments.iter().enumerate() {
        let (argument, kind) = (argument.to_lower_camel_case(), Type::of(kind)?);
        if has_object && at == 0 {
            call += &kind.written("this");
            continue;
        }
        let default = if kind.is_optional { " = null" } else { "" };
        parameters.push(format!("{} {argument}{default}", kind.declared()));
        // The list to fill stays on this side.
        if kind.name != "Unit[]" {
            call += &kind.written(&argument);
        }
    }
    // Only the first sentence of `id` is not about Lua.
    let about =
        about.split(" Use it as a table's key").next()?.replace("`update`", "`OnFrameUpdate`");
    let mut body = call_and_return(&format!("{call}.Send(Callback.CallApi)"), &results);
    if name == "isAlive" {
        // A field that was never assigned holds nothing that is alive.
        body.insert_str(1, " if (Handle == 0) { return false; }");
    }
    Some(format!(
        "\n    {}\n    public {}{} {name}({})\n    {}\n",
        summary(&about),
        if has_object { "" } else { "static " },
        return_type(&results),
        parameters.join(", "),
        body
    ))
}
