//! The API page and the LuaLS definitions, both made from the bindings.

use std::fmt::Write;

use framelab_sim::PointInfo;

use crate::actors::{self, MAX_CALL_DEPTH, MAX_MESSAGES, MAX_ROUNDS};
use crate::api::MODULES;
use crate::binding::{Binding, MAX_TEMPORARIES, Module, Tag};
use crate::hooks::{MAX_FRAMES_IN_A_ROW, MAX_HANDLERS_ON_A_POINT};
use crate::pacer::TARGET_SHARE;
use crate::vm::{MAX_BYTES, MAX_INSTRUCTIONS, MAX_SECONDS};

const CALLBACKS: [(&str, &str); 2] = [
    ("init()", "Called once, after the mod's files have run, and not again on a reload."),
    (
        "update(dt)",
        "Called in every frame, between updating and drawing. It is not a hook, so the loader adds no cost.",
    ),
];

impl Binding {
    fn arguments(&self) -> impl Iterator<Item = (&str, String)> {
        self.arguments.iter().map(|(name, kind)| match kind().as_str() {
            "any..." if *name == "arguments" => ("...", "any".to_owned()),
            "any..." => (*name, "table?".to_owned()),
            kind => (name.trim_start_matches('_'), kind.to_owned()),
        })
    }

    /// The name that a script calls it by.
    fn path(&self, module: &Module) -> String {
        match self.name {
            "new" => module.name.to_owned(),
            name => format!("{}.{name}", module.name),
        }
    }

    /// `(a: type, b: type): result`.
    fn types(&self) -> String {
        let typed: Vec<_> =
            self.arguments().map(|(name, kind)| format!("{name}: {kind}")).collect();
        format!("({}){}", typed.join(", "), results(&(self.results)()))
    }
}

/// One function of the API. Types are as LuaLS writes them.
#[derive(Clone, Debug)]
pub struct Signature {
    /// The name that a script calls it by, such as `Unit.position`.
    pub path: String,
    /// What it does.
    pub about: &'static str,
    /// Each argument's name and type.
    pub arguments: Vec<(String, String)>,
    /// Each result's type.
    pub results: Vec<String>,
}

/// Every function of the API.
pub fn signatures() -> impl Iterator<Item = Signature> {
    let all = MODULES.iter().flat_map(|module| module.bindings.iter().map(move |it| (module, it)));
    all.map(|(module, binding)| Signature {
        path: binding.path(module),
        about: binding.about,
        arguments: binding.arguments().map(|(name, kind)| (name.to_owned(), kind)).collect(),
        results: (binding.results)(),
    })
}

/// `: a, b`, or nothing for no types.
fn results(types: &[impl AsRef<str>]) -> String {
    let list = types.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    if list.is_empty() { list } else { format!(": {list}") }
}

