//! What concerns .NET, on a machine that has none.

use crate::test_dir::TestDir;
use crate::{Outcome, number};

fn run_without(dir: &TestDir, line: &str) -> Outcome {
    Outcome::of(dir.command(line).env("DOTNET_ROOT", dir.path()))
}

#[test]
fn the_error_says_what_to_install() {
    let dir = TestDir::empty();
    for line in [
        "run --runtime dotnet",
        "compare --runtime dotnet",
        "sweep --seeds 0..2 --runtime dotnet",
        "machine --check gpu",
    ] {
        let refused = run_without(&dir, line);
        let says_what =
            refused.stderr.contains(".NET 10 SDK") && refused.stderr.contains("DOTNET_ROOT");
        assert!(refused.code == 2 && says_what, "{line}: {}", refused.stderr);
    }
}

#[test]
fn a_mod_in_csharp_is_run_only_when_real_dotnet_is_asked_for() {
    let refused = TestDir::with("Mine.cs", b"").run("run --mod Mine.cs");
    let says_why = refused.stderr.contains("--runtime dotnet") && refused.stderr.contains("trust");
    assert!(refused.code == 2 && says_why, "{}", refused.stderr);
}

#[test]
fn machine_still_writes_a_profile_and_says_what_it_kept() {
    let dir = TestDir::empty();
    let text = run_without(&dir, "machine").stdout;
    assert!(
        text.contains("Nothing was measured") && text.contains("Kept from the profile software"),
        "{text}"
    );
    assert_eq!(run_without(&dir, "machine").code, 2);

    let machine: serde_json::Value =
        serde_json::from_str(&run_without(&dir, "machine --force --json").stdout).unwrap();
    let budget = machine["cache_bytes"].as_u64().map_or(16 << 20, |cache| cache / 2);
    assert_eq!(machine["young_budget_bytes"], budget);
    let collections =
        |more: &str| dir.json(&format!("run crowd --console native {more}"))["collections"].take();
    assert_eq!(
        collections("--profile machine.ron"),
        collections(&format!("--set heaps.young_budget_bytes={budget}"))
    );
}

#[test]
fn the_model_has_the_two_patched_loaders() {
    let [real, suppressed, cached] = ["dccm", "suppressed-finalizer", "cached-chain"].map(|it| {
        crate::json(&format!("run walk --console native --pace 108 --seconds 20 --loader {it}"))
    });
    let [garbage, pause] = ["garbage_kb_per_frame", "pause_ms_median"];
    assert_eq!(suppressed[garbage], real[garbage]);
    assert!(
        number(&suppressed["gen1_share"]) < 0.2
            && number(&suppressed[pause]) < number(&real[pause]) / 3.0
    );
    assert!(number(&cached[garbage]) < number(&real[garbage]) / 3.0);
}
