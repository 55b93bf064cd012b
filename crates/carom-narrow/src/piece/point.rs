//! The signed distance of a point from a core, in closed form.

use super::simplex::{Simplex, Vertex};
use super::{Core, Double, Taper, radial, unit};
use crate::convex::highest;
use carom_math::{D2, Linear, Packed, Scalar, Vec2, Vector};
use carom_shapes::Segment;

/// The outward normal at the nearest point of the boundary, and the distance along it.
type Signed<P> = (<P as carom_math::Space>::Vector, f64);

impl<P: Double> Core<'_, P> {
    /// `None` where there is no closed form, or the point is within `tolerance` of a core that has no inside.
    #[inline(always)]
    pub fn signed_distance(&self, point: P::Vector, tolerance: f64) -> Option<Signed<P>> {
        let beside = |offset: P::Vector| Some(unit::<P>(offset)).filter(|&(_, length)| length > tolerance);
        match *self {
            Self::Point(center) => Some(unit::<P>(point - center)),
            Self::Segment(segment) => beside(point - segment.point_at(segment.nearest_parameter(point))),
            Self::Triangle(corners) => {
                beside(Simplex::of_facet(corners.map(|on_a| Vertex::<P> { on_a, offset: point - on_a })).offset())
            }
            Self::Cuboid(half) => Some(from_cuboid::<P>(half, point)),
            Self::Hull(hull) => {
                let plane = hull.plane_toward(point);
                Some((plane.normal, plane.normal.dot(point) - plane.offset)).filter(|&(_, height)| height <= 0.0)
            }
            Self::Discs(taper) => {
                let (outward, distance) = radial::<P>(point);
                let (normal, distance) = from_trapezoid(taper, Vec2::new(distance, point[1]));
                Some((outward * normal.x + Vector::along(1, normal.y), distance))
            }
            Self::Balls(taper) => Some(from_balls::<P>(taper, point)),
            Self::Ellipsoid(radii) => Some(from_ellipsoid::<P>(radii, point)),
            Self::HalfSpace(normal) => Some((normal, normal.dot(point))),
            Self::Custom(_) => None,
        }
    }
}

#[inline(always)]
fn from_cuboid<P: Double>(half: P::Vector, point: P::Vector) -> Signed<P> {
    let beyond = point.abs() - half;
    let (normal, distance) = if beyond.max_element() > 0.0 {
        unit::<P>(beyond.max(Vector::ZERO))
    } else {
        let (axis, depth) = highest(0, 1..P::DIM, |axis| beyond[axis]);
        (Vector::along(axis, 1.0), depth)
    };
    (normal.zip_fields(point, f64::copysign), distance)
}

/// In the half plane through the axis and the point, the hull of two discs is a trapezoid.
fn from_trapezoid(taper: Taper<f64>, point: Vec2<f64>) -> (Vec2<f64>, f64) {
    let corner = |end: usize| Vec2::new(taper.radii[end], taper.height(end));
    let (cap, slant) = (usize::from(point.y > 0.0), Vec2::new(1.0, taper.slope()).normalize());
    let by_cap = (Vec2::new(0.0, 1.0f64.copysign(taper.height(cap))), point.y.abs() - taper.half_height);
    let by_side = (slant, slant.dot(point - corner(0)));
    if by_cap.1 > 0.0 && point.x <= taper.radii[cap] {
        return by_cap;
    }
    if by_cap.1 <= 0.0 && by_side.1 <= 0.0 {
        return if by_cap.1 > by_side.1 { by_cap } else { by_side };
    }
    let side = Segment::<D2<f64>> { start: corner(0), end: corner(1) };
    match side.nearest_parameter(point) {
        t if t > 0.0 && t < 1.0 => by_side,
        t => unit::<D2<f64>>(point - corner(t as usize)),
    }
}

/// The hull of two balls is the union of the balls between them.
fn from_balls<P: Double>(taper: Taper<f64>, point: P::Vector) -> Signed<P> {
    let ((outward, distance), sine) = (radial::<P>(point), taper.slope());
    let cosine = (1.0 - sine * sine).sqrt();
    let level = point[1] - distance * sine / cosine;
    if level.abs() <= taper.half_height {
        let height = distance * cosine + (point[1] + taper.half_height) * sine - taper.radii[0];
        return (outward * cosine + Vector::along(1, sine), height);
    }
    let end = usize::from(level > 0.0);
    let (normal, distance) = unit::<P>(point - Vector::along(1, taper.height(end)));
    (normal, distance - taper.radii[end])
}

/// David Eberly, "Distance from a Point to an Ellipse, an Ellipsoid, or a Hyperellipsoid". We find his root by Newton's
/// method on the reciprocal, which is nearly straight and approaches it from one side.
fn from_ellipsoid<P: Double>(radii: P::Vector, mut point: P::Vector) -> Signed<P> {
    let (shortest, _) = highest(0, 1..P::DIM, |axis| -radii[axis]);
    let least = radii[shortest] * radii[shortest];
    // On the widest section two points can be nearest. A nudge picks one.
    point[shortest] = point[shortest].abs().at_least(radii[shortest] * 1e-15).copysign(point[shortest]);
    let excess = radii.scale(radii) - Vector::filled(least);
    let over = |vector: P::Vector, root: f64| vector.zip_fields(excess, |value, excess| value / (excess + root));

    let mut root = (point.abs().scale(radii) - excess).max_element();
    for _ in 0..128 {
        let on_sphere = over(point.scale(radii), root);
        let square = on_sphere.length_squared();
        let step = (square.sqrt() - 1.0) * square / over(on_sphere, root).dot(on_sphere);
        if !step.greater(root * 1e-15) {
            break;
        }
        root += step;
    }
    let (normal, length) = unit::<P>(over(point, root));
    (normal, (root - least) * length)
}
