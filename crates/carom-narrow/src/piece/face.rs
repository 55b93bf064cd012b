//! The flat part of a core that looks most along a direction, and what lies over it as seen along that direction.

use super::{Core, Double, Piece, Taper, radial, unit};
use crate::convex::{Frame, highest};
use alloc::vec::Vec;
use carom_math::{Linear, Packed, Scalar, Vector};
use carom_shapes::Segment;

/// A polygon that is within this cosine of edge-on counts as its nearest side.
const EDGE_ON: f64 = 0.1;

/// How far apart the points of an ellipsoid are, as an angle on the ball that it is stretched from.
const SPREAD: f64 = 0.12;

#[derive(Clone)]
pub(crate) struct Face<P: Double> {
    /// With their numbers, counterclockwise from outside.
    pub(super) corners: Vec<(u32, P::Vector)>,
    pub(super) region: Region<P>,
    /// The direction that the face was chosen for.
    toward: P::Vector,
    /// The radius with which the core rolls here.
    pub rounding: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Region<P: Double> {
    Point,
    Line,
    Polygon { normal: P::Vector },
    Disc { normal: P::Vector, center: P::Vector, radius: f64 },
    Plane { through: P::Vector },
}

impl<P: Double> Default for Face<P> {
    fn default() -> Self {
        Self { corners: Vec::new(), region: Region::Point, toward: Vector::ZERO, rounding: 0.0 }
    }
}

impl<P: Double> Face<P> {
    /// Becomes the face of `piece` toward a unit direction. That and the result are in the frame that `frame` is in.
    pub fn load(&mut self, piece: &Piece<'_, P>, frame: &Frame<P>, toward: P::Vector) {
        self.corners.clear();
        (self.toward, self.rounding) = (toward, 0.0);
        let own = frame.direction_back(toward);
        let region = match self.find(&piece.core, own) {
            Region::Polygon { normal } if P::DIM == 2 || normal.dot(own) < EDGE_ON => self.keep_nearest_side(own),
            Region::Polygon { normal } => Region::Polygon { normal: frame.direction(normal) },
            Region::Disc { normal, center, radius } => {
                Region::Disc { normal: frame.direction(normal), center: frame.point(center), radius }
            }
            Region::Plane { through } => Region::Plane { through: frame.point(through) },
            other => other,
        };
        self.corners.iter_mut().for_each(|corner| corner.1 = frame.point(corner.1));
        self.region = region;
    }

    /// The corners of the flat face that looks along `normal`, on the piece's surface.
    pub fn flat_corners(&mut self, piece: &Piece<'_, P>, normal: P::Vector) -> impl Iterator<Item = P::Vector> {
        self.corners.clear();
        let lift = match self.find(&piece.core, normal) {
            Region::Polygon { normal } => Some(normal * piece.radius),
            _ => None,
        };
        self.corners.iter().filter_map(move |&(_, corner)| Some(corner + lift?))
    }

    fn find(&mut self, core: &Core<'_, P>, toward: P::Vector) -> Region<P> {
        match *core {
            Core::Segment(Segment { start, end }) => self.line([start, end]),
            Core::Balls(taper) => {
                self.rounding = taper.radii[usize::from(toward[1] > taper.slope())];
                self.line([0, 1].map(|end| toward * taper.radii[end] + Vector::along(1, taper.height(end))))
            }
            Core::Triangle(corners) => {
                let normal = unit::<P>(P::facet_normal(&corners)).0;
                let (order, side) = if normal.dot(toward) >= 0.0 { ([0, 1, 2], 1.0) } else { ([2, 1, 0], -1.0) };
                self.corners.extend(order.map(|corner| (corner, corners[corner as usize])));
                Region::Polygon { normal: normal * side }
            }
            Core::Cuboid(half) => {
                let (axis, _) = highest(0, 1..P::DIM, |axis| toward[axis].abs());
                let corner = |bits: u32| Packed::from_fields(|k| if bits >> k & 1 == 1 { half[k] } else { -half[k] });
                let corners = P::CUBOID_FACES[2 * axis + usize::from(toward[axis] < 0.0)];
                self.corners.extend(corners.iter().map(|&bits| (bits, corner(bits))));
                Region::Polygon { normal: Vector::along(axis, toward[axis].signum()) }
            }
            Core::Hull(hull) => {
                Region::Polygon { normal: hull.face(toward, &mut |number, corner| self.corners.push((number, corner))) }
            }
            Core::Discs(taper) => self.cap_or_side(taper, toward),
            Core::HalfSpace(_) => Region::Plane { through: Vector::ZERO },
            Core::Ellipsoid(radii) => {
                self.rounding = radii.min_element() * radii.min_element() / radii.max_element();
                self.around(radii, toward);
                Region::Point
            }
            Core::Point(_) | Core::Custom(_) => Region::Point,
        }
    }

