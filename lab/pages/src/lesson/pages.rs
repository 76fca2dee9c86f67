//! The folder of live pages: the lessons, the lab, and the teacher's page.
//!
//! Each page is a little JSON, which the scripts of assets/live turn into text and controls.

use base64::prelude::{BASE64_STANDARD, Engine};
use framelab_scenarios::{Catalogue, Fix};
use framelab_study::Error;
use serde_json::{Value, json};

use super::course::courses;
use super::source::Excerpt;
use super::{Lesson, Trials, lessons, terminal};
use crate::html::{STYLE, embedded};

macro_rules! assets {
    ($($name:literal),+) => {
        [$(include_str!(concat!("../../assets/", $name))),+]
    };
}

const TEMPLATE: &str = include_str!("../../assets/live/page.html");
const SCRIPTS: [&str; 14] = assets![
    "dom.js",
    "plot.js",
    "live/worker.js",
    "live/simulation.js",
    "live/controls.js",
    "live/charts.js",
    "live/game.js",
    "live/player.js",
    "live/source.js",
    "live/lesson.js",
    "live/lab.js",
    "live/lab_settings.js",
    "live/teacher.js",
    "live/main.js"
];
/// The functions of one frame, which the lab shows.
const FRAME_CODE: [&str; 4] =
    ["frame.rs:frame", "frame.rs:update", "frame.rs:raise_frame_event", "frame.rs:render"];

/// Each file's name and text. `module` is the simulation, compressed with gzip, and `progress` is told how
/// many lessons of all are done.
pub fn site(
    module: &[u8],
    progress: impl Fn(usize, usize),
) -> Result<Vec<(String, String)>, Error> {
    let lessons = lessons();
    let contents = json!({
        "courses": courses(),
        "lessons": Vec::from_iter(lessons.iter().map(|it| json!({ "name": it.name, "title": it.title, "question": it.prediction.question }))),
    });
    let page = |name: &str, mut data: Value| {
        data["contents"] = contents.clone();
        (format!("{name}.html"), TEMPLATE.replacen("/*PAGE*/", &embedded(&data), 1))
    };
    let (mut files, mut answers) = (Vec::new(), Vec::new());
    for (done, lesson) in lessons.iter().enumerate() {
        progress(done, lessons.len());
        let (own, answer) = lesson.page()?;
        files.push(page(&lesson.name, own));
        answers.push(answer);
    }
    files.extend([
        page("lab", lab()),
        page("teacher", json!({ "type": "teacher", "answers": answers })),
        ("live.js".to_owned(), format!("\"use strict\";\n{}", SCRIPTS.join("\n"))),
        ("live.css".to_owned(), STYLE.to_owned() + include_str!("../../assets/live/style.css")),
        // A page that is opened as a file can load a script, and fetch nothing.
        (
            "module.js".to_owned(),
            format!("const MODULE = \"{}\";\n", BASE64_STANDARD.encode(module)),
        ),
        page("index", json!({ "type": "index" })),
    ]);
    Ok(files)
}

fn excerpts<T: AsRef<str>>(paths: &[T]) -> Vec<Excerpt> {
    paths.iter().filter_map(|it| Excerpt::of(it.as_ref())).collect()
}

fn lab() -> Value {
    let entries =
        |catalogue: Catalogue| Vec::from_iter(catalogue.entries().into_iter().map(|it| it.name));
    let fixes = Fix::ALL.map(|it| [it.name(), it.about()]);
    json!({ "type": "lab", "loaders": entries(Catalogue::Loaders), "fixes": fixes, "code": excerpts(&FRAME_CODE) })
}

impl Lesson {
    /// The data of its page, and its answers for the teacher.
    fn page(&self) -> Result<(Value, Value), Error> {
        let trials = &mut Trials::default();
        let ((cases, answer), (_, explanation)) = (self.answer(trials)?, self.solved(trials)?);
        let Self { name, title, prediction, exercise, controls, .. } = self;
        let solution = exercise
            .solution
            .iter()
            .map(|(name, option)| format!("{}: {option}", controls[name].label));
        let answers = json!({
            "name": name,
            "title": title,
            "question": prediction.question,
            "right": prediction.choices[prediction.right],
            "answer": answer,
            "table": terminal::table(self, &cases).cells(),
            "task": exercise.task,
            "solution": Vec::from_iter(solution).join("; "),
            "explanation": explanation,
        });
        let ahead = self.needs_lua().then(|| self.every_outcome(trials)).transpose()?;
        let page = json!({ "type": "lesson", "lesson": self, "answers": answers, "ahead": ahead, "code": excerpts(&self.code) });
        Ok((page, answers))
    }
}
