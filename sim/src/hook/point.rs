//! Declaring a hook point.

use super::{PointBody, Wire};

/// A typed, named function of the host, with one body whether it is hooked or not.
///
/// Declare one with [`hook_point!`](crate::hook_point).
pub trait HookPoint: Sized + Send + Sync + 'static {
    /// The name that mods hook it by.
    const NAME: &'static str;
    /// What it does.
    const ABOUT: &'static str;
    /// Who calls it.
    const CALLERS: &'static str;
    /// What it takes.
    type Args: Wire;
    /// What it gives.
    type Out: Wire + Default;

    /// What runs when it is called.
    type Body: PointBody<Self>;
}

/// Declares a [`HookPoint`] whose body is a system, or with `run by` a [`PointBody`] of its own.
///
/// ```
/// use bevy_ecs::prelude::*;
/// use framelab_sim::{Hook, hook_point};
///
/// hook_point! {
///     /// Whether an entity has a name.
///     IsNamed = "Entity.isNamed", is_named(Entity) -> bool, called by "the roll call"
/// }
///
/// fn is_named(In(entity): In<Entity>, names: Query<&Name>) -> bool {
///     names.contains(entity)
/// }
///
/// fn roll_call(In(entity): In<Entity>, world: &mut World, mut is_named: Hook<IsNamed>) -> bool {
///     is_named.call(world, entity)
/// }
/// ```
#[macro_export]
macro_rules! hook_point {
    (
        $(#[doc = $about:literal])+
        $point:ident = $name:literal, ($args:ty) -> $out:ty, run by $body:ty, called by $callers:literal
    ) => {
        $(#[doc = $about])+
        #[derive(Debug)]
        pub struct $point;

        impl $crate::HookPoint for $point {
            const NAME: &'static str = $name;
            const ABOUT: &'static str = concat!($($about),+).trim_ascii();
            const CALLERS: &'static str = $callers;
            type Args = $args;
            type Out = $out;
            type Body = $body;
        }
    };
    (
        $(#[doc = $about:literal])+
        $point:ident = $name:literal, $system:ident($args:ty) -> $out:ty, called by $callers:literal
    ) => {
        $crate::hook_point! {
            $(#[doc = $about])+
            $point = $name, ($args) -> $out, run by $crate::SystemBody<Self>, called by $callers
        }

        impl $crate::SystemPoint for $point {
            fn system() -> ::bevy_ecs::system::BoxedSystem<::bevy_ecs::system::In<$args>, $out> {
                Box::new(::bevy_ecs::system::IntoSystem::into_system($system))
            }
        }
    };
}
