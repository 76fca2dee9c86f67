use super::dir_with_mod;
use crate::rows;

const RUN: &str = "walk --hero none --pace 60 --seconds 1 --runtime dotnet --mod Mine.cs";
const HELPERS: &str =
    "int calls; string nothing; int Deeper(int depth) => Deeper(depth + 1) + Deeper(depth + 2);";

/// Runs `statement` in the 10th frame: first in the frame event, and then in a handler.
#[track_caller]
fn assert_fails(statement: &str, cause: &str) {
    let body = format!("if (++calls == 10) {{ {statement} }}");
    for member in [
        format!("public void OnFrameUpdate(double dt) {{ {body} }}"),
        format!(
            "public override void Initialize() => Hook_Boot.render += orig => {{ orig(); {body} }};"
        ),
    ] {
        let dir = dir_with_mod(&format!("{member}\n{HELPERS}"));
        let outcome = dir.run(&format!("run {RUN} --out out"));
        let says_why = outcome.stderr.contains("mod `Mine`") && outcome.stderr.contains(cause);
        assert!(outcome.code == 3 && says_why, "{}: {}", outcome.code, outcome.stderr);
        assert_eq!(rows(&dir.read("out/frames.csv")).len(), 10);
        assert!(dir.read("out/summary.json").contains("\"partial\": true"));
    }
}

#[test]
fn an_exception_names_its_line() {
    assert_fails("throw new Exception(\"no\");", "(Mine.cs:2)");
}

#[test]
fn a_null_reference_is_an_exception() {
    assert_fails("calls = nothing.Length;", "NullReferenceException");
}

#[test]
fn a_stack_overflow_ends_only_the_run() {
    assert_fails("Deeper(0);", "stack overflow");
}

#[test]
fn an_endless_loop_ends_only_the_run() {
    assert_fails("while (true) { }", "a loop with no end");
}

#[test]
fn an_endless_loop_that_allocates_and_calls_the_game_ends_only_the_run() {
    assert_fails(
        "while (true) { nothing = World.hero().position().ToString(); }",
        "a loop with no end",
    );
}

#[test]
fn a_mod_cannot_end_the_process() {
    assert_fails("Environment.Exit(0);", "Environment.Exit");
    assert_fails("Environment.FailFast(\"no\");", "abort");
}

#[test]
fn an_exception_on_the_mods_own_thread_ends_only_the_run() {
    let thread = "var own = new System.Threading.Thread(() => throw new Exception()); own.Start(); own.Join();";
    assert_fails(thread, "a thread of its own");
}

#[test]
fn a_caught_null_reference_is_no_failure() {
    let dir = dir_with_mod(&format!(
        "public void OnFrameUpdate(double dt) {{
             try {{ calls = nothing.Length; }} catch (NullReferenceException) {{ Console.WriteLine(\"caught\"); }}
         }} {HELPERS}"
    ));
    let outcome = dir.run(&format!("run {RUN}"));
    assert!(outcome.code == 0 && outcome.stderr.contains("caught"), "{}", outcome.stderr);
}

#[test]
fn a_failure_in_a_worker_or_while_loading_is_exit_3() {
    let dir = dir_with_mod(&format!("public override void Initialize() => Deeper(0); {HELPERS}"));
    for command in ["run", "compare --try cached", "sweep --seeds 0..2"] {
        let outcome = dir.run(&format!("{command} {RUN}"));
        let said = outcome.stdout + &outcome.stderr;
        assert!(
            outcome.code == 3 && said.contains("mod `Mine`") && said.contains("stack overflow"),
            "{said}"
        );
    }
}
