//! Fitting text to a terminal.

use framelab_study::Answer;
use textwrap::{Options, WordSeparator, WordSplitter};

pub(super) const WIDTH: usize = 100;

fn fill(text: &str, first_indent: &str, later_indent: &str) -> String {
    // Flags and names have hyphens, and must stay whole for a reader to copy.
    let options = Options::new(WIDTH)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options.initial_indent(first_indent).subsequent_indent(later_indent))
        + "\n"
}

/// `note` as an item of a list.
pub(super) fn item(note: &str) -> String {
    fill(note, "  - ", "    ")
}

/// `text` as a paragraph that starts so many `columns` in.
pub fn indented(text: &str, columns: usize) -> String {
    fill(text, &" ".repeat(columns), &" ".repeat(columns))
}

/// Each sentence starts a line.
pub(super) fn answer(answer: &Answer) -> String {
    answer.sentences().map(|sentence| fill(sentence, "", "")).collect()
}

/// An indented command. If it is too long, it goes on over lines that a shell joins again.
pub(super) fn command(command: &str) -> String {
    let (mut text, mut line) = (String::new(), "     ".to_owned());
    for word in command.split(' ') {
        let is_in_quotes = (text.matches('\'').count() + line.matches('\'').count()) % 2 == 1;
        if line.len() + word.len() + 3 > WIDTH && !is_in_quotes && !cfg!(windows) {
            text += &(std::mem::replace(&mut line, "       ".to_owned()) + " \\\n");
        }
        line = format!("{line} {word}");
    }
    text + &line + "\n"
}

/// `text` with each line that is too long wrapped.
pub fn fitted(text: &str) -> String {
    let fit = |line: &str| {
        let (text, indent) = (line.trim_start(), &line[..line.len() - line.trim_start().len()]);
        // The excerpt of a file must stay above its mark.
        let stays = line.chars().count() <= WIDTH || text.starts_with("| ");
        if stays { format!("{line}\n") } else { fill(text, indent, &format!("{indent}  ")) }
    };
    text.lines().map(fit).collect()
}

/// The sections that are not empty, with a blank line between them, and no line too long.
pub(super) fn sections(sections: impl IntoIterator<Item = String>) -> String {
    let sections = sections.into_iter().filter(|section| !section.is_empty());
    sections.map(|it| fitted(&it)).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_command_is_split_only_between_its_words() {
        let long = format!(
            "framelab run {} --mod 'my long name.lua' --seed 3",
            "--fix four ".repeat(6).trim()
        );
        let lines = command(&long);
        assert!(lines.lines().count() == 2 && lines.contains("'my long name.lua'"), "{lines}");
        assert_eq!(
            lines.replace("\\\n", "").split_whitespace().collect::<Vec<_>>().join(" "),
            long
        );
    }
}
