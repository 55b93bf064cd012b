//! One pair of shapes of any kinds, handed to the kernel that suits it.

use super::clip::Clipper;
use super::general::General;
use super::lanes::{Primitive, cuboid_and_ball, two_round};
use super::mesh::MeshCollider;
use super::polytopes::Polytopes;
use super::round::Round;
use super::{Axis, Manifold};
use crate::convex::{Frame, Polytope};
use crate::piece::Pair;
use crate::shape::Geometry;
use crate::space::widen;
use crate::tolerances::Tolerances;
use crate::{QuerySpace, Shape};
use alloc::vec::Vec;
use carom_math::{Pose, Vector};

pub(super) type Posed<'a, S> = (&'a Shape<S>, Pose<S>);

/// The manifolds found so far, and the buffers that the kernels reuse from pair to pair.
#[derive(Clone)]
pub(super) struct Kernels<S: QuerySpace> {
    /// In world axes, each with positions measured from the origin of its first shape.
    pub manifolds: Vec<Manifold<S>>,
    pub general: General<S>,
    /// Of the second shape of the pair at hand, in world axes.
    pub way_back: S::Vector,
    clipper: Clipper<S>,
    meshes: MeshCollider<S>,
}

impl<S: QuerySpace> Default for Kernels<S> {
    fn default() -> Self {
        let (manifolds, general, clipper, meshes) = Default::default();
        Self { manifolds, general, way_back: Vector::ZERO, clipper, meshes }
    }
}

impl<S: QuerySpace> Kernels<S> {
    /// Adds the manifolds of two shapes, of which `a` has the lower rank. Gives a direction, or 0 for all, and a gap
    /// that the shapes have at least along it.
    pub fn collide(
        &mut self,
        (a, pose_a): Posed<'_, S>,
        (b, pose_b): Posed<'_, S>,
        axis: &mut Axis,
        tolerances: &Tolerances<S::Scalar>,
    ) -> (S::Vector, S::Scalar) {
        let primitives = || (Primitive::of((a, pose_a)), Primitive::of((b, pose_b)));
        let to_world_axes = || Frame::new(Pose { position: Vector::ZERO, ..pose_a });
        let in_a = || (b, pose_a.inverse_times(pose_b));
        let manifold = match (&a.0, &b.0) {
            (Geometry::Capsule(_) | Geometry::Ball(_), _) => {
                let (a, b) = primitives();
                return self
                    .add(&two_round(a, b, tolerances.point_margin()).manifold([a.radius, b.radius], tolerances));
            }
            (Geometry::Cuboid(_), Geometry::Ball(_)) => {
                let (a, b) = primitives();
                return self
                    .add(&cuboid_and_ball(a, b, tolerances.point_margin()).manifold([a.radius, b.radius], tolerances));
            }
            (Geometry::Cuboid(a), _) => with_polytope(a, in_a(), axis, &mut self.clipper, tolerances),
            (Geometry::Hull(a), _) => with_polytope(&**a, in_a(), axis, &mut self.clipper, tolerances),
            (Geometry::Compound(compound), _) => {
                return (Vector::ZERO, self.with_parts((compound, pose_a), (b, pose_b), tolerances));
            }
            (Geometry::Surface(surface), _) => {
                let (Self { manifolds, general, clipper, meshes, way_back }, frame) = (self, to_world_axes());
                meshes.way_back = frame.direction_back(*way_back);
                meshes.collide(surface, in_a(), (clipper, general), tolerances, &mut |found| {
                    manifolds.push(found.placed(&frame))
                });
                return (Vector::ZERO, tolerances.margin);
            }
            _ => {
                let (Some(a), Some(b)) = (&a.piece(), &b.piece()) else {
                    unreachable!("all that rank this high are convex")
                };
                let b_in_a = Frame::new(widen(pose_a).inverse_times(widen(pose_b)));
                self.general.collide(&Pair { a, b, b_in_a }, tolerances)
            }
        };
        if manifold.len == 0 {
            return (pose_a.rotation * manifold.normal, manifold.gap);
        }
        self.add(&manifold.placed(&to_world_axes()))
    }

    #[inline(always)]
    pub fn add(&mut self, manifold: &Manifold<S>) -> (S::Vector, S::Scalar) {
        if manifold.len > 0 {
            self.manifolds.push(*manifold);
        }
        (manifold.normal, manifold.gap)
    }
}

#[inline(always)]
fn with_polytope<S: QuerySpace>(
    a: &impl Polytope<S>,
    (b, pose): Posed<'_, S>,
    axis: &mut Axis,
    clipper: &mut Clipper<S>,
    tolerances: &Tolerances<S::Scalar>,
) -> Manifold<S> {
    let b_in_a = &Frame::new(pose);
    if let Some(round) = b.round() {
        return Round::new(round, b_in_a, tolerances).collide(a, |_| true, axis, clipper);
    }
    let a_in_b = &b_in_a.inverse();
    match &b.0 {
        Geometry::Cuboid(b) => Polytopes { a, b, b_in_a, a_in_b, tolerances }.collide(axis, clipper),
        Geometry::Hull(b) => Polytopes { a, b: &**b, b_in_a, a_in_b, tolerances }.collide(axis, clipper),
        _ => unreachable!("all others rank before a polytope"),
    }
}
