//! The spaces in which shapes can be built.

use crate::{Hull, Mesh, ShapeError, hull, mesh};
use alloc::vec::Vec;
use carom_math::{D2, D3, Packed, Real, RealSpace, Scalar, Vec3};

/// A space in which shapes can be built: [`D2`] or [`D3`], over `f32` or `f64`.
#[expect(private_bounds, reason = "users can neither implement nor call the work of each dimension")]
pub trait ShapeSpace: RealSpace + Builders {}

/// The heavy work. These entries are not generic, so that it is compiled here, at this crate's optimization level.
pub(crate) trait Builders: RealSpace {
    fn build_hull(points: &[Self::Vector]) -> Result<Hull<Self>, ShapeError>;
    fn build_mesh(vertices: Vec<Self::Vector>, triangles: Vec<[u32; 3]>) -> Result<Mesh<Self>, ShapeError>;
}

macro_rules! entries {
    ($($space:ty: $dimension:ident),*) => {$(
        impl ShapeSpace for $space {}
        impl Builders for $space {
            #[inline(never)]
            fn build_hull(points: &[Self::Vector]) -> Result<Hull<Self>, ShapeError> {
                Hull::build(points, hull::$dimension::faces)
            }
            #[inline(never)]
            fn build_mesh(vertices: Vec<Self::Vector>, triangles: Vec<[u32; 3]>) -> Result<Mesh<Self>, ShapeError> {
                Mesh::build(vertices, triangles, mesh::$dimension::surface)
            }
        }
    )*};
}

entries!(D2<f32>: d2, D3<f32>: d3, D2<f64>: d2, D3<f64>: d3);

/// What shapes of every space are built with: double precision, and z = 0 in 2D.
pub(crate) type Point = Vec3<f64>;

pub(crate) fn to_point<S: RealSpace>(vector: S::Vector) -> Point {
    Point::from_fields(|axis| vector.fields().get(axis).map_or(0.0, |value| value.to_f64()))
}

pub(crate) fn from_point<S: RealSpace>(point: Point) -> S::Vector {
    Packed::from_fields(|axis| S::Scalar::of(point[axis]))
}
