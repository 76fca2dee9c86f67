//! The lessons in teaching order, and a class of 45 minutes through each course.

use serde::{Deserialize, Serialize};

use super::Lesson;

macro_rules! files {
    ($($name:literal),+) => {
        [$(include_str!(concat!("../../lessons/", $name, ".ron"))),+]
    };
}

const LESSONS: [&str; 16] = files![
    "frame",
    "variable-step",
    "two-clocks",
    "interpolation",
    "lost-input",
    "spiral",
    "vsync",
    "averages",
    "culling",
    "loading",
    "toll",
    "detour",
    "finalizers",
    "first-use",
    "bindings",
    "amdahl"
];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Course {
    pub(super) title: String,
    about: String,
    /// Each with its minutes in the class. One with 0 is for afterwards.
    pub(super) lessons: Vec<(String, u32)>,
    /// Each with its minutes.
    pub(super) opening: (String, u32),
    pub(super) ending: (String, u32),
    /// The state of the live lab that the ending starts from, and one that solves it.
    pub(super) lab: [String; 2],
    answer: String,
}

fn parsed<T: serde::de::DeserializeOwned>(text: &str) -> T {
    ron::from_str(text)
        .unwrap_or_else(|error| panic!("a built-in lesson is wrong: {error}\n{text:.60}"))
}

/// Every lesson, in teaching order.
pub fn lessons() -> Vec<Lesson> {
    LESSONS.into_iter().map(parsed).collect()
}

pub(super) fn courses() -> Vec<Course> {
    parsed(include_str!("../../lessons/courses.ron"))
}
