use framelab_mobs::{Camera, look_at};
use framelab_render_soft::Screen;

use crate::binding::{Tag, TheCamera, Vector, bindings};

bindings! {
    /// What is in view. `World.camera()` returns the camera.
    mod Camera for Tag::Camera;

    /// The middle of the view, in the level.
    fn position(stack, _camera: TheCamera) -> Vector {
        stack.with_world(|world| world.resource::<Camera>().focus)?.into()
    }

    /// Moves the view at once. From the next frame it eases back to the hero.
    fn set_position(stack, _camera: TheCamera, position: Vector) {
        let position = position.flat()?;
        stack.with_world(|world| look_at(world, position))?
    }

    /// Where a place in the level is on the screen.
    fn world_to_screen(stack, _camera: TheCamera, position: Vector) -> Vector {
        (position.flat()? - stack.with_world(|world| world.resource::<Screen>().scroll)?.as_vec2()).into()
    }

    /// Where a place on the screen is in the level.
    fn screen_to_world(stack, _camera: TheCamera, position: Vector) -> Vector {
        (position.flat()? + stack.with_world(|world| world.resource::<Screen>().scroll)?.as_vec2()).into()
    }
}
