use crate::samples::*;
use carom_math::{D2, D3, Packed, Scalar, Vector};
use carom_shapes::d3::*;
use carom_shapes::limits::{max_size, min_size};
use carom_shapes::{ShapeSpace, d2};
use std::iter::repeat;

#[track_caller]
fn assert_refused<T>(result: Result<T, ShapeError>, message: &str) {
    assert_eq!(result.err().map(|error| error.to_string()).as_deref(), Some(message));
}

#[test]
fn a_bad_size_is_named() {
    assert_refused(Ball::new(-1.0), "a ball's radius must be positive and finite, but is -1");
    assert_refused(Ball::new(1e20), "a ball's radius must be between 1e-6 and 1e6, but is 1e20");
    assert_refused(Capsule::new(-0.1, 1.0), "a capsule's half height must be 0 or more and finite, but is -0.1");
    assert_refused(Capsule::new(1.0, f32::NAN), "a capsule's radius must be positive and finite, but is NaN");
    assert_refused(d2::Cuboid::new([1.0, 0.0]), "a cuboid's half extent along y must be positive and finite, but is 0");
    assert_refused(
        d2::Hull::new([[0.0, 0.0], [1e-9, 0.0], [0.0, 1e-9]]),
        "a hull's width must be between 1e-6 and 2e6, but is 1e-9",
    );
    assert_refused(
        Aabb::new([0.0, 2.0, 0.0], [1.0; 3]),
        "a box must have finite corners with min <= max, but its y runs from 2 to 1",
    );
    assert!(Aabb::new([0.0; 3], [f32::INFINITY; 3]).is_err() && Aabb::new([f32::NAN; 3], [1.0; 3]).is_err());
}

#[test]
fn a_bad_vertex_or_triangle_is_named() {
    let points = [Vec3::X, Vec3::Y, Vec3::new(0.0, 0.0, f32::NAN)];
    assert_refused(Hull::new(points), "the z of vertex 2 must be finite and within ±1e6, but is NaN");
    assert_refused(Mesh::new(points, [[0, 1, 2]]), "the z of vertex 2 must be finite and within ±1e6, but is NaN");
    assert_refused(Hull::new(&points[..2]), "a hull's points must enclose some volume, but the 2 given enclose none");
    assert_refused(
        Mesh::new(lattice(2), [[0, 1, 2], [0, 8, 1]]),
        "triangle 1 refers to vertex 8, but the mesh has 8 vertices",
    );
    assert_refused(
        Mesh::new(lattice(3), [[0, 1, 2], [4, 4, 5]]),
        "a mesh must have a triangle with some area, but none of the 2 given has any",
    );
    assert!(d2::Mesh::new(circle(3), [[0; 3]; 0]).is_err());
}

#[test]
fn endless_input_is_refused() {
    assert_refused(Hull::new(repeat(Vec3::X)), "a hull's points must number at most 4194304, but there are more");
    assert!(d2::Hull::new(std::iter::from_fn(|| Some([0.0; 2]))).is_err());
    assert!(matches!(Mesh::new(lattice(2), repeat([0, 1, 2])), Err(ShapeError::TooMany { .. })));
}

#[test]
fn a_bad_density_is_named() -> Result<(), ShapeError> {
    assert_refused(Ball::new(1.0)?.mass_properties(-2.0), "a density must be 0 or more and finite, but is -2");
    assert_refused(
        Ball::new(1e3)?.mass_properties(1e30),
        "a density of 1e30 makes this shape's mass or inertia too large or too small to compute with",
    );
    assert!(Ball::new(1e-3)?.mass_properties(1e-30).is_err() && Ball::new(1.0)?.mass_properties(f32::NAN).is_err());
    Ok(())
}

#[test]
fn sizes_at_the_limits_have_an_inertia_that_can_be_inverted() {
    fn assert_invertible<S: ShapeSpace>() {
        for (size, density) in [(min_size(), 1.0), (max_size(), 20_000.0)] {
            let cuboid = carom_shapes::Cuboid::<S>::new(S::Vector::filled(size)).unwrap();
            let inverse = S::invert_inertia(cuboid.mass_properties(Scalar::of(density)).unwrap().inertia);
            assert!(inverse.all_finite() && inverse.fields()[0] > Scalar::ZERO);
        }
    }
    assert_invertible::<D2<f32>>();
    assert_invertible::<D3<f32>>();
    assert_invertible::<D2<f64>>();
    assert_invertible::<D3<f64>>();
}