/// The manual's page on the API, in Markdown.
pub fn api_page(points: &[PointInfo]) -> String {
    let mut page = "# The Lua API\n\n<!-- Made from the bindings in script/src/api. To renew it: UPDATE=1 cargo test --workspace current -->\n\n\
        [Lua mods](lua.md) says how to run one. A type that ends in `?` may be nil. A function whose first argument is an object is \
        also its method, as in `unit:position()`. [Lua's own libraries](lua.md#luas-own-libraries) are there too.\n\n## What a mod defines\n\n| Function | |\n|---|---|\n"
        .to_owned();
    CALLBACKS.iter().for_each(|(name, about)| _ = writeln!(page, "| `{name}` | {about} |"));
    for module in MODULES {
        _ = write!(page, "\n## {}\n\n{}\n\n| Function | |\n|---|---|\n", module.name, module.about);
        for binding in module.bindings {
            let signature = binding.path(module) + &binding.types();
            _ = writeln!(page, "| `{}` | {} |", signature.replace('|', "\\|"), binding.about);
        }
    }
    page += "\n## Hook points\n\n| Point | | Called by |\n|---|---|---|\n";
    for PointInfo { name, about, callers, arguments, results: types, .. } in points {
        let (arguments, results) = (arguments.join(", "), results(types));
        _ = writeln!(page, "| `{name}({arguments}){results}` | {about} | {callers} |");
    }
    let (megabytes, millions) = (MAX_BYTES / 1_000_000, MAX_INSTRUCTIONS / 1_000_000);
    _ = write!(
        page,
        "\n## Limits\n\n| For each mod | |\n|---|---|\n| memory | {megabytes} MB |\n\
         | work in one frame, or in loading | {millions} million instructions, and {MAX_SECONDS} s of real time |\n\
         | handlers on one hook point | {MAX_HANDLERS_ON_A_POINT}; and if {MAX_FRAMES_IN_A_ROW} frames in a row have each left one, the next may add none |\n\
         | temporary vectors at once | {MAX_TEMPORARIES} |\n\
         | the paced collector's target for garbage | {:.0}% of live memory |\n\
         | one actor's work in a step | {} million instructions, and as many temporary vectors as a mod |\n\
         | all actors in a step | {MAX_ROUNDS} rounds and {MAX_MESSAGES} messages, with calls {MAX_CALL_DEPTH} deep |\n",
        100.0 * TARGET_SHARE,
        actors::MAX_INSTRUCTIONS / 1_000_000
    );
    page
}

/// A definitions file for the Lua language server, which gives an editor completion and types.
pub fn definitions(points: &[PointInfo]) -> String {
    let mut file = "---@meta\n-- framelab's API, for the Lua language server. It is made from the bindings, so do not edit it.\n".to_owned();
    file += "\n---@alias HookPoint\n";
    points.iter().for_each(|point| _ = writeln!(file, "---| {:?} # {}", point.name, point.about));
    for module in MODULES {
        define_module(&mut file, module);
        for binding in module.bindings {
            let is_hook = module.tag == Some(Tag::Hook);
            _ = write!(file, "\n---{}\n", binding.about);
            for (name, kind) in binding.arguments() {
                let kind = if is_hook && name == "name" { "HookPoint" } else { &kind };
                _ = writeln!(file, "---@param {name} {kind}");
            }
            (binding.results)().iter().for_each(|kind| _ = writeln!(file, "---@return {kind}"));
            if is_hook && binding.name == "add" {
                points.iter().for_each(|point| file += &overload(point));
            }
            let names: Vec<&str> = binding.arguments().map(|(name, _)| name).collect();
            let names = names.join(", ");
            _ = writeln!(file, "function {}.{}({names}) end", module.name, binding.name);
        }
    }
    file
}

fn define_module(file: &mut String, module: &Module) {
    let class = module.tag.map_or(module.name, Tag::name);
    _ = write!(file, "\n---{}\n---@class {class}\n", module.about);
    if module.tag == Some(Tag::Vector) {
        ["x", "y", "z"].iter().for_each(|axis| _ = writeln!(file, "---@field {axis} number"));
        for operator in ["add(Vector3)", "sub(Vector3)", "mul(number)", "div(number)", "unm"] {
            _ = writeln!(file, "---@operator {operator}: Vector3");
        }
    }
    if let Some(new) = module.bindings.iter().find(|binding| binding.name == "new") {
        _ = writeln!(file, "---@overload fun{}", new.types());
    }
    _ = writeln!(file, "{} = {{}}", module.name);
}

fn overload(point: &PointInfo) -> String {
    let named =
        ["a", "b", "c"].iter().zip(point.arguments).map(|(name, kind)| format!("{name}: {kind}"));
    let (arguments, types) = (named.collect::<Vec<_>>(), results(point.results));
    let original = format!("orig: (fun({}){types})", arguments.join(", "));
    let all = [vec![original], arguments].concat().join(", ");
    format!("---@overload fun(name: {:?}, handler: (fun({all}){types})): HookId\n", point.name)
}
