//! Pages for a browser: one file each, which needs no network.
//!
//! A page is a list of [`Block`]s as JSON, and the scripts in `assets/` that show each type.

mod block;
mod capture;
mod many_runs;
mod run;

pub use block::Block;
pub use capture::capture;
pub use many_runs::{comparison, reproduction, sweep};
pub use run::run;
use serde::Serialize;

const FRAME: &str = include_str!("../../assets/page.html");
const SCRIPTS: [&str; 3] = [
    include_str!("../../assets/elements.js"),
    include_str!("../../assets/plot.js"),
    include_str!("../../assets/frames.js"),
];

#[derive(Serialize)]
pub struct Page {
    pub title: String,
    pub blocks: Vec<Block>,
}

impl Page {
    pub fn to_html(&self) -> String {
        // With no `<`, nothing in the JSON can end its element.
        let json = serde_json::to_string(self).unwrap_or_default().replace('<', r"\u003c");
        FRAME
            .replacen("/*STYLE*/", include_str!("../../assets/style.css"), 1)
            .replacen("/*SCRIPT*/", &SCRIPTS.join("\n"), 1)
            .replacen("/*PAGE*/", &json, 1)
    }
}
