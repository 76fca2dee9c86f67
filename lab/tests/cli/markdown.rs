//! Users' text stays text in a sweep's Markdown.

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::test_dir::TestDir;

/// What a reader sees. It fails on any markup but the report's own.
fn shown(markdown: &str) -> String {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    let parts = Parser::new_ext(markdown, options).map(|event| match event {
        Event::Text(text) => {
            assert!(!text.contains(['@', '#']), "GitHub would link {text}");
            text.to_string()
        }
        Event::Code(text) => text.to_string(),
        Event::Start(
            Tag::Heading { .. } | Tag::Paragraph | Tag::List(None) | Tag::Item | Tag::Table(_),
        )
        | Event::Start(Tag::TableHead | Tag::TableRow | Tag::TableCell)
        | Event::End(_) => "\n".to_owned(),
        other => panic!("{other:?} in {markdown}"),
    });
    parts.collect()
}

#[test]
fn errors_and_names_are_shown_as_they_were_written() {
    let error = "List<Mob> is *empty*, `a` ``b [c](d) | &lt; __init__ @me #1 $x$ ~~y~~ <!-- z";
    let dir =
        TestDir::with("fails.lua", format!("function update() error({error:?}) end").as_bytes());
    let (scene, slow) = ("<b>*my* scene", "_[a](b)_&amp;`c.lua");
    dir.write("scene.ron", format!("(name: {scene:?}, seconds: 0.5)"));
    dir.write(slow, "function update() Cost.spend(9000) end");
    let tries = format!("--try fails.lua --try {slow} --fail-on-slower");
    let outcome = dir.run(&format!("sweep scene.ron --seeds 0..3 {tries} --markdown"));
    assert_eq!(outcome.code, 3, "{}", outcome.stderr);
    let shown = shown(&outcome.stdout);
    for text in [error, scene, &format!("\n{slow}\n"), &format!("{slow} is slower")] {
        assert!(shown.contains(text), "{text} in {shown}");
    }
}
