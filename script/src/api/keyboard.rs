use framelab_sim::{Key, Keyboard, UnknownName};

use crate::binding::bindings;

bindings! {
    /// The keys, by the names that a plan uses: `"Left"`, `"Space"`, `"X"`, `"LeftShift"`, `"Numpad4"`.
    mod Keyboard;

    /// Whether the key is down in this frame.
    fn down(stack, key: &str) -> bool {
        let key = named(key)?;
        stack.with_world(|world| world.resource::<Keyboard>().down().contains(key))?
    }

    /// Whether the key went down in this frame.
    fn pressed(stack, key: &str) -> bool {
        let key = named(key)?;
        stack.with_world(|world| world.resource::<Keyboard>().pressed().contains(key))?
    }
}

fn named(name: &str) -> Result<Key, String> {
    let exact = Key::ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|it| it.1);
    let loose = || UnknownName::choose("key", name, Key::ALL.iter().copied());
    exact.map_or_else(loose, Ok).map_err(|unknown| unknown.to_string())
}
