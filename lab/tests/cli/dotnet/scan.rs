use std::sync::LazyLock;

use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{copy_fixture, dotnet};
use crate::test_dir::TestDir;
use crate::{number, rows};

const LIBRARIES: [&str; 2] = ["GameProxy.dll", "Shared.dll"];

/// The files of tests/csharp/Tricky in a Debug and a Release build, each with its name.
static BUILDS: LazyLock<[Vec<(&str, Vec<u8>)>; 2]> = LazyLock::new(|| {
    let dir = TestDir::empty();
    copy_projects(&dir);
    ["Debug", "Release"].map(|build| {
        dotnet(&dir, &format!("build Tricky -c {build} -o {build}"));
        let read = |name| (name, std::fs::read(dir.path().join(build).join(name)).unwrap());
        ["Tricky.dll"].into_iter().chain(LIBRARIES).map(read).collect()
    })
});

fn copy_projects(dir: &TestDir) {
    copy_fixture(dir, "Directory.Build.props");
    for project in ["GameProxy", "Shared", "Tricky"] {
        ["cs", "csproj"]
            .into_iter()
            .for_each(|it| copy_fixture(dir, &format!("{project}/{project}.{it}")));
    }
}

fn dir_with(build: &[(&str, Vec<u8>)]) -> TestDir {
    let dir = TestDir::empty();
    build.iter().for_each(|(name, bytes)| dir.write(&format!("mod/{name}"), bytes));
    dir
}

