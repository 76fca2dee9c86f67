//! Builds the guard around managed code. Nothing of .NET is needed until run time.

fn main() -> Result<(), cc::Error> {
    println!("cargo::rerun-if-changed=c");
    cc::Build::new().file("c/guard.c").std("c11").try_compile("dotnet_guard")
}
