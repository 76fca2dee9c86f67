use glam::DVec3;

use crate::binding::{Tag, Vector, bindings};

bindings! {
    /// Vectors are temporaries: they make no garbage, and last until the frame ends. They have `x`, `y`
    /// and `z`, which can be set, and `+`, `-`, and `*` and `/` with a number. `==` asks whether two are
    /// the same temporary, so use `Vector3.equal`. In the game x goes right and y down, in pixels, and z
    /// is ignored.
    mod Vector3 for Tag::Vector;

    /// A new vector. `z` is 0 if it is left out.
    fn new(_, x: f64, y: f64, z: Option<f64>) -> Vector {
        Vector(DVec3::new(x, y, z.unwrap_or(0.0)))
    }

    /// (0, 0, 0).
    fn zero(_) -> Vector {
        Vector(DVec3::ZERO)
    }

    /// The vector's x, y and z.
    fn to_elements(_, v: Vector) -> [f64; 3] {
        v.0.to_array()
    }

    /// Whether all elements of the two vectors are equal.
    fn equal(_, a: Vector, b: Vector) -> bool {
        a.0 == b.0
    }

    /// The vector's length.
    fn length(_, v: Vector) -> f64 {
        v.0.length()
    }

    /// The square of the vector's length.
    fn length_squared(_, v: Vector) -> f64 {
        v.0.length_squared()
    }

    /// The distance between two points.
    fn distance(_, a: Vector, b: Vector) -> f64 {
        a.0.distance(b.0)
    }

    /// The square of the distance between two points.
    fn distance_squared(_, a: Vector, b: Vector) -> f64 {
        a.0.distance_squared(b.0)
    }

    /// The same direction with a length of 1, or zero if the vector has no length.
    fn normalize(_, v: Vector) -> Vector {
        Vector(v.0.normalize_or_zero())
    }

    /// The dot product.
    fn dot(_, a: Vector, b: Vector) -> f64 {
        a.0.dot(b.0)
    }

    /// The cross product.
    fn cross(_, a: Vector, b: Vector) -> Vector {
        Vector(a.0.cross(b.0))
    }

    /// The point that is `t` of the way from `a` to `b`.
    fn lerp(_, a: Vector, b: Vector, t: f64) -> Vector {
        Vector(a.0.lerp(b.0, t))
    }

    /// The minimum, element by element.
    fn min(_, a: Vector, b: Vector) -> Vector {
        Vector(a.0.min(b.0))
    }

    /// The maximum, element by element.
    fn max(_, a: Vector, b: Vector) -> Vector {
        Vector(a.0.max(b.0))
    }

    /// The product, element by element.
    fn multiply_elements(_, a: Vector, b: Vector) -> Vector {
        Vector(a.0 * b.0)
    }
}
