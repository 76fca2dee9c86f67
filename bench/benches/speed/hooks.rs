//! One call of a hook point, whose body is a system that looks up a component.

use std::hint::black_box;

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_scenarios::Scenario;
use framelab_sim::{CallSite, Hooking, Ledger, PointBody, SystemBody};

use crate::{Benchmark, Result};
use point::IsNamed;

const CALLS: u32 = 1_000;

mod point {
    use bevy_ecs::prelude::*;

    framelab_sim::hook_point! {
        /// Whether an entity has a name.
        IsNamed = "Entity.isNamed", is_named(Entity) -> bool, called by "the benchmark"
    }

    fn is_named(In(entity): In<Entity>, names: Query<&Name>) -> bool {
        names.contains(entity)
    }
}

pub(crate) fn benchmarks() -> Result<Vec<Benchmark>> {
    let unhooked = || calls(|_| (), CallSite::<IsNamed>::call);
    let direct = calls(|_| (), SystemBody::<IsNamed>::run)?;
    let pass_through = |app: &mut App| {
        let owner = app.world_mut().resource_mut::<Ledger>().register_mod("bench");
        app.world_mut().hook::<IsNamed>(owner, |world, original, it| Ok(original.call(world, it)));
    };
    let hooked = calls(pass_through, CallSite::<IsNamed>::call)?;
    let benchmarks = [
        Benchmark::new("a hook point with no detour", unhooked()?)
            .against("its body, run directly", direct),
        Benchmark::new("a `cached` crossing", hooked)
            .against("the same call unhooked", unhooked()?),
    ];
    Ok(benchmarks.map(|benchmark| benchmark.in_batches_of(CALLS)).into())
}

fn calls<T: FromWorld>(
    prepare: impl FnOnce(&mut App),
    call: impl Fn(&mut T, &mut World, Entity) -> bool,
) -> Result<impl FnMut()> {
    let mut app = Scenario::parse("bench", "(hero: asleep, loader: \"cached\")")?.assemble()?;
    prepare(&mut app);
    let entity = app.world_mut().spawn(Name::new("one")).id();
    let mut callee = T::from_world(app.world_mut());
    Ok(move || {
        let world = app.world_mut();
        (0..CALLS).for_each(|_| _ = black_box(call(&mut callee, world, black_box(entity))));
    })
}
