//! The commands, flags, values and JSON keys that a release has promised. The files in `promised/`
//! may only grow.

use serde_json::Value;

use crate::formats::dir_with;
use crate::{framelab, json};

/// Each line is a command and its flags. `=` marks a value, and `[=]` one that may be left out.
#[test]
fn every_command_keeps_its_flags() {
    for line in include_str!("promised/flags.txt").lines() {
        let mut words = line.split(' ');
        let command = words.next().unwrap();
        let help = framelab(&format!("{command} --help"));
        assert_eq!(help.code, 0, "{command}");
        let listed = help.stdout.lines().filter_map(|line| line.strip_prefix("      --"));
        let listed: Vec<String> = listed
            .map(|line| match line.split_once(' ').unwrap_or((line, "")) {
                (name, rest) if rest.starts_with('<') => format!("--{name}="),
                (name, rest) if rest.starts_with('[') => format!("--{name}[=]"),
                (name, _) => format!("--{name}"),
            })
            .collect();
        words.for_each(|flag| assert!(listed.iter().any(|it| it == flag), "{command} {flag}"));
    }
}

#[test]
fn every_flag_keeps_its_values() {
    for (flag, values) in [
        ("", "arrival crowd explore horde load wade walk"),
        ("--hero", "kirby beheaded asleep none"),
        ("--fix", "sprite-hook detour keyboard late-hooks four idle-hooks precompile all none"),
        ("--bindings", "light boxed"),
        ("--lua-gc", "paced auto"),
        ("--keys", "injected real"),
        ("--biome", "quarters belfry greenhouse"),
        ("--enemies", "on off true false"),
        ("--loader", "dccm no-finalizer cached suppressed-finalizer cached-chain"),
        ("--runtime", "model"),
        ("--profile", "software gpu"),
        ("--clock", "model wall"),
        ("--pace", "free 60 vsync:60"),
        ("--what-if", "drop:Hero.move drop:Hero.move@kirby lift:Hero.move merge:Hero.move"),
        ("--try", "four cached boxed light auto-gc paced-gc 2-threads drop:Hero.move"),
    ] {
        for value in values.split(' ') {
            json(&format!("run {flag} {value} --seconds 0.01 --console native"));
        }
    }
}

/// `promised/json_keys.json` gives each command's output with a type in place of each value. `*`
/// stands for every key of a map, and a list's one element for all that its elements hold together.
#[test]
fn every_command_keeps_its_json_keys() {
    let dir = dir_with("release-1");
    let frame = |it: u32| if it % 100 == 50 { 40.0 } else { 10.0 + f64::from(it * 7 % 13) / 10.0 };
    dir.write("beat.txt", (0..1_500).map(|it| format!("{}\n", frame(it))).collect::<String>());
    dir.write("fails.lua", "function update() error('no') end");
    dir.write("loads.ron", "(seconds: 3, plan: [(at: 0.1, do: NextLevel)])");
    dir.write("guess.csv", "hook,calls_per_frame\nMy.update,2..150\n");
    dir.write("beheaded.ron", "(hero: beheaded)");
    let promised: Value = serde_json::from_str(include_str!("promised/json_keys.json")).unwrap();
    for (line, shape) in promised.as_object().unwrap() {
        let outcome = dir.run(&format!("{line} --json"));
        let output = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
        assert_has_shape(&[&output], shape, &format!("`{line}`: "));
    }
}

fn assert_has_shape(values: &[&Value], shape: &Value, path: &str) {
    match shape {
        Value::Object(keys) => {
            for (key, inner) in keys {
                let entries = values.iter().filter_map(|value| value.as_object()).flatten();
                let found = entries.filter(|(name, _)| key == "*" || key == *name).map(|it| it.1);
                assert_has_shape(&found.collect::<Vec<_>>(), inner, &format!("{path}.{key}"));
            }
        }
        Value::Array(element) => {
            let elements = values.iter().filter_map(|value| value.as_array()).flatten();
            assert_has_shape(&elements.collect::<Vec<_>>(), &element[0], &format!("{path}[]"));
        }
        _ => {
            let is_of_type = |value: &&Value| match shape.as_str().unwrap() {
                "number" => value.is_number(),
                "string" => value.is_string(),
                "boolean" => value.is_boolean(),
                "array" => value.is_array(),
                "object" => value.is_object(),
                "summary" => value["state_hash"].is_string() && value["meters"].is_object(),
                other => other == "any",
            };
            assert!(values.iter().any(is_of_type), "{path} is no longer there as {shape}");
        }
    }
}

#[test]
fn saved_tables_keep_their_columns() {
    let dir = dir_with("release-1");
    dir.json("run --seconds 0.1 --console native --out new/run");
    dir.json("sweep --seconds 0.1 --seeds 0..2 --out new/sweep");
    for file in ["run/frames.csv", "sweep/runs.csv"] {
        let [old, new] = [file, &format!("new/{file}")].map(|it| crate::rows(&dir.read(it)));
        assert!(old[0].keys().all(|column| new[0].contains_key(column)), "{file}");
    }
}
