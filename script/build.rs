//! Builds stock Lua 5.4 with `c/user.h`, through the extension point that Lua has for that.
//!
//! The flags are set here, because those of `.cargo/config.toml` do not reach `cargo install`.

#[cfg(not(feature = "lua"))]
fn main() {}

#[cfg(feature = "lua")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::env;

    println!("cargo::rerun-if-changed=c");
    let folder = std::path::absolute("c")?.display().to_string().replace('\'', r"'\''");
    let flags = env::var("CFLAGS").unwrap_or_default();
    #[expect(unsafe_code, reason = "lua-src takes flags only from the environment")]
    // SAFETY: this program has one thread.
    unsafe {
        env::set_var("CC_SHELL_ESCAPED_FLAGS", "1");
        env::set_var("CFLAGS", format!("{flags} '-I{folder}' '-DLUA_USER_H=<user.h>'"));
    }
    let lua = lua_src::Build::new().opt_level("2").try_build(lua_src::Lua54)?;
    cc::Build::new().include(lua.include_dir()).file("c/user.c").try_compile("lua_user")?;
    lua.print_cargo_metadata();
    Ok(())
}
