//! A lesson, in a terminal or as a page.

use super::{CLASS_PLAN, Case, Drawing, Findings, LESSONS, Lesson};
use crate::html::{Block, Page};
use crate::text::Table;

const WIDTH: usize = 100;
const SPARK_WIDTH: usize = 72;
const ORIGIN: &str = "All times are modelled, so they are the same on any machine.";

impl Findings {
    fn table(&self) -> Table {
        let mut table =
            Table::new("", &Vec::from_iter(self.cases.iter().map(|case| case.label.as_str())));
        for (row, (name, _)) in self.cases.iter().take(1).flat_map(|case| &case.figures).enumerate()
        {
            table.row(name, self.cases.iter().map(|case| case.figures[row].1.clone()));
        }
        table
    }

    /// The tallest bar of any case, so that all cases are drawn on one scale.
    fn top(&self) -> f32 {
        let values = self.cases.iter().flat_map(|case| match &case.drawing {
            Drawing::Bars(_, values) => &values[..],
            Drawing::Flame(_) => &[],
        });
        values.copied().fold(0.0, f32::max)
    }
}

impl Lesson {
    fn commands(&self) -> String {
        format!("framelab lesson {} --scenario > try.ron\nframelab run try.ron", self.name)
    }
}

/// A lesson for a terminal: the part before the reader's prediction, and the part after it.
pub fn as_text(lesson: &Lesson, findings: &Findings) -> [String; 2] {
    let fill = |text: &str| textwrap::fill(text, WIDTH);
    let drawings: Vec<String> =
        findings.cases.iter().map(|case| drawn(case, findings.top())).collect();
    let (idea, question) = (fill(lesson.idea), fill(&format!("Predict: {}", lesson.question)));
    let (table, drawings, answer) = (findings.table(), drawings.join("\n"), fill(&findings.answer));
    let to_try = fill(&format!("Try: {}", lesson.to_try));
    let commands = textwrap::indent(&lesson.commands(), "  ");
    [
        format!("{}\n\n{idea}\n\n{question}\n\n", lesson.title),
        format!("{table}\n{drawings}\n{answer}\n{ORIGIN}\n\n{to_try}\n{commands}\n"),
    ]
}

fn drawn(case: &Case, top: f32) -> String {
    match &case.drawing {
        Drawing::Bars(unit, values) => {
            let in_each = values.len().div_ceil(SPARK_WIDTH).max(1);
            let marks: Vec<char> = "·▁▂▃▄▅▆▇█".chars().collect();
            let mark = |frames: &[f32]| {
                marks[(8.0 * frames.iter().copied().fold(0.0, f32::max) / top).ceil() as usize]
            };
            let each = if in_each > 1 {
                format!("the largest of {in_each} frames")
            } else {
                "a frame".to_owned()
            };
            let line: String = values.chunks(in_each).map(mark).collect();
            format!("{}: {unit}, up to {top:.1}. Each mark is {each}.\n  {line}\n", case.label)
        }
        Drawing::Flame(slices) => {
            let length = slices.iter().map(|slice| slice.end).fold(0.0, f64::max);
            let column = |millis: f64| (millis / length * 50.0).round() as usize;
            let mut text = format!("{}: one frame, in ms, from left to right.\n", case.label);
            for slice in slices.iter().filter(|slice| column(slice.end) > column(slice.start)) {
                let (name, from) = (" ".repeat(slice.depth) + &slice.name, column(slice.start));
                let (time, bar) = (slice.end - slice.start, "█".repeat(column(slice.end) - from));
                text += &format!("  {name:<18}{time:6.2} {:from$}{bar}\n", "");
            }
            text
        }
    }
}

/// A lesson as a page, which hides the answer until the reader asks for it.
pub fn as_page(lesson: &Lesson, findings: &Findings) -> Page {
    let shown = |case: &Case| {
        let (drawing, picture) = match &case.drawing {
            Drawing::Bars(unit, values) => {
                let text = "One bar for each frame. Every case is on the same scale.".to_owned();
                let (unit, values, top) = (unit.to_string(), values.clone(), findings.top());
                (Block::Bars { text, unit, values, top }, "Its longest frame.")
            }
            Drawing::Flame(slices) => {
                let text = "One frame, from left to right. Under each phase is what ran inside it."
                    .to_owned();
                (Block::Flame { text, slices: slices.clone() }, "That frame.")
            }
        };
        let code = Block::Code { text: case.setup.to_ron() };
        let scenario = vec![Block::note("The scenario that was run:"), code];
        let columns = vec![vec![Block::picture(picture, &case.picture)], scenario];
        (case.label.clone(), vec![drawing, Block::Columns { columns }])
    };
    let inside = vec![
        Block::text(&findings.answer),
        Block::table(&findings.table(), None),
        Block::note(ORIGIN),
        Block::Switch { cases: findings.cases.iter().map(shown).collect() },
        Block::heading("Try"),
        Block::text(lesson.to_try),
        Block::Code { text: lesson.commands() },
    ];
    let mut blocks = vec![
        Block::text(lesson.idea),
        Block::heading("Predict"),
        Block::text(lesson.question),
        Block::Reveal { text: "I have made my prediction: show what happened".to_owned(), inside },
    ];
    let next = CLASS_PLAN.iter().skip_while(|(it, _)| it.name != lesson.name).nth(1);
    blocks.extend(
        next.map(|(next, _)| link(next.title, next.name, " is next in the 45-minute class.")),
    );
    blocks.push(link("All lessons", "index", ""));
    Page { title: lesson.title.to_owned(), blocks }
}

fn link(text: &str, page: &str, after: &str) -> Block {
    Block::Link { text: text.to_owned(), to: format!("{page}.html"), after: after.to_owned() }
}

/// The page that links to every lesson, and lays out a class of 45 minutes.
pub fn index_page() -> Page {
    let mut blocks = vec![
        Block::text(
            "Each lesson is an experiment that was run on a small game. Read the idea, predict, and only then look.",
        ),
        Block::heading("A class in 45 minutes"),
        Block::text(
            "Open, 2 minutes: who has played a game that ran at a high frame rate, and still stuttered? Then, for each lesson, everyone writes a prediction down and compares it with a neighbour's before the answer is shown.",
        ),
    ];
    blocks.extend(CLASS_PLAN.iter().map(|(lesson, minutes)| {
        link(lesson.title, lesson.name, &format!(", {minutes} minutes. {}", lesson.question))
    }));
    blocks.extend([Block::text("Close, 3 minutes: a player says that your mod stutters. Which figure do you ask for, and where do you look first?"), Block::heading("All lessons")]);
    blocks.extend(LESSONS.iter().map(|lesson| link(lesson.title, lesson.name, "")));
    Page { title: "Lessons on the frame loop".to_owned(), blocks }
}

/// The list of lessons, for a terminal.
pub fn index_as_text() -> String {
    let lines: String =
        LESSONS.iter().map(|lesson| format!("  {:<13} {}\n", lesson.name, lesson.title)).collect();
    let route = CLASS_PLAN.map(|(lesson, _)| lesson.name).join(", ");
    format!(
        "Lessons on the frame loop\n{lines}\n`framelab lesson NAME` runs one, and `framelab lesson --out DIR` writes all as pages for a browser.\nA class of 45 minutes: {route}.\n"
    )
}
