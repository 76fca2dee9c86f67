//! Reports for a browser: one file each, which needs no network.
//!
//! A page is a list of blocks as JSON, and the scripts in `assets/` that show each type of block.

mod block;
mod capture;
mod grid;
mod many_runs;
mod run;

pub(crate) use block::Block;
pub use capture::capture;
pub use many_runs::{comparison, reproduction, sweep};
pub use run::run;
use serde::Serialize;

const TEMPLATE: &str = include_str!("../../assets/page.html");
pub(crate) const STYLE: &str = include_str!("../../assets/style.css");
const SCRIPTS: [&str; 7] = [
    include_str!("../../assets/dom.js"),
    include_str!("../../assets/elements.js"),
    include_str!("../../assets/plot.js"),
    include_str!("../../assets/scatter.js"),
    include_str!("../../assets/grid.js"),
    include_str!("../../assets/view.js"),
    include_str!("../../assets/frames.js"),
];

/// A report, ready to be written as HTML.
#[derive(Serialize)]
pub struct Page {
    pub(crate) title: String,
    pub(crate) blocks: Vec<Block>,
}

impl Page {
    /// The whole HTML file, with its styles, scripts and data.
    pub fn to_html(&self) -> String {
        TEMPLATE
            .replacen("/*STYLE*/", STYLE, 1)
            .replacen("/*SCRIPT*/", &SCRIPTS.join("\n"), 1)
            .replacen("/*PAGE*/", &embedded(self), 1)
    }
}

/// `data` as JSON with no `<`, so that nothing in it can close the `<script>` element that holds it.
pub(crate) fn embedded(data: &impl Serialize) -> String {
    serde_json::to_string(data).unwrap_or_default().replace('<', r"\u003c")
}
