//! The report of `scan`.

use std::path::Path;

use framelab_scan::{Finding, Kind, Listed, RECORDER_FILE, RECORDER_LINE, Rate, Scan};
use framelab_study::words::{listed, shell_word, two_digits};
use indexmap::IndexMap;

use super::{counted, indented, item, layout, sections};

/// With fewer calls a frame, no handler is likely to be felt.
const HOT_FROM: f64 = 0.1;
const MOST_NAMED: usize = 3;
/// The scene with the most mobs awake, as a player's screen shows it.
const SCENE: &str = "crowd --hero none --pace vsync:60";

/// `typed` names the mod as the user did, and `saved` is the table if the files were written.
pub fn scan(scan: &Scan, typed: &Path, saved: Option<&Path>) -> String {
    let (hot, rare): (Vec<_>, Vec<_>) =
        scan.hooks.iter().partition(|it| it.rate.calls_per_frame >= HOT_FROM);
    let section = |title: &str, all: &[&Listed]| match all {
        [] => String::new(),
        _ => format!("{title}\n{}", String::from_iter(all.iter().map(|it| entry(it)))),
    };
    let doubts = scan.not_followed.iter().map(|it| item(&format!("{it}.")));
    sections([
        opening(scan, &hot),
        section("Hooks that are called often", &hot),
        section("Events, which pay no toll", &Vec::from_iter(&scan.events)),
        section("Hooks that are called now and then", &rare),
        if scan.not_followed.is_empty() {
            String::new()
        } else {
            format!("Not followed\n{}", String::from_iter(doubts))
        },
        format!(
            "Every call of a hooked function takes a detour through the loader, which costs time and garbage: the toll.\n\
             Read from {}; none of it was run. A count is of places in the code that a handler can reach, which a call \
             need not pass. The rates are the catalogue's: `framelab list rates`.\n",
            listed(&scan.assemblies)
        ),
        next_steps(scan, typed, saved),
    ])
}

fn opening(scan: &Scan, hot: &[&Listed]) -> String {
    let [hooks, events] = [(&scan.hooks, "function"), (&scan.events, "event")]
        .map(|(all, noun)| counted(all.len() as u64, noun));
    let heat = match hot {
        [] if scan.hooks.is_empty() => "With no hook, it pays no toll.".to_owned(),
        [] => "All its hooks are called only now and then.".to_owned(),
        [first, others @ ..] => format!(
            "{}{}: about {} a frame in a busy level.",
            if others.is_empty() {
                "One hook is called often, ".to_owned()
            } else {
                format!("{} hooks are called often, and most of all ", hot.len())
            },
            first.name(),
            match two_digits(first.rate.calls_per_frame) {
                1.0 => "once".to_owned(),
                calls => format!("{calls} times"),
            }
        ),
    };
    let flags = [
        (Kind::PassThrough, "A handler only calls the original on"),
        (Kind::TwoHandlers, "Two or more handlers are on"),
        (Kind::LeavesDetour, "A removed handler leaves its detour on"),
    ];
    let flags = flags.into_iter().filter_map(|(kind, start)| {
        let names = Vec::from_iter(
            scan.hooks
                .iter()
                .filter(|it| it.findings.iter().any(|it| it.kind == kind))
                .map(Listed::name),
        );
        let more =
            names.len().checked_sub(MOST_NAMED).filter(|&it| it > 0).map(|it| format!("{it} more"));
        let named = names.iter().take(MOST_NAMED).map(|&it| it.to_owned()).chain(more);
        (!names.is_empty()).then(|| format!("{start} {}.\n", listed(named)))
    });
    let doubt = (!scan.not_followed.is_empty())
        .then_some("It may hook more, in the places under \"Not followed\".\n");
    format!(
        "{} hooks {hooks} and listens to {events}. {heat}\n{}{}",
        scan.name,
        String::from_iter(flags),
        doubt.unwrap_or_default()
    )
}

fn rate(Rate { calls: [low, high], per, source, .. }: &Rate) -> String {
    let calls = if low == high { low.to_string() } else { format!("{low} to {high}") };
    let unit = match *per {
        "frame" | "second" | "step" => format!("a {per}"),
        "mob_step" => "a step for each awake mob".to_owned(),
        "entity_step" => "a step for each awake entity".to_owned(),
        counted => format!("a frame for each {}", counted.replace('_', " ")),
    };
    format!("{calls} {unit} ({source})")
}

fn entry(listed: &Listed) -> String {
    let mut handlers: IndexMap<&str, Vec<&Finding>> =
        listed.handlers.iter().map(|it| (it.as_str(), Vec::new())).collect();
    let mut text = format!("  {}: {}\n", listed.name(), rate(&listed.rate));
    for finding in &listed.findings {
        match finding.handler.as_deref().and_then(|it| handlers.get_mut(it)) {
            Some(own) => own.push(finding),
            None => text += &indented(&format!("! {}", finding.text), 4),
        }
    }
    for (handler, findings) in handlers {
        let texts = |is_wanted: fn(Kind) -> bool| {
            let wanted = findings.iter().filter(|it| is_wanted(it.kind));
            Some(Vec::from_iter(wanted.map(|it| it.text.as_str())).join(", "))
                .filter(|it| !it.is_empty())
        };
        let (garbage, unseen) = (texts(Kind::is_garbage), texts(|it| it == Kind::NotFollowed));
        let is_clean = garbage.is_none() && unseen.is_none();
        text += &format!("    {handler}{}\n", if is_clean { ": no garbage" } else { "" });
        let flag = texts(|it| it == Kind::PassThrough).map(|it| format!("! {it}"));
        let lines = [
            flag,
            garbage.map(|it| format!("garbage: {it}")),
            unseen.map(|it| format!("not followed: {it}")),
        ];
        text.extend(lines.into_iter().flatten().map(|it| indented(&it, 6)));
    }
    text
}

fn next_steps(scan: &Scan, typed: &Path, saved: Option<&Path>) -> String {
    let word = |path: &Path| shell_word(&path.to_string_lossy());
    let compare =
        |flags: String| layout::command(&format!("framelab compare {SCENE} --mod {flags}"));
    let Some(table) = saved else {
        let runtime = if scan.runs_in_framelab { " --runtime dotnet" } else { "" };
        return format!(
            "Does it stutter, and which fix is worth making?\n{}For its table, and a recorder that measures what is guessed:\n{}",
            compare(word(&scan.main_file) + runtime),
            layout::command(&format!("framelab scan {} --out scanned", word(typed)))
        );
    };
    let listener = scan
        .events
        .iter()
        .find(|it| it.name() == "IOnFrameUpdate")
        .and_then(|it| it.handlers.first());
    let place = listener.map_or(
        "give the mod's class the interface IOnFrameUpdate, and start its OnFrameUpdate".to_owned(),
        |it| format!("start {it}"),
    );
    let [recorder, frames, hooks] =
        [RECORDER_FILE, "frames-1.csv", "hooks-1.csv"].map(|it| table.with_file_name(it));
    format!(
        "Saved {}, with these guesses:\n{}To measure them, add {} to the mod's project, and {place} with\n      {RECORDER_LINE}\n\
         Then play for {}, and ask:\n{}{}",
        table.display(),
        compare(word(table)),
        recorder.display(),
        if scan.runs_in_framelab {
            "a minute"
        } else {
            "a minute, from 45 s after the game starts, in a busy level"
        },
        layout::command(&format!("framelab stats {}", word(&frames))),
        compare(word(&hooks)),
    )
}
