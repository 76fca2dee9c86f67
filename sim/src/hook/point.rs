//! Declaring a hook point.

use super::{PointBody, Wire};

/// A function of the game that mods can hook. It has the same body whether it is hooked or not.
pub trait HookPoint: Sized + Send + Sync + 'static {
    /// The name that mods hook it by.
    const NAME: &'static str;
    /// What the function does, for the manual.
    #[doc(hidden)]
    const ABOUT: &'static str;
    /// Who calls it, for the manual.
    #[doc(hidden)]
    const CALLERS: &'static str;
    /// The function's arguments.
    type Args: Wire;
    /// The function's result.
    type Out: Wire + Default;

    /// The game's own code for the function.
    #[doc(hidden)]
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
