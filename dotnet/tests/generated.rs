//! The C# that is generated from the hook points and Lua's bindings.

#![cfg(test)]

use std::path::Path;

use framelab_sim::{HookPoints, Profile, Settings, new_app};

#[test]
fn the_generated_csharp_is_current() {
    let mut app = new_app(Settings::new(Profile::unpriced()));
    app.add_plugins(framelab_mobs::plugin);
    let points = app.world().resource::<HookPoints>().all();
    for (name, text) in framelab_dotnet::generated_files(points) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("csharp").join(name);
        if std::env::var_os("UPDATE").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let saved = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(saved == text, "renew {name} with `UPDATE=1 cargo test --workspace current`");
    }
}
