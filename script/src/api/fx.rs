use framelab_mobs::Particles;
use slotmap::{DefaultKey, Key, KeyData};

use super::canvas::Label;
use crate::binding::{Colour, Tag, Text, Vector, bindings, plain_object};

const ENDED: &str = "that effect has ended; ask Fx.is_alive first";

plain_object!(Effect(DefaultKey): Tag::Effect, |id| KeyData::from_ffi(id).into(), |key: DefaultKey| key.data().as_ffi());

bindings! {
    /// Effects in the level, which end by themselves. An `Effect` is a weak id, like a unit.
    mod Fx for Tag::Effect;

    /// Throws sparks out from a place: 10, unless a `count` is given.
    fn burst(stack, position: Vector, colour: Option<Colour>, count: Option<u32>) {
        let (position, colour) = (position.flat()?, Colour::with_opacity(colour, None));
        let count = count.unwrap_or(10) as usize;
        stack.with_world(|world| world.resource_mut::<Particles>().burst(position, colour, count))?
    }

    /// Starts text that floats up from a place, for a second unless `seconds` are given.
    fn label(stack, position: Vector, text: Text, colour: Option<Colour>, seconds: Option<f32>) -> Effect {
        let (position, colour) = (position.flat()?, Colour::with_opacity(colour, None));
        let label = Label { position, text: text.to_string(), colour, seconds_left: seconds.unwrap_or(1.0) };
        Effect(stack.with_world(|_| stack.script.canvas.borrow_mut().add_label(label))??)
    }

    /// Whether the effect is still showing.
    fn is_alive(stack, effect: Effect) -> bool {
        stack.script.canvas.borrow().labels.contains_key(effect.0)
    }

    /// Moves the effect.
    fn set_position(stack, effect: Effect, position: Vector) {
        stack.script.canvas.borrow_mut().labels.get_mut(effect.0).ok_or(ENDED)?.position = position.flat()?
    }

    /// Ends the effect now.
    fn stop(stack, effect: Effect) {
        drop(stack.script.canvas.borrow_mut().labels.remove(effect.0).ok_or(ENDED)?)
    }
}
