//! Names every item of the Rust API that a release has promised, with its signature. If one goes or
//! changes, this stops compiling. Lines may be added here, and never removed or changed.

#![cfg(test)]

/// The type has each of these traits.
macro_rules! implements {
    ($type:ty: $($bound:path),+) => {{
        fn check<T: $($bound +)+>() {}
        check::<$type>();
    }};
}

/// The struct has these fields. Without `..`, it has no others, since a program may build one.
macro_rules! fields {
    ($type:ident { $($field:tt: $of:ty),+ }, ..) => {
        let _ = |it: $type| { $(let _: &$of = &it.$field;)+ };
    };
    ($type:ident { $($field:tt: $of:ty),+ }) => {
        let _ = |it: $type| _ = $type { $($field: std::convert::identity::<$of>(it.$field)),+ };
    };
}

/// The enum has these variants. Without `..`, it has no others, since a program may match them all.
macro_rules! variants {
    ($type:ident { $($variant:ident $(($($inside:tt)+))?),+ }, ..) => {
        let _ = |it: $type| matches!(it, $($type::$variant $(($($inside)+))?)|+);
    };
    ($type:ident { $($variant:ident $(($($inside:tt)+))?),+ }) => {
        let _ = |it: $type| match it { $($type::$variant $(($($inside)+))? => {})+ };
    };
}

mod hooking;
mod mobs;
mod render_soft;
mod returned;
mod sim;

#[test]
fn bevy_and_glam_stay_at_versions_that_are_compatible_with_release_1s() {
    let manifest = include_str!("../../../Cargo.toml");
    for (name, version) in [("bevy_app", "0.20."), ("bevy_ecs", "0.20."), ("glam", "0.34")] {
        assert!(manifest.contains(&format!("\n{name} = {{ version = \"{version}")), "{name}");
    }
    let _: fn() -> framelab::bevy_ecs::world::World = bevy_ecs::world::World::new;
    let _: fn() -> framelab::bevy_app::App = bevy_app::App::new;
    let _: framelab::glam::Vec2 = glam::Vec2::ZERO;
}
