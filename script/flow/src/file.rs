//! The two files of Flow, as they are written.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use framelab_document::{Entries, OneOrMore, Version};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Flow")]
pub(super) struct FlowFile {
    #[serde(default, rename = "version")]
    _version: Version,
    #[serde(default)]
    pub(super) about: String,
    /// Files that declare further kinds of node.
    #[serde(default)]
    pub(super) uses: OneOrMore,
    pub(super) nodes: Entries<WrittenNode>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Node")]
pub(super) struct WrittenNode {
    pub(super) is: String,
    /// The hook point of a `Hook` or an `AfterHook`.
    pub(super) point: Option<String>,
    pub(super) with: Entries<Given>,
    pub(super) then: OneOrMore,
    pub(super) otherwise: OneOrMore,
}

/// What an input is given.
#[derive(Clone, Debug)]
pub(super) enum Given {
    Constant(Constant),
    /// A node's name, with a dot and one of its outputs if it has several.
    From(String),
}

#[derive(Clone, Debug)]
pub(super) enum Constant {
    Bool(bool),
    Number(f64),
    Text(String),
    Vector([f64; 3]),
}

impl<'de> Deserialize<'de> for Given {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let raw = Box::<ron::value::RawValue>::deserialize(from)?;
        let text = raw.trim().get_ron();
        let wire = text.get(..4).filter(|it| it.eq_ignore_ascii_case("from")).map(|_| &text[4..]);
        if let Some((name,)) = wire.and_then(|rest| ron::from_str(rest).ok()) {
            return Ok(Self::From(name));
        }
        let expected =
            "expected a finite number, true, false, \"text\", a vector (x, y), or From(\"node\")";
        constant(text).map(Self::Constant).ok_or_else(|| D::Error::custom(expected))
    }
}

fn constant(text: &str) -> Option<Constant> {
    let number = |value: &ron::Value| match value {
        ron::Value::Number(number) => Some(number.into_f64()).filter(|it| it.is_finite()),
        _ => None,
    };
    Some(match ron::from_str(text).ok()? {
        ron::Value::Bool(it) => Constant::Bool(it),
        ron::Value::String(it) => Constant::Text(it),
        ron::Value::Seq(all) => match all.iter().map(number).collect::<Option<Vec<_>>>()?[..] {
            [x, y] => Constant::Vector([x, y, 0.0]),
            [x, y, z] => Constant::Vector([x, y, z]),
            _ => return None,
        },
        other => Constant::Number(number(&other)?),
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Nodes")]
pub(super) struct NodesFile {
    #[serde(default, rename = "version")]
    _version: Version,
    pub(super) nodes: Entries<Declaration>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Node")]
pub(super) struct Declaration {
    #[serde(default)]
    pub(super) about: String,
    /// The name and the type of each port.
    #[serde(default)]
    pub(super) inputs: Entries<String>,
    #[serde(default)]
    pub(super) outputs: Entries<String>,
    /// Whether the node has side effects as well as outputs, and so runs only when a `then` leads to it.
    #[serde(default)]
    pub(super) acts: bool,
    pub(super) lua: String,
}
