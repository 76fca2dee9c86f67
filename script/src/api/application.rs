use framelab_mobs::step_seconds;
use framelab_sim::{FrameTime, Ledger, Seed, UnknownName};

use crate::binding::{AddedText, bindings};

bindings! {
    /// The run's clock and seed. `os.clock` and `os.time` follow it too, so that runs repeat.
    mod Application;

    /// Seconds from the start of the run to the start of this frame, on the run's clock.
    fn time(stack) -> f64 {
        stack.with_world(|world| world.resource::<FrameTime>().now().seconds())?
    }

    /// The seconds that this frame simulates, which `update` is given too. With `"step"`, those of
    /// one fixed step: scale by that in a handler on a `fixedUpdate`.
    fn dt(stack, of: Option<AddedText>) -> f64 {
        let kinds = [("frame", false), ("step", true)];
        let is_of_step = of.and_then(|it| it.0).map_or(Ok(false), |of| UnknownName::choose("time", of, kinds));
        let is_of_step = is_of_step.map_err(|unknown| unknown.to_string())?;
        stack.with_world(|world| {
            if is_of_step { step_seconds(world).into() } else { world.resource::<FrameTime>().dt().seconds() }
        })?
    }

    /// This frame's number, from 0.
    fn frame(stack) -> i64 {
        stack.with_world(|world| world.resource::<Ledger>().frames() as i64)?
    }

    /// The run's seed, which `math.random` starts from.
    fn seed(stack) -> i64 {
        stack.with_world(|world| world.resource::<Seed>().0 as i64)?
    }
}
