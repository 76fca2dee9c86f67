//! Pages for a browser: one file each, which needs no network.
//!
//! A page is a list of [`Block`]s as JSON, and the scripts in `assets/` that show each type.

mod block;
mod capture;
mod many_runs;
mod run;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub(crate) use block::Block;
pub(crate) use capture::capture;
pub(crate) use many_runs::{comparison, reproduction, sweep};
pub(crate) use run::run;

use crate::error::Error;
use crate::files::{PendingFile, REPORT};

const FRAME: &str = include_str!("../../assets/page.html");
const SCRIPTS: [&str; 3] = [
    include_str!("../../assets/elements.js"),
    include_str!("../../assets/plot.js"),
    include_str!("../../assets/frames.js"),
];

#[derive(Serialize, Deserialize)]
pub(crate) struct Page {
    pub(crate) title: String,
    pub(crate) blocks: Vec<Block>,
}

impl Page {
    pub(crate) fn save(&self, path: &Path) -> Result<(), Error> {
        PendingFile::create(path)?.finish_with(self.to_html().as_bytes())
    }

    pub(crate) fn to_html(&self) -> String {
        // With no `<`, nothing in the JSON can end its element.
        let json = serde_json::to_string(self).unwrap_or_default().replace('<', r"\u003c");
        FRAME
            .replacen("/*STYLE*/", include_str!("../../assets/style.css"), 1)
            .replacen("/*SCRIPT*/", &SCRIPTS.join("\n"), 1)
            .replacen("/*PAGE*/", &json, 1)
    }

    /// The chart of frames in the report that a worker has saved in `folder`.
    fn frames_in(folder: &Path) -> Option<block::Frames> {
        let html = std::fs::read_to_string(folder.join(REPORT)).ok()?;
        let (json, _) = html.split_once(r#"id="page">"#)?.1.split_once('<')?;
        serde_json::from_str::<Self>(json).ok()?.blocks.into_iter().find_map(|block| match block {
            Block::Frames(frames) => Some(frames),
            _ => None,
        })
    }
}