    /// Points of an ellipsoid about its farthest one. On that alone a flat one would rock ever harder, since the least
    /// tilt moves it far. Each is as high as the ball of the `rounding` that fits there.
    fn around(&mut self, radii: P::Vector, toward: P::Vector) {
        let top = unit::<P>(toward.scale(radii)).0;
        let across = unit::<P>(top.any_perpendicular()).0;
        let other = if P::DIM == 3 { P::outward(Vector::ZERO, across, top) } else { Vector::ZERO };
        // In 2D there is room for one, on the side to which it rolls by its weight.
        let inward = [[-across.dot(top.scale(radii).scale(radii)).signum(), 0.0]];
        let sides = if P::DIM == 3 { &[[1.0, 0.0], [-0.5, 0.866], [-0.5, -0.866]][..] } else { &inward };
        self.corners.extend((0..).zip(sides).map(|(number, &[x, y])| {
            let on_ball = unit::<P>(top + (across * x + other * y) * SPREAD).0;
            let normal = unit::<P>(on_ball.zip_fields(radii, |part, radius| part / radius)).0;
            (number, on_ball.scale(radii) + (toward - normal) * self.rounding)
        }));
    }

    fn line(&mut self, ends: [P::Vector; 2]) -> Region<P> {
        self.corners.extend((0..).zip(ends));
        Region::Line
    }

    fn cap_or_side(&mut self, taper: Taper<f64>, toward: P::Vector) -> Region<P> {
        let ((outward, level), slope) = (radial::<P>(toward), taper.slope());
        let end = usize::from(toward[1] > level * slope);
        let (center, radius) = (P::Vector::along(1, taper.height(end)), taper.radii[end]);
        let normal = P::Vector::along(1, taper.height(end).signum());
        if radius == 0.0 || normal.dot(toward) < (level + slope * toward[1]) / (1.0 + slope * slope).sqrt() {
            self.rounding = 0.5 * (taper.radii[0] + taper.radii[1]) * level;
            return self.line([0, 1].map(|end| outward * taper.radii[end] + Vector::along(1, taper.height(end))));
        }
        // Points that turn with the shape keep their impulses. The one that is nearest of all comes from the gap.
        let (x, z) = (P::Vector::along(0, radius), P::Vector::along(2, radius));
        self.corners.extend((2..).zip([x, z, -x, -z].map(|spoke| center + spoke)));
        Region::Disc { normal, center, radius }
    }

    fn keep_nearest_side(&mut self, toward: P::Vector) -> Region<P> {
        let (count, height) = (self.corners.len(), |index: usize| self.corners[index].1.dot(toward));
        let (top, _) = highest(0, 1..count, height);
        let (next, _) = highest((top + 1) % count, [(top + count - 1) % count], height);
        let side = [self.corners[top.min(next)], self.corners[top.max(next)]];
        self.corners.clear();
        self.corners.extend(side);
        Region::Line
    }

    /// The point of the face's line or plane that `point` lies over.
    pub fn under(&self, point: P::Vector) -> P::Vector {
        let onto = |normal: P::Vector, through: P::Vector| {
            point + self.toward * (normal.dot(through - point) / normal.dot(self.toward))
        };
        match self.region {
            Region::Point => point,
            Region::Line => {
                let (start, along) = (self.corners[0].1, self.corners[1].1 - self.corners[0].1);
                let seen = along - self.toward * along.dot(self.toward);
                start + along * ((point - start).dot(seen) * seen.length_squared().inverse_or_zero())
            }
            Region::Polygon { normal } => onto(normal, self.corners[0].1),
            Region::Disc { normal, center, .. } => onto(normal, center),
            Region::Plane { through } => onto(self.toward, through),
        }
    }

    /// The parameters between which a segment lies over the face, or no more than `slack` beside it.
    pub fn clip(&self, Segment { start, end }: Segment<P>, slack: f64) -> Option<[f64; 2]> {
        let mut span = [0.0, 1.0];
        let mut keep_behind = |through: P::Vector, outward: P::Vector| {
            let outward = unit::<P>(outward).0;
            let [from, to] = [start, end].map(|point| (point - through).dot(outward));
            match (from > slack, to > slack) {
                (true, true) => span[1] = -1.0,
                (true, false) => span[0] = (from / (from - to)).saturate().at_least(span[0]),
                (false, true) => span[1] = (from / (from - to)).saturate().at_most(span[1]),
                (false, false) => {}
            }
        };
        match self.region {
            Region::Point => return None,
            Region::Plane { .. } => {}
            Region::Line => {
                let along = self.corners[1].1 - self.corners[0].1;
                let seen = along - self.toward * along.dot(self.toward);
                if seen.length_squared() <= along.length_squared() * EDGE_ON * EDGE_ON {
                    return None;
                }
                keep_behind(self.corners[0].1, -seen);
                keep_behind(self.corners[1].1, seen);
            }
            Region::Polygon { .. } => {
                for (index, &(_, from)) in self.corners.iter().enumerate() {
                    keep_behind(from, P::outward(from, self.corners[(index + 1) % self.corners.len()].1, self.toward));
                }
            }
            Region::Disc { center, radius, .. } => {
                let [from, to] = [start, end].map(|point| self.under(point) - center);
                let is_over = |point: P::Vector| point.length() <= radius + slack;
                let pace = (to - from).length_squared().inverse_or_zero();
                let middle = -from.dot(to - from) * pace;
                let half = ((radius * radius - from.lerp(to, middle).length_squared()) * pace).sqrt();
                span[0] = if is_over(from) { 0.0 } else { Some(middle - half).filter(|&t| t > 0.0)? };
                span[1] = if is_over(to) { 1.0 } else { Some(middle + half).filter(|&t| t < 1.0)? };
            }
        }
        (span[0] <= span[1]).then_some(span)
    }
}
