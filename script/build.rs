//! Builds Lua 5.4 with our changes, which are all in `c/user.h`. Lua includes it as `LUA_USER_H`.
//!
//! The flags are set here, because those of `.cargo/config.toml` do not reach `cargo install`.

#[cfg(not(feature = "lua"))]
fn main() {}

#[cfg(feature = "lua")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::env;

    println!("cargo::rerun-if-changed=c");
    let folder = std::path::absolute("c")?.display().to_string().replace('\'', r"'\''");
    let mut flags = env::var("CFLAGS").unwrap_or_default();
    // user.h needs C11, which MSVC does not default to.
    let is_msvc = cc::Build::new().try_get_compiler()?.is_like_msvc();
    flags += if is_msvc { " -std:c11" } else { " -std=gnu11" };
    // With debug assertions, as in `cargo test`, Lua checks every use of its API.
    if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some() {
        flags += " -DLUA_USE_APICHECK";
    }
    #[expect(unsafe_code, reason = "lua-src takes flags only from the environment")]
    // SAFETY: this program has one thread, so nothing else is reading the environment.
    unsafe {
        env::set_var("CC_SHELL_ESCAPED_FLAGS", "1");
        env::set_var("CFLAGS", format!("{flags} '-I{folder}' '-DLUA_USER_H=<user.h>'"));
    }
    let lua = lua_src::Build::new().debug(false).opt_level("2").try_build(lua_src::Lua54)?;
    cc::Build::new().include(lua.include_dir()).file("c/user.c").try_compile("lua_user")?;
    lua.print_cargo_metadata();
    Ok(())
}
