use crate::binding::{Tag, Vector, VectorBox, bindings};

bindings! {
    /// A place to keep a vector from frame to frame. Making one allocates; using one does not.
    mod Vector3Box for Tag::VectorBox;

    /// A box that holds `v`, or zero.
    fn new(_, v: Option<Vector>) -> VectorBox {
        VectorBox(v.map(|it| it.0).unwrap_or_default())
    }

    /// Puts `v` in the box.
    fn store(stack, _kept: VectorBox, v: Vector) {
        stack.set_payload(1, v.0.into())
    }

    /// What is in the box, as a new temporary.
    fn unbox(_, kept: VectorBox) -> Vector {
        Vector(kept.0)
    }
}
