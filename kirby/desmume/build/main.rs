//! Compiles the emulator, and then the shim through which the crate drives it.

mod cache;
mod emulator;
mod source;

use std::error::Error;
use std::path::{Path, PathBuf};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SHIM: [&str; 4] = ["console", "left_out", "memory", "outside"];

fn main() {
    if let Err(error) = build() {
        println!("cargo::error={}", error.to_string().replace('\n', " "));
    }
}

fn build() -> Result<()> {
    for folder in ["shim", "stand_ins", "units"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    let out = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo gave no OUT_DIR")?);
    let compiler_version = compiler_version()?;
    let source = source::find(&out)?;
    let settings = settings(&source);

    let archive = out.join(format!("lib{}.a", emulator::LIBRARY));
    let key = emulator::key(&settings, &compiler_version)?;
    cache::fetch_or_make(key, &archive, || emulator::compile(&settings, &source))?;

    // Whole, because the emulator calls back into it, and a linker reads an archive only once.
    settings
        .clone()
        .opt_level(1)
        .files(SHIM.map(|name| format!("shim/{name}.cpp")))
        .link_lib_modifier("+whole-archive")
        .try_compile("framelab_desmume_shim")?;
    println!("cargo::rustc-link-lib=static={}", emulator::LIBRARY);
    Ok(())
}

fn compiler_version() -> Result<Vec<u8>> {
    let compiler = cc::Build::new().cpp(true).cargo_warnings(false).try_get_compiler()?;
    if compiler.is_like_msvc() {
        return Err("DeSmuME needs GCC or Clang. Build without it by passing `--no-default-features` to cargo".into());
    }
    let answer = compiler.to_command().arg("--version").output();
    let answer = answer.ok().filter(|answer| answer.status.success()).ok_or(format!(
        "DeSmuME needs a C++ compiler, and `{}` does not run. Install one (on Debian, \
         `apt install g++`), name one in CXX, or build without the emulator by passing \
         `--no-default-features` to cargo",
        compiler.path().display()
    ))?;
    Ok(answer.stdout)
}

/// What the emulator and the shim must agree on, since it decides the layout of their types.
fn settings(source: &Path) -> cc::Build {
    let mut build = cc::Build::new();
    build.cpp(true).std("c++14").debug(false).warnings(false).cargo_warnings(false);
    build.flags(["-w", "-Wno-narrowing", "-include", "stand_ins/prelude.h"]);
    // The emulator reads its memories through pointers of every type.
    build.flag("-fno-strict-aliasing");
    // A libretro core in the same process may be DeSmuME too, with all the same names.
    build.flag("-fvisibility=hidden");
    // Its hand-vectorised painter takes 100 s to compile against 15 s, and framelab does not paint.
    build.flags(
        ["SSE", "SSE2", "SSE3", "SSSE3", "SSE4_1", "SSE4_2", "AVX", "AVX2", "AVX512F"]
            .map(|set| format!("-U__{set}__")),
    );
    build.include("stand_ins").include(source).include(source.join("libretro-common/include"));
    build.define("NDEBUG", None);
    if std::env::var("CARGO_CFG_TARGET_POINTER_WIDTH").is_ok_and(|bits| bits == "64") {
        build.define("HOST_64", None);
    }
    if emulator::has_recompiler() {
        build.define("HAVE_JIT", None);
    }
    build
}
