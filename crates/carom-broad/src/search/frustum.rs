//! What a camera sees.

use super::region::ToProbe;
use super::{LanesOf, Probe, Region};
use crate::IndexError;
use crate::boxes::is_occupied;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{
    D2, D3, DepthRange, Linear, Mask, Mat3, Mat4, Packed, Real, RealSpace, Scalar, Vec2, Vec3, Vec4, Vector,
};
use carom_shapes::{Aabb, Plane, ShapeError};
use core::borrow::Borrow;

/// The region in front of some planes, such as those around a camera's view.
///
/// A box overlaps it unless the box is wholly behind one plane. As with any culling by planes, that keeps a few boxes
/// that lie just outside an edge or a corner.
///
/// ```
/// use carom_broad::d3::*;
///
/// let cube = |z: f32| Aabb::new([-1.0, -1.0, z - 1.0], [1.0, 1.0, z + 1.0]);
/// let props = StaticTree::from_boxes([("ahead", cube(-10.0)?), ("behind", cube(10.0)?)])?;
///
/// let lens = Mat4::perspective(1.0, 16.0 / 9.0, 0.1, f32::INFINITY, DepthRange::OneToZero)?;
/// let view = Mat4::look_at([0.0, 2.0, 0.0], [0.0, 0.0, -10.0], Vec3::Y)?;
/// let mut visible = Vec::new();
/// props.overlaps(&Frustum::from_matrix(lens * view, DepthRange::OneToZero)?, &mut visible)?;
/// assert_eq!(visible, ["ahead"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Frustum<S: RealSpace> {
    planes: Vec<Plane<S>>,
}

impl<S: RealSpace> Frustum<S> {
    /// The region in front of any number of planes: their normals point into it.
    ///
    /// # Errors
    ///
    /// If a plane is not finite.
    pub fn from_planes(planes: impl IntoIterator<Item: Borrow<Plane<S>>>) -> Result<Self, IndexError> {
        let checked = |plane: &Plane<S>| Plane::<S>::new(plane.origin(), plane.normal()).map(|_| *plane);
        Ok(Self { planes: planes.into_iter().map(|plane| checked(plane.borrow())).collect::<Result<_, _>>()? })
    }

    /// The planes, whose normals point inward.
    pub fn planes(&self) -> &[Plane<S>] {
        &self.planes
    }

    /// The region in which `normal · point + constant >= 0` for each of the `sides`. Gribb and Hartmann, "Fast
    /// Extraction of Viewing Frustum Planes from the World-View-Projection Matrix".
    fn from_sides(sides: &[(S::Vector, S::Scalar)]) -> Result<Self, IndexError> {
        let is_at_infinity =
            |&&(normal, constant): &&(S::Vector, S::Scalar)| normal == Vector::ZERO && constant > Scalar::ZERO;
        let planes =
            sides.iter().filter(|side| !is_at_infinity(side)).map(|side| Plane::from_coefficients(side.0, side.1));
        Ok(Self { planes: planes.collect::<Result<_, ShapeError>>()? })
    }
}

impl<T: Real> Frustum<D3<T>> {
    /// What `matrix`, a projection times a view, takes to x and y from -1 to 1 and to `depth`. The far plane may be at
    /// infinity.
    ///
    /// # Errors
    ///
    /// If the matrix is not finite, or gives no plane for a side.
    pub fn from_matrix(matrix: Mat4<T>, depth: DepthRange) -> Result<Self, IndexError> {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| Vec4::from(matrix.columns.map(|column| column[row])));
        let floor = if depth == DepthRange::MinusOneToOne { w + z } else { z };
        let sides = [w + x, w - x, w + y, w - y, floor, w - z];
        Self::from_sides(&sides.map(|side| (Vec3::new(side[0], side[1], side[2]), side[3])))
    }
}

impl<T: Real> Frustum<D2<T>> {
    /// What `matrix`, a transform of the plane, takes to x and y from -1 to 1.
    ///
    /// # Errors
    ///
    /// If the matrix is not finite, or gives no plane for a side.
    pub fn from_matrix(matrix: Mat3<T>) -> Result<Self, IndexError> {
        let [x, y, w] = [0, 1, 2].map(|row| Vec3::from(matrix.columns.map(|column| column[row])));
        Self::from_sides(&[w + x, w - x, w + y, w - y].map(|side| (Vec2::new(side.x, side.y), side.z)))
    }
}

impl<S: RealSpace> Region<S> for &Frustum<S> {}
impl<S: RealSpace> ToProbe<S> for &Frustum<S> {
    #[inline(always)]
    fn to_probe(self) -> Result<impl Probe<S>, IndexError> {
        Ok(self)
    }
}

impl<S: RealSpace> Probe<S> for &Frustum<S> {
    #[inline(always)]
    fn test<L: LanesOf<S>>(&self, boxes: &Aabb<L>, _: S::Scalar) -> (L::Scalar, u32) {
        let mut is_seen = is_occupied(boxes);
        for &plane in &self.planes {
            let side = |axis: usize| if plane.normal()[axis] < Scalar::ZERO { axis } else { S::DIM + axis };
            let foremost = L::Vector::from_fields(|axis| boxes.fields()[side(axis)]);
            // Halving first keeps the furthest boxes from overflowing.
            let offset = foremost * of(0.5) - Packed::splat(plane.origin() * of(0.5));
            is_seen = is_seen & offset.dot(Packed::splat(plane.normal())).greater_or_equal(Scalar::ZERO);
        }
        (Scalar::ZERO, is_seen.bits())
    }
}
