//! `framelab flow`.

use std::path::PathBuf;

use framelab_scenarios::Flow;
use framelab_study::Error;

use super::list::hook_points;
use crate::files::create_svg;
use crate::output::print;

/// Check a mod that is a graph of nodes, and print the Lua that it compiles to
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  framelab flow thing.flow.ron
  framelab flow thing.flow.ron --svg thing.svg
  framelab run walk --mod thing.flow.ron")]
pub(crate) struct Args {
    /// A .flow.ron file
    #[arg(required_unless_present = "nodes")]
    file: Option<PathBuf>,

    /// Draw the graph: into this file, or with none in place of the Lua
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    svg: Option<Option<PathBuf>>,

    /// List every built-in kind of node, with its inputs and outputs
    #[arg(long, conflicts_with_all = ["file", "svg"])]
    nodes: bool,
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    let Some(file) = &args.file else {
        let lines = Flow::built_in_nodes().into_iter().map(|(kind, about)| match about.as_str() {
            "" => format!("{kind}\n"),
            about => format!("{kind}\n    {about}\n"),
        });
        return print(&lines.collect::<String>());
    };
    let flow = Flow::open(file, &hook_points()?)?;
    match &args.svg {
        None => print(flow.lua()),
        Some(None) => print(&flow.svg()),
        Some(Some(path)) => {
            create_svg(path)?.finish_with(flow.svg().as_bytes()).and_then(|()| print(flow.lua()))
        }
    }
}
