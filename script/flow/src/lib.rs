//! Flow: a mod as a graph of nodes, which is compiled to Lua. docs/flow.md has the format.
//!
//! `file` reads it, `kinds` says what each node can be, `graph` checks it, and `lua` and `svg` write it.

mod file;
mod graph;
mod kinds;
mod layout;
mod lua;
mod names;
mod svg;

use std::path::Path;
use std::sync::Arc;

use framelab_script::{ReadFile, Source, Translation, Translator};
use framelab_sim::PointInfo;

use file::{FlowFile, NodesFile};
use framelab_document::{Document, InputError};
use graph::Graph;

const GRAPH_ENDING: &str = ".flow.ron";
/// Only these files hold Lua. A graph holds none.
const NODES_ENDING: &str = ".nodes.ron";

/// Whether `path` names a graph.
pub fn is_graph(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(GRAPH_ENDING)
}

/// Whether `path` names a file that declares kinds of node.
pub fn declares_nodes(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(NODES_ENDING)
}

/// A graph that has been checked.
pub struct Flow {
    graph: Graph,
    translation: Translation,
}

impl Flow {
    /// Reads the graph at `path`, for a game that has these hook points.
    pub fn open(path: &Path, points: &[PointInfo]) -> Result<Self, InputError> {
        let source = Source::open(path, Default::default())
            .map_err(|it| InputError::new(it.place, it.cause))?;
        Self::read(path, &|file| source.read(file), points)
    }

    /// Like [`Self::open`], and `read` gives the files of the graph's folder.
    pub fn read(path: &Path, read: ReadFile, points: &[PointInfo]) -> Result<Self, InputError> {
        let open = |file: &str| match read(file)? {
            Some(text) => Ok(Document::at(&path.with_file_name("").join(file), text)),
            None => Err(format!("the graph's folder has no {file}")),
        };
        let entry = path.file_name().unwrap_or_default().to_string_lossy();
        let document =
            open(&entry).map_err(|cause: String| InputError::new(path.display(), cause))?;
        let FlowFile { about, uses, nodes, .. } = document.parse()?;

        let mut kinds = kinds::built_in();
        for file in uses.as_list() {
            let refuse = |cause: String| document.error_at(file, cause);
            let unsuited =
                format!("nodes are declared in a file whose name ends in {NODES_ENDING}");
            let library =
                if declares_nodes(file) { open(file) } else { Err(unsuited) }.map_err(refuse)?;
            for (name, declared) in library.parse::<NodesFile>()?.nodes.0 {
                let kind = kinds::declared(&name, declared, file, &kinds);
                kinds.push(kind.map_err(|cause| {
                    library.error_at(&format!("\"{name}\""), format!("`{name}`: {cause}"))
                })?);
            }
        }
        let graph = Graph::check(about, nodes.0, &kinds, points)
            .map_err(|fault| fault.in_file(&document))?;
        let translation = lua::write(&graph, &entry).map_err(|fault| fault.in_file(&document))?;
        Ok(Self { graph, translation })
    }

    /// The Lua that the graph compiles to.
    pub fn lua(&self) -> &str {
        &self.translation.lua
    }

    /// A drawing of the graph.
    pub fn svg(&self) -> String {
        svg::draw(&self.graph)
    }

    /// Each kind of node that needs no declaring, with its inputs and outputs, and what it does.
    pub fn built_in_nodes() -> Vec<(String, String)> {
        kinds::built_in().iter().map(|kind| (kind.to_string(), kind.about.clone())).collect()
    }

    /// Compiles the graph at `path` again at each reload.
    pub fn translator(path: &Path, points: &[PointInfo]) -> Translator {
        let (path, points) = (path.to_owned(), points.to_vec());
        Arc::new(move |read| {
            Self::read(&path, read, &points).map(|it| it.translation).map_err(|it| it.to_string())
        })
    }
}

/// What is wrong with one node.
struct Fault {
    node: String,
    cause: String,
}

impl Fault {
    fn in_file(self, document: &Document) -> InputError {
        document.error_at_entry(&self.node, format!("node `{}`: {}", self.node, self.cause))
    }
}
