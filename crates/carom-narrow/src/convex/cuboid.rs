//! A cuboid as a polytope. Its features follow from its half extents, and take no memory.

use super::{Core, Edge, Plane, Polytope, WideScalar, WideVector, highest};
use crate::QuerySpace;
use carom_math::internal::repeat;
use carom_math::{Linear, Packed, Scalar, Space, Vector};
use carom_shapes::Cuboid;
use core::hint::select_unpredictable;

/// -1 if bit 0 is set, and otherwise 1.
#[inline(always)]
fn sign<T: Scalar>(bits: u32) -> T {
    if bits & 1 == 0 { T::ONE } else { -T::ONE }
}

/// The edge along `axis` that lies on the given sides of the next two axes.
#[inline(always)]
fn edge_along<W: Space>(half_extents: W::Vector, axis: usize, sides: [W::Scalar; 2]) -> Edge<W> {
    let normals = [W::Vector::along((axis + 1) % 3, sides[0]), W::Vector::along((axis + 2) % 3, sides[1])];
    let direction = W::Vector::along(axis, sides[0] * sides[1]);
    let start = (normals[0] + normals[1] - direction).scale(half_extents);
    Edge { start, along: (direction + direction).scale(half_extents), normals }
}

impl<S: QuerySpace> Core<S> for Cuboid<S> {
    #[inline(always)]
    fn vertex(&self, index: u32) -> S::Vector {
        self.half_extents().scale(Packed::from_fields(|axis| sign(!index >> axis)))
    }

    #[inline(always)]
    fn support(&self, direction: S::Vector) -> u32 {
        (0..S::DIM).map(|axis| u32::from(direction[axis] > S::Scalar::ZERO) << axis).sum()
    }

    #[inline(always)]
    fn extent(&self, direction: S::Vector) -> S::Scalar {
        direction.abs().dot(self.half_extents())
    }

    #[inline(always)]
    fn extents(&self, directions: WideVector<S>) -> WideScalar<S> {
        directions.abs().dot(Packed::splat(self.half_extents()))
    }

    #[inline(always)]
    fn inner_ball(&self) -> (S::Vector, S::Scalar) {
        (Vector::ZERO, self.half_extents().min_element())
    }
}

impl<S: QuerySpace> Polytope<S> for Cuboid<S> {
    /// Four edges run along each axis.
    type Lanes = S::Quad;

    #[inline(always)]
    fn plane(&self, face: u32) -> Plane<S> {
        let axis = face as usize / 2;
        Plane { normal: Vector::along(axis, sign(face)), offset: self.half_extents()[axis] }
    }

    #[inline(always)]
    fn corners(&self, face: u32) -> &[u32] {
        S::CUBOID_FACES[face as usize]
    }

    #[inline(always)]
    fn best_face(&self, other: &impl Core<S>) -> (u32, S::Scalar) {
        let mut best = (0, -S::Scalar::INFINITY);
        repeat(
            S::DIM,
            #[inline(always)]
            |axis| {
                let [low, high] = other.span(axis);
                let gap = low.at_least(-high) - self.half_extents()[axis];
                let face = 2 * axis as u32 + u32::from(-high > low);
                best = (select_unpredictable(gap > best.1, face, best.0), gap.at_least(best.1));
            },
        );
        best
    }

    #[inline(always)]
    fn face_toward(&self, direction: S::Vector) -> u32 {
        let (axis, _) = highest(0, 1..S::DIM, |axis| direction[axis].abs());
        2 * axis as u32 + u32::from(direction[axis] < S::Scalar::ZERO)
    }

    #[inline(always)]
    fn as_cuboid(&self) -> Option<S::Vector> {
        Some(self.half_extents())
    }

    #[inline(always)]
    fn edge_count(&self) -> u32 {
        12
    }

    #[inline(always)]
    fn edge(&self, edge: u32) -> Edge<S> {
        edge_along(self.half_extents(), edge as usize / 4, [sign(edge), sign(edge >> 1)])
    }

    #[inline(always)]
    fn edge_faces(&self, edge: u32) -> [u32; 2] {
        let axis = edge / 4;
        [2 * ((axis + 1) % 3) + (edge & 1), 2 * ((axis + 2) % 3) + (edge >> 1 & 1)]
    }

    #[inline(always)]
    fn edge_lanes(&self) -> impl Iterator<Item = (u32, Edge<S::Quad>)> {
        let half_extents = Packed::splat(self.half_extents());
        let sides = Packed::from_lanes(|edge| [sign(edge as u32), sign(edge as u32 >> 1)]);
        (0..3).map(move |axis| (4 * axis as u32, edge_along(half_extents, axis, sides)))
    }
}
