//! Running an ordinary system between two hook calls.
//!
//! A handler may change anything, so a function that calls a hook holds `&mut World`, and can hold
//! no query. It leaves the rest of its work to systems, which it runs from here.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemInput;

/// A system's state between two runs. It is `None` while the system runs.
#[derive(Resource)]
struct Cached<S: System>(Option<Box<S>>);

/// Runs `system` on `input`, and applies its commands. The system must capture nothing.
///
/// Bevy's `run_system_cached_with` does the same, but its 200 ns a call are too slow for work that
/// every frame does.
///
/// # Panics
/// If a resource that the system needs is missing, as `World::resource` does.
pub fn run_now<I: SystemInput, O, M, S: IntoSystem<I, O, M>>(
    world: &mut World,
    system: S,
    input: I::Inner<'_>,
) -> O {
    const { assert!(size_of::<S>() == 0, "systems are cached by their type") };
    let cached = world.get_resource_mut::<Cached<S::System>>().and_then(|mut it| it.0.take());
    let mut system = cached.unwrap_or_else(|| {
        let mut system = Box::new(S::into_system(system));
        system.initialize(world);
        world.insert_resource(Cached::<S::System>(None));
        system
    });
    let output = system.run(input, world);
    world.resource_mut::<Cached<S::System>>().0 = Some(system);
    output.unwrap_or_else(|error| panic!("`{}` cannot run: {error}", std::any::type_name::<S>()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_keeps_its_state_and_its_commands_apply_at_once() {
        fn spawn_and_sum(In(add): In<u32>, mut sum: Local<u32>, mut commands: Commands) -> u32 {
            commands.spawn(Name::new("spawned"));
            *sum += add;
            *sum
        }
        let world = &mut World::new();
        assert_eq!([2, 3].map(|add| run_now(world, spawn_and_sum, add)), [2, 5]);
        assert_eq!(world.query::<&Name>().iter(world).count(), 2);
    }
}
