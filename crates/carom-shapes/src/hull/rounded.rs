//! The moments of a polytope that is grown by a radius. After Steiner, that is the polytope, a slab on each face, a
//! wedge on each edge and a piece of a ball on each vertex. Each of those is a product of two simple sets.

use super::Hull;
use crate::mass::Moments;
use crate::mass::moments::outer;
use crate::space::{Point, to_point};
use carom_math::{Linear, Real, RealSpace, Sym3, Symmetric, Vector};
use core::f64::consts::{PI, TAU};
use core::ops::{AddAssign, Mul};

/// `∫ 1`, `∫ r` and `∫ r rᵀ` over a set of any dimension.
#[derive(Clone, Copy)]
struct Sums(f64, Point, Sym3<f64>);

impl AddAssign for Sums {
    fn add_assign(&mut self, other: Self) {
        *self = Self(self.0 + other.0, self.1 + other.1, self.2 + other.2);
    }
}

/// The sums over all `a + b`, for two sets at right angles to each other.
impl Mul for Sums {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let mixed = Sym3::from_entries(|i, j| self.1[i] * other.1[j] + self.1[j] * other.1[i]);
        Self(self.0 * other.0, self.1 * other.0 + other.1 * self.0, self.2 * other.0 + other.2 * self.0 + mixed)
    }
}

impl Sums {
    const ZERO: Self = Self(0.0, Point::ZERO, Moments::ZERO.spread);

    /// Of a point, a segment or a triangle.
    fn simplex(corners: &[Point]) -> Self {
        let measure = match *corners {
            [a, b] => (b - a).length(),
            [a, b, c] => (b - a).cross(c - a).length() / 2.0,
            _ => 1.0,
        };
        let (count, sum) = (corners.len() as f64, corners.iter().fold(Point::ZERO, |sum, &corner| sum + corner));
        let squares = corners.iter().fold(outer(sum), |sum, &corner| sum + outer(corner));
        Self(measure, sum * (measure / count), squares * (measure / (count * (count + 1.0))))
    }

    /// Of the sector of a disc that starts at the unit vector `from`, and turns toward `toward` by `angle`.
    fn sector(from: Point, toward: Point, angle: f64, r: f64) -> Self {
        let (sine, cosine) = (angle / 2.0).sine_cosine();
        let (middle, aside, chord) =
            (from * cosine + toward * sine, toward * cosine - from * sine, 2.0 * sine * cosine);
        let squares = outer(middle) * (angle + chord) + outer(aside) * (angle - chord);
        Self(angle * r * r / 2.0, middle * (2.0 / 3.0 * r * r * r * sine), squares * (r * r * r * r / 8.0))
    }
}

/// A shell of thickness `radius` that is being summed, about `origin`.
struct Shell {
    sums: Sums,
    origin: Point,
    radius: f64,
}

impl Shell {
    /// In 3D the pieces on the vertices make up one ball, whose own second moment is added here once.
    fn new(dimensions: usize, core: Moments, origin: Point, radius: f64) -> Self {
        let center = core.center - origin;
        let mut sums = Sums(core.volume, center * core.volume, core.spread + outer(center) * core.volume);
        if dimensions == 3 {
            sums.2 += Sym3::from_diagonal(Point::filled(4.0 / 15.0 * PI * radius * radius * radius * radius * radius));
        }
        Self { sums, origin, radius }
    }

    /// A side in 2D, and the sector from its end to the next side.
    fn add_side(&mut self, [start, end]: [Point; 2], next_normal: Point) {
        let (ends, along) = ([start - self.origin, end - self.origin], (end - start).normalize());
        let normal = along.cross(Point::Z);
        self.sums += Sums::simplex(&ends) * Sums::simplex(&[Point::ZERO, normal * self.radius]);
        self.sums +=
            Sums::simplex(&ends[1..]) * Sums::sector(normal, along, normal.angle_between(next_normal), self.radius);
    }

