//! A core's recompiler.

use framelab_console::{Console, CpuOptions, MAIN_RAM, Rom};
use framelab_libretro::Libretro;
use framelab_test_core::Variant;

use crate::test_dir::TestDir;

const EVERYTHING: CpuOptions = CpuOptions { recompiler: true, double_clock: true };

#[test]
fn a_core_with_no_such_options_grants_nothing() {
    let dir = TestDir::new();
    assert_eq!(dir.console().set_cpu(EVERYTHING), Ok(CpuOptions::default()));
}

#[test]
fn a_cores_recompiler_is_on_only_while_it_is_wanted() {
    let dir = TestDir::new();
    let core = dir.file("recompiler.so", &Variant::Recompiler.library());
    let mut console = Libretro::open(&core, Rom::GUEST).unwrap();
    for recompiler in [false, true, true, false] {
        let granted = console.set_cpu(CpuOptions { recompiler, ..EVERYTHING });
        assert_eq!(granted, Ok(CpuOptions { recompiler, double_clock: false }));
        console.load().unwrap();
        let mut is_on = [9];
        console.read_ram(MAIN_RAM.end - 4, &mut is_on).unwrap();
        assert_eq!(is_on, [u8::from(recompiler)]);
    }
}
