//! A lesson in a terminal: its prediction, and the cases that settle it.

use framelab_study::Error;

use super::chart::{Chart, Stretch};
use super::course::courses;
use super::outcome::{Outcome, Side};
use super::{Lesson, Trials, lessons};
use crate::text::Table;

const WIDTH: usize = 100;
const CHART_WIDTH: usize = 72;
const ORIGIN: &str = "All times are modelled, so they are the same on any machine.";

fn paragraph(text: &str) -> String {
    textwrap::fill(&text.replace('*', ""), WIDTH)
}

/// A lesson for a terminal: the part before the reader's prediction, and the part after it.
pub fn as_text(lesson: &Lesson) -> Result<[String; 2], Error> {
    let (cases, answer) = lesson.answer(&mut Trials::default())?;
    let columns = columns(lesson, &cases);
    let top = columns.iter().flat_map(|(_, side)| values(&side.chart)).fold(0.0, f64::max);
    let charts = Vec::from_iter(columns.iter().map(|(label, side)| drawn(label, &side.chart, top)))
        .join("\n");
    let idea = Vec::from_iter(lesson.idea.iter().map(|it| paragraph(it))).join("\n\n");
    let choices =
        String::from_iter(lesson.prediction.choices.iter().map(|it| format!("  - {it}\n")));
    let [question, task] =
        [("Predict", &lesson.prediction.question), ("Try", &lesson.exercise.task)]
            .map(|(start, it)| paragraph(&format!("{start}: {it}")));
    let (name, table, answer) = (&lesson.name, table(lesson, &cases), paragraph(&answer));
    Ok([
        format!("{}\n\n{idea}\n\n{question}\n{choices}\n", lesson.title),
        format!(
            "{table}\n{charts}\n{answer}\n{ORIGIN}\n\n{task}\nIts page has the controls, and checks your answer:\n  \
             framelab lesson --out lessons\nOr change its scenario:\n  framelab lesson {name} --scenario > try.ron\n  framelab run try.ron\n"
        ),
    ])
}

/// Each side of each case, with its label. A side that no case changes comes once.
fn columns<'a>(lesson: &Lesson, cases: &'a [Outcome]) -> Vec<(String, &'a Side)> {
    let mut all: Vec<(String, &Side)> = Vec::new();
    for ((case, _), outcome) in lesson.prediction.cases.iter().zip(cases) {
        for (index, side) in outcome.sides.iter().enumerate() {
            let is_constant =
                cases.len() > 1 && cases.iter().all(|it| it.sides[index].scenario == side.scenario);
            let parts = [
                if is_constant { "" } else { case },
                if outcome.sides.len() > 1 { &side.label } else { "" },
            ];
            let label = Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join(", ");
            if all.iter().all(|(known, _)| *known != label) {
                all.push((label, side));
            }
        }
    }
    all
}

pub(super) fn table(lesson: &Lesson, cases: &[Outcome]) -> Table {
    let columns = columns(lesson, cases);
    let mut table =
        Table::new("", &Vec::from_iter(columns.iter().map(|(label, _)| label.as_str())));
    for (row, (label, ..)) in lesson.figures.values().enumerate() {
        table.row(label, columns.iter().map(|(_, side)| side.figures[row].clone()));
    }
    table
}

fn values(chart: &Chart) -> Vec<f64> {
    match chart {
        Chart::Bars { bars, .. } => bars.iter().map(|it| it[2]).collect(),
        Chart::Line { points, .. } => points.iter().map(|it| it[1]).collect(),
        Chart::Rows { .. } => Vec::new(),
    }
}

/// `top` is the greatest value of any case, so that all are drawn on one scale.
fn drawn(label: &str, chart: &Chart, top: f64) -> String {
    match chart {
        Chart::Bars { unit, .. } | Chart::Line { unit, .. } => {
            let (values, marks) = (values(chart), Vec::from_iter("·▁▂▃▄▅▆▇█".chars()));
            let mark = |frames: &[f64]| {
                marks[(8.0 * frames.iter().copied().fold(0.0, f64::max) / top).ceil() as usize]
            };
            let line = String::from_iter(
                values.chunks(values.len().div_ceil(CHART_WIDTH).max(1)).map(mark),
            );
            format!("{label}: {unit}, up to {top:.1}, over time.\n  {line}\n")
        }
        Chart::Rows { length, rows, .. } => {
            let row = |(name, boxes): &(String, Vec<Stretch>)| {
                let mut cells = ['·'; CHART_WIDTH];
                for (Stretch(start, end, ..), mark) in
                    boxes.iter().zip(['█', '▒'].into_iter().cycle())
                {
                    let [first, last] =
                        [start, end].map(|it| (it / length * CHART_WIDTH as f64).round() as usize);
                    cells
                        .iter_mut()
                        .take(last.max(first + 1))
                        .skip(first)
                        .for_each(|it| *it = mark);
                }
                format!("  {name:<12}{}\n", String::from_iter(cells))
            };
            format!(
                "{label}: {length:.1} ms, from left to right.\n{}",
                String::from_iter(rows.iter().map(row))
            )
        }
    }
}

/// The list of lessons, for a terminal.
pub fn index_as_text() -> String {
    let all = lessons();
    let line = |name: &String| {
        all.iter().find(|it| it.name == *name).map(|it| format!("  {name:<14} {}\n", it.title))
    };
    let courses = courses().into_iter().map(|it| {
        format!(
            "{}\n{}\n",
            it.title,
            String::from_iter(it.lessons.iter().filter_map(|it| line(&it.0)))
        )
    });
    String::from_iter(courses)
        + "`framelab lesson --out DIR` writes them as live pages for a browser, with a plan for a teacher.\n\
           `framelab lesson NAME` runs one here.\n"
}