    /// One triangle of a face, whose angles the pieces of the ball at its corners lack.
    fn add_triangle(&mut self, corners: [Point; 3], normal: Point) {
        let slab = Sums::simplex(&[Point::ZERO, normal * self.radius]);
        self.sums += Sums::simplex(&corners.map(|corner| corner - self.origin)) * slab;
        for k in 0..3 {
            let angle = (corners[(k + 1) % 3] - corners[k]).angle_between(corners[(k + 2) % 3] - corners[k]);
            self.add_to_vertex(corners[k], -angle, Point::ZERO);
        }
    }

    /// An edge that runs counterclockwise in the face with the first normal.
    fn add_edge(&mut self, [start, end]: [Point; 2], [left, right]: [Point; 2]) {
        let (along, angle) = ((end - start).normalize(), left.angle_between(right));
        let wedge = Sums::sector(left, along.cross(left), angle, self.radius);
        self.sums += Sums::simplex(&[start - self.origin, end - self.origin]) * wedge;
        self.add_to_vertex(start, 0.0, along * (-angle / 2.0));
        self.add_to_vertex(end, 0.0, along * (angle / 2.0));
    }

    /// A solid angle, and the integral of the direction over it.
    fn add_to_vertex(&mut self, vertex: Point, angle: f64, directions: Point) {
        let cube = self.radius * self.radius * self.radius;
        let piece = Sums(angle * cube / 3.0, directions * (cube * self.radius / 4.0), Sums::ZERO.2);
        self.sums += Sums::simplex(&[vertex - self.origin]) * piece;
    }

    fn moments(self) -> Moments {
        let Sums(volume, first, second) = self.sums;
        Moments { volume, center: self.origin + first / volume, spread: second - outer(first / volume) * volume }
    }
}

impl Moments {
    /// Of a hull that is grown by `radius`.
    pub fn of_rounded_hull<S: RealSpace>(hull: &Hull<S>, radius: f64) -> Self {
        let point = |vertex: u32| to_point::<S>(hull.vertices()[vertex as usize]);
        let normal = |face: usize| to_point::<S>(hull.normals()[face % hull.face_count()]).normalize();
        let mut shell = Shell::new(S::DIM, hull.moments, hull.moments.center, radius);
        for (face, corners) in (0..hull.face_count()).map(|face| (face, hull.face(face))) {
            if S::DIM == 2 {
                shell.add_side([corners[0], corners[1]].map(point), normal(face + 1));
            }
            for side in corners[1..].windows(2) {
                shell.add_triangle([corners[0], side[0], side[1]].map(point), normal(face));
            }
        }
        for edge in hull.edges() {
            shell.add_edge(edge.vertices.map(point), edge.faces.map(|face| normal(face as usize)));
        }
        if S::DIM == 3 {
            (0..hull.vertices().len() as u32).for_each(|vertex| shell.add_to_vertex(point(vertex), TAU, Point::ZERO));
        }
        shell.moments()
    }

    /// Of a triangle in 3D, or a segment if the last corner repeats the second, that is grown by `radius`.
    pub fn of_rounded_facet<S: RealSpace>(corners: [S::Vector; 3], radius: f64) -> Self {
        let [a, b, c] = corners.map(to_point::<S>);
        let mut shell = Shell::new(S::DIM, Self::ZERO, a.lerp(b, 0.5), radius);
        if S::DIM == 2 {
            shell.add_side([a, b], (a - b).cross(Point::Z));
            shell.add_side([b, a], (b - a).cross(Point::Z));
        } else if b == c {
            let aside = (b - a).normalize().any_perpendicular();
            [aside, -aside].into_iter().for_each(|normal| shell.add_edge([a, b], [normal, -normal]));
            [a, b].into_iter().for_each(|end| shell.add_to_vertex(end, TAU, Point::ZERO));
        } else {
            let normal = (b - a).cross(c - a).normalize();
            [normal, -normal].into_iter().for_each(|normal| shell.add_triangle([a, b, c], normal));
            for [start, end] in [[a, b], [b, c], [c, a]] {
                shell.add_edge([start, end], [normal, -normal]);
                shell.add_to_vertex(start, TAU, Point::ZERO);
            }
        }
        shell.moments()
    }
}
