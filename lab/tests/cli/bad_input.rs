use crate::framelab;

#[test]
fn bad_arguments_are_exit_2_with_the_place_the_cause_and_the_nearest_name() {
    for (line, expected) in [
        ("run wlak", ["SCENE", "unknown scene `wlak`", "nearest is `walk`"]),
        ("run gone.ron", ["gone.ron", "cannot read the file", "error"]),
        ("swep", ["'swep'", "unrecognized subcommand", "'sweep'"]),
        ("run --sead 3", ["'--sead'", "unexpected argument", "'--seed'"]),
        ("run --seed -1", ["--seed", "'-1'", "a whole number"]),
        ("run --seconds 0", ["--seconds", "'0'", "above 0"]),
        ("run --seconds inf", ["--seconds", "from 0 to 86400", "not inf"]),
        ("run --hero kriby", ["--hero", "unknown hero `kriby`", "nearest is `kirby`"]),
        ("run --profile gup", ["--profile", "unknown profile `gup`", "nearest is `gpu`"]),
        ("run --pace vsink:60", ["--pace", "unknown pace", "nearest is `vsync:60`"]),
        ("run --budget fps", ["--budget", "'fps'", "KEY=MAX"]),
        ("run --budget frame_ms.p9=1", ["--budget", "unknown figure", "nearest is `frame_ms.p9"]),
        ("run --budget vsync.hz=1", ["--budget vsync.hz=1", "exists only under", "vsync:HZ"]),
        ("run --png x.png --png-at 51", ["--png-at", "the run ends", "50 s"]),
        ("run --fix sprite-hok", ["--fix", "unknown fix `sprite-hok`", "nearest is `sprite-hook`"]),
        ("compare --try four,cachd", ["--try four,cachd", "unknown variant", "is `cached`"]),
        ("compare --try drp:Main.update", ["--try", "unknown what-if `drp`", "nearest is `drop`"]),
        ("compare --try drop:Main.updat", ["drop:Main.updat", "unknown hook", "is `Main.update`"]),
        ("compare --try gone.ron", ["gone.ron", "cannot read the file", "error"]),
        ("compare --repeats 1", ["--repeats", "'1'", "2..=1000"]),
        ("compare --threshold NaN", ["--threshold", "'NaN'", "from 0 to 100"]),
        ("heap --young-budget 0", ["--young-budget", "'0'", "1024"]),
        ("heap --finalizers-per-frame 999", ["--bytes-per-frame", "126503 is less", "held"]),
        ("heap --frames 4000000000", ["--frames", "too long", "fewer frames"]),
        ("list hoks", ["PART", "unknown part `hoks`", "nearest is `hooks`"]),
    ] {
        let outcome = framelab(line);
        assert_eq!((outcome.code, outcome.stdout.as_str()), (2, ""), "{line}");
        assert!(
            expected.iter().all(|it| outcome.stderr.contains(it)),
            "{line}: {}",
            outcome.stderr
        );
    }
}