/// Each hook or event as `name: handlers: findings`.
fn lines(scan: &Value, list: &str, key: &str) -> Vec<String> {
    let words = |all: &Value, of: fn(&Value) -> &Value| {
        Vec::from_iter(all.as_array().unwrap().iter().map(|it| of(it).as_str().unwrap())).join(", ")
    };
    let line = |it: &Value| {
        let (handlers, findings) =
            (words(&it["handlers"], |it| it), words(&it["findings"], |it| &it["kind"]));
        format!("{}: {handlers}: {findings}", it[key].as_str().unwrap()).trim_end().to_owned()
    };
    scan[list].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn every_way_to_add_a_handler_is_followed_in_debug_and_release_builds() {
    let hooks = [
        "Mob.canUpdate: Main.CanUpdate: linq, closure, delegate",
        "Mob.postUpdate: Outer.Inner.After: object",
        "Mob.preUpdate: Main.Quiet: pass_through",
        "Mob.fixedUpdate: Main.Step: leaves_detour",
        "Hero.postUpdate: Main.Sorts or Main.Disposes: string, array",
        "Hero.preUpdate: Main.Guarded: leaves_detour",
        "Mob.onTouch: lambda 2 in Loud.ctor: string",
        "Mob.onDamage: lambda 1 in Main.Initialize, lambda 2 in Main.Initialize: two_handlers, string, haxe_string, box",
        "Archer.shoot: Main.Dynamic: dynamic",
        "Merchant.buy: Main.ByName: array",
        "Merchant.sell: Main.ByName: array",
        "Mob.lock: Main.Clean:",
        "_Boot.main: lambda 6 in Main.Initialize: pass_through",
        "Hero.onDamage: Main.Throws: two_handlers",
        "Mob.onDie: Loud.OnDie:",
        "Beheaded.kill: Main.ByName: array",
        "Hero.curse: Main.Curse:",
        "Hero.heal: an unknown handler that Main.Initialize adds: not_followed",
        "Hero.kill: Main.KillOne or Main.KillOther:",
        "Hero.wakeup: lambda 2 in Main.ctor: pass_through",
        "_Mob.__constructor__: lambda 3 in Main.Initialize:",
        "_Save.fileName: lambda 4 in Main.Initialize: pass_through",
        "Hero.init: Main.Initialize.Count: array",
        "Hero.onDie: Main.HeroDies:",
        "Zombie.onDie: Main.ByName: array",
        "en.Door.open: lambda 1 in Doors.Install: array",
        "ui.Door.open: lambda 5 in Main.Initialize: pass_through",
    ];
    let events = [
        "IOnFrameUpdate: Main.OnFrameUpdate: object, enumerator, iterator, static_call, game_call",
        "IOnHeroUpdate: Loud.OnHeroUpdate: not_followed",
    ];
    for build in &*BUILDS {
        let scan = dir_with(build).json("scan mod/Tricky.dll");
        assert_eq!(lines(&scan, "hooks", "hook"), hooks);
        assert_eq!(lines(&scan, "events", "event"), events);
        assert!(
            matches!(&scan["not_followed"].as_array().unwrap()[..], [only] if only.as_str().unwrap().contains("CreateHook"))
        );
    }
}

#[test]
fn a_folder_gives_what_its_dll_gives_and_a_missing_library_is_named() {
    let dir = dir_with(&BUILDS[1]);
    dir.write("mod/native.dll", "MZ");
    let scan = dir.json("scan mod/Tricky.dll");
    assert_eq!(
        (&scan["assemblies"], &dir.json("scan mod")),
        (&json!(["Tricky.dll", "Shared.dll"]), &scan)
    );
    dir.write("mod/modinfo.json", "\u{feff}{\"name\": \"T\", \"assemblies\": [\"Tricky.dll\"]}");
    assert_eq!(dir.json("scan mod"), scan);

    std::fs::remove_file(dir.path().join("mod/Shared.dll")).unwrap();
    assert!(dir.run("scan mod").stdout.contains("not followed: calls into Shared"));
}

#[test]
fn a_real_mods_dll_runs_as_its_table_and_the_saved_run_needs_no_dll() {
    let dir = dir_with(&BUILDS[1]);
    let run =
        |own: &str| dir.json(&format!("run crowd --hero none --seconds 5 --pace 60 --mod {own}"));
    assert_eq!(dir.run("scan mod --out scanned").code, 0);
    assert_eq!(rows(dir.read("scanned/hooks.csv").split('#').next().unwrap()).len(), 29);
    let (of_dll, of_table) = (run("mod/Tricky.dll --out saved"), run("scanned/hooks.csv"));
    assert_eq!(
        (&of_dll["hooks"], &of_dll["mods"]["Tricky"]),
        (&of_table["hooks"], &of_table["mods"]["hooks"])
    );
    assert_eq!(of_dll["advice"][0]["hook"], "Mob.canUpdate");
    assert!(number(&of_dll["meters"]["loader.static_call"]["count_per_frame"]) > 1.0);
    assert!(of_dll["warnings"][0].as_str().unwrap().contains("the scan may have missed a hook"));

    std::fs::remove_dir_all(dir.path().join("mod")).unwrap();
    assert_eq!(dir.json("replay saved")["matches"], true);
}

#[test]
fn the_recorder_compiles_in_a_real_mods_project_and_is_not_scanned() {
    let dir = dir_with(&BUILDS[1]);
    assert_eq!(dir.run("scan mod --out Tricky").code, 0);
    copy_projects(&dir);
    dir.write("Tricky/Names.cs", "class Path; class Type; class Console;");
    dir.write(
        "Tricky/Tricky.cs",
        dir.read("Tricky/Tricky.cs").replace("Console.", "System.Console."),
    );
    dotnet(&dir, "build Tricky -c Release -o built -warnaserror -p:LangVersion=12");
    assert_eq!(dir.json("scan built"), dir.json("scan mod"));
}

#[test]
fn a_native_a_truncated_and_a_hookless_dll_each_get_their_cause() {
    let (dir, whole) = (dir_with(&BUILDS[1]), &BUILDS[1][0].1);
    // A native DLL is one whose header points to no .NET metadata.
    let directories = u32::from_le_bytes(whole[0x3c..0x40].try_into().unwrap()) as usize + 120;
    let mut native = whole.clone();
    native[directories + 14 * 8..][..8].fill(0);
    dir.write("native.dll", native);
    dir.write("cut.dll", &whole[..whole.len() / 2]);
    dir.write("end.dll", &whole[..whole.len() - 1]);
    dir.write("text.dll", "class Mod {}");
    for (file, cause) in [
        ("native.dll", "native DLL"),
        ("cut.dll", "cut short"),
        ("end.dll", "cut short"),
        ("text.dll", "build it first"),
        ("mod/GameProxy.dll", "it has no hooks"),
    ] {
        for command in ["scan", "run --mod"] {
            let refused = dir.run(&format!("{command} {file}"));
            let says_why = refused.stderr.contains(file) && refused.stderr.contains(cause);
            assert!(refused.code == 2 && says_why, "{}", refused.stderr);
        }
    }
}

#[test]
fn seeded_damage_gives_a_result_or_a_message() {
    let (dir, mut random) = (TestDir::empty(), rand_chacha::ChaCha8Rng::seed_from_u64(21));
    let mut codes = std::collections::BTreeSet::new();
    for trial in 0..300 {
        let mut bytes = BUILDS[trial % 2][0].1.clone();
        for _ in 0..random.random_range(1..=8) {
            let at = random.random_range(0..bytes.len());
            bytes[at] = [0, 0xff, random.random()][trial % 3];
        }
        dir.write("damaged.dll", bytes);
        let outcome = dir.run("scan damaged.dll");
        assert!(
            outcome.code == 0 || outcome.stderr.starts_with("error: damaged.dll: "),
            "{trial}: {}",
            outcome.stderr
        );
        codes.insert(outcome.code);
    }
    assert_eq!(codes, [0, 2].into());
}
