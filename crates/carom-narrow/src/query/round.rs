//! Short cuts for balls and capsules, whose answers cost less than the change of frame that other pairs begin with.

use crate::piece::{Course, Gap, Touchdown};
use crate::shape::Geometry;
use crate::space::{Precise, PreciseVector, convert, precision, widen};
use crate::{Impact, QuerySpace, Shape, Sweep};
use carom_math::{Linear, Matrix, Pose, Real, Rotation, Scalar, Space, Vector};
use carom_shapes::Segment;
use carom_shapes::internal::unit;

/// The gap in world axes, from the origin of the first shape. `None` if the pair has no short cut.
#[inline(always)]
pub(crate) fn gap<S: QuerySpace>([a, b]: [&Shape<S>; 2], [pose_a, pose_b]: &[Pose<S>; 2]) -> Option<Gap<Precise<S>>> {
    let between = convert::<_, PreciseVector<S>>(pose_b.position) - convert(pose_a.position);
    let grown = |(normal, distance): (PreciseVector<S>, f64), on_a: PreciseVector<S>, [a, b]: [f64; 2]| {
        Gap::exact(normal, distance - a - b, on_a + normal * a)
    };
    Some(match (&a.0, &b.0) {
        (Geometry::Ball(a), Geometry::Ball(b)) => {
            grown(unit::<Precise<S>>(between), Vector::ZERO, [a.radius().to_f64(), b.radius().to_f64()])
        }
        (Geometry::Capsule(a), Geometry::Capsule(b)) => {
            let half_a = Precise::<S>::matrix(widen(*pose_a).rotation).column(1) * a.half_height().to_f64();
            let half_b = Precise::<S>::matrix(widen(*pose_b).rotation).column(1) * b.half_height().to_f64();
            let (core_a, core_b) = (
                Segment::<Precise<S>> { start: -half_a, end: half_a },
                Segment { start: between - half_b, end: between + half_b },
            );
            let (s, t) = core_a.nearest_parameters(core_b);
            let apart = unit::<Precise<S>>(core_b.point_at(t) - core_a.point_at(s));
            // Nearer than this, the direction is rounding.
            Some(apart).filter(|apart| apart.1 > (a.half_height() + b.half_height()).to_f64() * 1e-4)?;
            grown(apart, core_a.point_at(s), [a.radius().to_f64(), b.radius().to_f64()])
        }
        (_, Geometry::Ball(ball)) => {
            let (apart, radius) = from_core(a, pose_a, between)?;
            grown(apart, between - apart.0 * apart.1, [radius, ball.radius().to_f64()])
        }
        (Geometry::Ball(ball), _) => {
            let ((normal, distance), radius) = from_core(b, pose_b, -between)?;
            grown((-normal, distance), Vector::ZERO, [ball.radius().to_f64(), radius])
        }
        _ => return None,
    })
}

/// The normal and the signed distance from a convex shape's core to a point, and the shape's radius.
#[inline(always)]
fn from_core<S: QuerySpace>(
    shape: &Shape<S>,
    pose: &Pose<S>,
    point: PreciseVector<S>,
) -> Option<((PreciseVector<S>, f64), f64)> {
    let (piece, rotation) = (shape.piece()?, widen(*pose).rotation);
    let (normal, distance) = piece.core.signed_distance(rotation.inverse() * point, piece.tolerance())?;
    Some(((rotation * normal, distance), piece.radius))
}

/// When two balls come within `margin`.
#[inline(always)]
pub(crate) fn sweep<S: QuerySpace>(
    radii: [S::Scalar; 2],
    [a, b]: [&Course<Precise<S>>; 2],
    margin: f64,
) -> Sweep<Impact<S>, S::Scalar> {
    let (between, travel, [radius_a, radius_b]) =
        (b.start.position - a.start.position, b.travel - a.travel, radii.map(Real::to_f64));
    let reach = radius_a + radius_b + margin + radius_a.at_most(radius_b) * precision::<S>() * 0.25;
    let (closing, room) = (-between.dot(travel), between.length_squared() - reach * reach);
    let square = reach * reach * travel.length_squared() - Precise::<S>::cross(between, travel).length_squared();
    let fraction = if room > 0.0 { room / (closing + Scalar::sqrt(square)) } else { 0.0 };
    if !(0.0..=1.0).contains(&fraction) {
        return Sweep::Clear;
    }
    let normal = if room > 0.0 { (between + travel * fraction) * (1.0 / reach) } else { unit::<Precise<S>>(between).0 };
    let on_a = a.start.position + a.travel * fraction + normal * radius_a;
    Sweep::Hit(Impact::new(Touchdown { fraction, normal, on_a }, Default::default()))
}
