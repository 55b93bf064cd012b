//! Brute force in double precision, which shares no query with any engine.
//!
//! The signed distance of two convex shapes is their widest gap along any direction. For polytopes that direction is a
//! face's normal, is across two edges, or leads from a corner to the nearest point of an edge. All of them are tried.

use std::f32::consts::{PI, TAU};

use anyhow::Result;
use carom_math::Scalar;
use carom_narrow::d3::{self as single, Hull};
use carom_narrow::f64::d3::*;

use super::NOTHING;
use super::meshes::Soup;
use super::pairs::Form;

/// A cylinder stands in as a prism with this many sides, which is off by at most 0.06% of its radius.
const SIDES: u8 = 64;

fn widen(vector: single::Vec3) -> Vec3 {
    vector.to_array().map(f64::from).into()
}

/// All within `radius` of the hull of some corners.
struct Polytope {
    corners: Vec<Vec3>,
    edges: Vec<[u32; 2]>,
    normals: Vec<Vec3>,
    radius: f64,
}

impl Polytope {
    /// The pieces of a shape.
    fn all_of(form: &Form) -> Result<Vec<Self>> {
        let signs = |bit: u8, corner: u8| if corner >> bit & 1 == 0 { -1.0 } else { 1.0 };
        let points: Vec<single::Vec3> = match *form {
            Form::Ball { radius } => return Ok(vec![Self::round(0.0, radius)]),
            Form::Capsule { half_height, radius } => return Ok(vec![Self::round(half_height, radius)]),
            Form::Mesh(ref soup) => return Ok(soup.corners().map(Self::triangle).collect()),
            Form::Hull(ref points) => points.clone(),
            Form::Cuboid { half_extents } => {
                (0..8).map(|corner| half_extents.scale([0, 1, 2].map(|bit| signs(bit, corner)).into())).collect()
            }
            Form::Cylinder { half_height, radius } => {
                let radius = 2.0 * radius / (1.0 + libm::cosf(PI / f32::from(SIDES)));
                let corner = |corner: u8| {
                    let (sin, cos) = libm::sincosf(TAU * f32::from(corner / 2) / f32::from(SIDES));
                    single::Vec3::new(radius * cos, half_height * signs(0, corner), radius * sin)
                };
                (0..2 * SIDES).map(corner).collect()
            }
        };
        let hull = Hull::new(points)?;
        let [corners, normals] = [hull.vertices(), hull.normals()].map(|all| all.iter().copied().map(widen).collect());
        Ok(vec![Self { corners, edges: hull.edges().iter().map(|edge| edge.vertices).collect(), normals, radius: 0.0 }])
    }

    fn round(half_height: f32, radius: f32) -> Self {
        let top = Vec3::Y * f64::from(half_height);
        Self { corners: vec![-top, top], edges: vec![[0, 1]], normals: Vec::new(), radius: radius.into() }
    }

    fn triangle(corners: [single::Vec3; 3]) -> Self {
        let corners @ [a, b, c] = corners.map(widen);
        Self {
            corners: corners.into(),
            edges: vec![[0, 1], [1, 2], [2, 0]],
            normals: vec![(b - a).cross(c - a)],
            radius: 0.0,
        }
    }

    fn at(&self, pose: Pose) -> Self {
        let corners = self.corners.iter().map(|&corner| pose.transform_point(corner)).collect();
        let normals = self.normals.iter().map(|&normal| pose.rotation * normal).collect();
        Self { corners, edges: self.edges.clone(), normals, radius: self.radius }
    }

    /// Where each edge starts, and where it goes from there.
    fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.edges.iter().map(|edge| edge.map(|end| self.corners[end as usize])).map(|[from, to]| (from, to - from))
    }

    fn corners_to_edges(&self, other: &Self) -> impl Iterator<Item = Vec3> {
        self.corners.iter().flat_map(|&corner| {
            other.edges().map(move |(start, along)| {
                let share = (corner - start).dot(along) / (along.length_squared() + f64::MIN_POSITIVE);
                start + along * share.clamp(0.0, 1.0) - corner
            })
        })
    }

    fn span(&self, axis: Vec3) -> [f64; 2] {
        let heights = self.corners.iter().map(|corner| corner.dot(axis));
        let [low, high] = heights.fold([f64::MAX, f64::MIN], |[low, high], x| [x.at_most(low), x.at_least(high)]);
        [low - self.radius, high + self.radius]
    }

    /// The gap along each direction that could be the best.
    fn gaps<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = f64> {
        let across = self.edges().flat_map(|(_, ours)| other.edges().map(move |(_, theirs)| ours.cross(theirs)));
        let axes =
            [other.corners[0] - self.corners[0]].into_iter().chain(self.normals.iter().chain(&other.normals).copied());
        let axes = axes.chain(across).chain(self.corners_to_edges(other)).chain(other.corners_to_edges(self));
        axes.filter(|axis| axis.length_squared() > 1e-24).map(|axis| {
            let ([low_a, high_a], [low_b, high_b]) = (self.span(axis.normalize()), other.span(axis.normalize()));
            (low_b - high_a).at_least(low_a - high_b)
        })
    }
}

/// Two shapes, of which the first is convex.
pub struct Referee(Polytope, Vec<Polytope>);

impl Referee {
    pub fn new([a, b]: &[Form; 2]) -> Result<Self> {
        Ok(Self(Polytope::all_of(a)?.swap_remove(0), Polytope::all_of(b)?))
    }

    /// That of the nearest or deepest piece.
    pub fn distance(&self, poses: [single::Pose; 2]) -> f32 {
        let a = self.first_in_second(poses);
        let lesser = |least: f64, b| match a.gaps(b).any(|gap| gap >= least) {
            true => least,
            false => a.gaps(b).fold(f64::MIN, Scalar::at_least),
        };
        self.1.iter().fold(f64::MAX, lesser) as f32
    }

    /// Much sooner than [`Self::distance`], if it is.
    pub fn is_at_least(&self, poses: [single::Pose; 2], distance: f32) -> bool {
        let a = self.first_in_second(poses);
        self.1.iter().all(|b| a.gaps(b).any(|gap| gap >= distance.into()))
    }

    fn first_in_second(&self, poses: [single::Pose; 2]) -> Polytope {
        let rotation = |pose: single::Pose| Quat::from(pose.rotation.to_array().map(f64::from)).normalize();
        let [a, b] = poses.map(|pose| Pose::new(widen(pose.position), rotation(pose)));
        self.0.at(b.inverse_times(a))
    }
}

/// How far a ray gets, by the test of Möller and Trumbore on every triangle.
pub fn first_hit(soup: &Soup, ray: single::Ray) -> f32 {
    let (origin, direction) = (widen(ray.origin()), widen(ray.direction()));
    let hits = soup.corners().filter_map(|corners| {
        let [a, b, c] = corners.map(widen);
        let (p, q) = (direction.cross(c - a), (origin - a).cross(b - a));
        let [u, v, distance] = [(origin - a).dot(p), direction.dot(q), (c - a).dot(q)].map(|x| x / (b - a).dot(p));
        (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.0).then_some(distance as f32)
    });
    hits.fold(NOTHING, Scalar::at_most)
}
