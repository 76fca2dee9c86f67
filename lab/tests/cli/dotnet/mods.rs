use super::{REAL, dir_with_mod, dotnet};
use crate::number;
use crate::test_dir::TestDir;

const ALONE: &str = "--hero none --pace 60 --seconds 1 --runtime dotnet";

#[test]
fn the_twin_plays_and_draws_the_same_with_no_garbage_of_its_own() {
    let dir =
        TestDir::with("Wasteful.cs", include_bytes!("../../../../examples/csharp/Wasteful.cs"));
    dir.write("Fixed.cs", include_bytes!("../../../../examples/csharp/Fixed.cs"));
    let comparison =
        dir.json(&format!("compare walk {ALONE} --repeats 2 --mod Wasteful.cs --try Fixed.cs"));
    let twin = &comparison["variants"][0];
    assert_eq!(twin["same_behaviour"], true);
    let wasteful = &comparison["baseline"];
    assert!(number(&wasteful["meters"]["dotnet.mod_code"]["garbage_kb_per_frame"]) > 10.0);
    assert!(number(&twin["summary"]["mods"]["Fixed"]["garbage_kb_per_frame"]) < 0.2);
}

#[test]
fn a_mod_in_csharp_changes_the_game_as_the_same_mod_in_lua_does() {
    let dir = dir_with_mod(
        "public override void Initialize() =>
             Hook_Entity.takeHit += (orig, self, damage, side) => orig(self, damage * 3, side);",
    );
    let lua = "Hook.add('Entity.takeHit', function(orig, self, damage, side) return orig(self, damage * 3, side) end)";
    dir.write("mine.lua", lua);
    let hash = |more: &str| {
        dir.json(&format!("run crowd {REAL} --pace 60 --seconds 6 {more}"))["state_hash"].take()
    };
    assert_eq!(hash("--mod Mine.cs"), hash("--mod mine.lua"));
    assert_ne!(hash("--mod Mine.cs"), hash(""));
}

#[test]
fn a_mods_own_garbage_is_what_it_allocates() {
    let dir = dir_with_mod(
        "public object kept; public void OnFrameUpdate(double dt) => kept = new byte[50_000];",
    );
    let run = dir.json(&format!("run {ALONE} --mod Mine.cs"));
    assert!((50.0..50.3).contains(&number(&run["mods"]["Mine"]["garbage_kb_per_frame"])));
}

#[test]
fn a_handler_can_be_removed_and_the_console_is_not_standard_output() {
    let dir = dir_with_mod(
        "int calls;
         public override void Initialize() => Hook_Boot.render += Count;
         void Count(Hook_Boot.orig_render orig) {
             orig();
             Console.WriteLine($\"call {++calls} é\");
             if (calls == 3) Hook_Boot.render -= Count;
         }",
    );
    let outcome = dir.run(&format!("run {ALONE} --mod Mine.cs --json"));
    assert!(outcome.stdout.starts_with('{'));
    assert!(
        outcome.stderr.contains("call 3 é") && !outcome.stderr.contains("call 4"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn a_compile_error_has_its_file_and_line() {
    let dir = dir_with_mod("\nint count = \"three\";");
    for command in ["run", "compare", "sweep --seeds 0..2"] {
        let refused = dir.run(&format!("{command} walk {ALONE} --mod Mine.cs"));
        assert!(
            refused.code == 2 && refused.stderr.contains("Mine.cs:3:13: CS0029"),
            "{}",
            refused.stderr
        );
    }
}

#[test]
fn the_starter_runs_as_source_and_as_the_dll_that_dotnet_builds() {
    let dir = TestDir::empty();
    assert_eq!(dir.run("new . --lang csharp").code, 0);
    let source = dir.json("run scenario.ron --pace 60 --seconds 8");
    assert!(number(&source["mods"]["MyMod"]["crossings_per_frame"]) > 0.0);

    dotnet(&dir, "build -c Release -o built -warnaserror");
    let built = dir.json("run scenario.ron --pace 60 --seconds 8 --mod built/MyMod.dll --out out");
    assert_eq!(
        built["mods"]["MyMod"]["crossings_per_frame"],
        source["mods"]["MyMod"]["crossings_per_frame"]
    );

    // Our own assembly does not reference itself, so it is scanned and not run.
    let refused = dir.run(&format!("run {ALONE} --mod built/Framelab.dll"));
    assert!(refused.code == 2 && refused.stderr.contains("it has no hooks"), "{}", refused.stderr);

    std::fs::remove_dir_all(dir.path().join("built")).unwrap();
    assert_eq!(dir.json("replay out")["matches"], true);
}

#[test]
fn what_is_no_mod_is_refused_with_its_cause() {
    let dir = TestDir::with("native.dll", b"MZ and then nothing");
    dir.write("Plain.cs", "class Plain { Unit unit; }");
    dir.write("Empty.cs", "");
    for (file, cause) in [
        ("native.dll", "no .NET assembly"),
        ("Plain.cs", "no class that derives from ModBase"),
        ("Empty.cs", "no class that derives from ModBase"),
    ] {
        let refused = dir.run(&format!("run {ALONE} --mod {file}"));
        let says_why = refused.stderr.contains(file) && refused.stderr.contains(cause);
        assert!(refused.code == 2 && says_why, "{}", refused.stderr);
    }
}

#[test]
fn a_unit_that_was_never_assigned_is_not_alive_and_units_print_their_ids() {
    let dir = dir_with_mod(
        "Unit target;
         public override void Initialize() =>
             Console.WriteLine($\"{target.isAlive()}, {target}, {World.hero()}\");",
    );
    let outcome = dir.run(&format!("run {ALONE} --mod Mine.cs"));
    assert!(
        outcome.code == 0 && outcome.stderr.contains("False, no Unit, Unit "),
        "{}",
        outcome.stderr
    );
}
