//! The hook points, as events in the real loader's style.

use std::collections::BTreeMap;
use std::fmt::Write;

use framelab_sim::PointInfo;

use super::{Type, call_and_return, return_type, summary};

/// The real game has these classes in the namespace `dc.en`.
const ENTITIES: [&str; 2] = ["Hero", "Mob"];

/// A point's class and its function.
pub(super) fn split(point: &PointInfo) -> (&'static str, &'static str) {
    point.name.split_once('.').unwrap_or(("Game", point.name))
}

pub(super) fn source(points: &[PointInfo]) -> String {
    let mut classes = BTreeMap::<&str, String>::new();
    points.iter().for_each(|point| *classes.entry(split(point).0).or_default() += &event(point));
    let mut file = "using Framelab;\n".to_owned();
    for (class, events) in classes {
        let namespace = if ENTITIES.contains(&class) { "dc.en" } else { "dc" };
        let about = summary(&format!("The functions of `{class}` that can be hooked."));
        _ = write!(
            file,
            "\nnamespace {namespace}\n{{\n    {about}\n    public static class Hook_{class}\n    {{{events}    }}\n}}\n"
        );
    }
    file
}

fn event(point: &PointInfo) -> String {
    // A point's whole numbers travel as its other numbers do.
    let types = |names: &[&'static str]| {
        let types = names.iter().map(|&it| if it == "integer" { "number" } else { it });
        Vec::from_iter(types.filter_map(Type::of))
    };
    let (name, function) = (point.name, split(point).1);
    let (arguments, results) = (types(point.arguments), types(point.results));
    let (mut parameters, mut written, mut read) = (Vec::new(), String::new(), String::new());
    for (index, (kind, lua)) in arguments.iter().zip(point.arguments).enumerate() {
        let argument =
            if index == 0 && *lua == "Unit" { "self".into() } else { format!("arg{index}") };
        let (declared, cast) =
            if *lua == "integer" { ("int".into(), "(int)") } else { (kind.declared(), "") };
        parameters.push(format!("{declared} {argument}"));
        written +=
            &kind.written(&if cast.is_empty() { argument } else { format!("(double){argument}") });
        read += &format!(", {cast}{}", kind.read(index + 1));
    }
    let (result, parameters) = (return_type(&results), parameters.join(", "));
    let after_orig = if parameters.is_empty() { String::new() } else { format!(", {parameters}") };
    let call = format!("Message.Begin().With(\"{name}\"){written}.Send(Callback.CallOriginal)");
    let (keep, answer) = match results.len() {
        0 => ("", String::new()),
        1 => ("var result = ", ".With(result)".to_owned()),
        count => {
            ("var result = ", (1..=count).map(|it| format!(".With(result.Item{it})")).collect())
        }
    };
    let lines = [
        summary(&format!(
            "The rest of a call of `{name}`: the older handlers, and then the game's own code."
        )),
        format!("public delegate {result} orig_{function}({parameters});"),
        summary(&format!(
            "A handler on `{name}`. It may call `orig`, with these or other arguments, or skip it."
        )),
        format!("public delegate {result} hook_{function}(orig_{function} orig{after_orig});"),
        format!("private static readonly orig_{function} original_{function} = ({parameters}) =>"),
        format!("{};", call_and_return(&call, &results)),
        summary(&format!("{} Called by {}.", point.about, point.callers)),
        format!("public static event hook_{function} {function}"),
        "{".to_owned(),
        format!("    add => Handlers.Add(\"{name}\", value, static (handler, message) =>"),
        format!(
            "    {{ {keep}((hook_{function})handler)(original_{function}{read}); Message.Begin(){answer}; }});"
        ),
        format!("    remove => Handlers.Remove(\"{name}\", value);"),
        "}".to_owned(),
    ];
    lines.iter().fold("\n".to_owned(), |all, line| all + "        " + line + "\n")
}
