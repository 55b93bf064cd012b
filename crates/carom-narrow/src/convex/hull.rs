//! A hull as a polytope, with its vertices, planes and edges laid out to be tested a register at a time.

use super::{Core, Edge, Plane, Polytope, WideScalar, WideVector, extents_of, highest};
use crate::QuerySpace;
use alloc::vec::Vec;
use carom_math::{Linear, Matrix, Packed, Pose, Real, Scalar, Vector};
use carom_shapes::internal::aabb;
use carom_shapes::{Aabb, Hull, ShapeError};

pub(crate) struct PackedHull<S: QuerySpace> {
    pub hull: Hull<S>,
    planes: Vec<Plane<S>>,
    vertex_lanes: Vec<WideVector<S>>,
    pub plane_lanes: Vec<Plane<S::Wide>>,
    edge_lanes: Vec<Edge<S::Wide>>,
    /// The faces at vertex `v` are `fans[fan_starts[v]..fan_starts[v + 1]]`.
    fans: Vec<u32>,
    fan_starts: Vec<u32>,
    pub center: S::Vector,
    inner_radius: S::Scalar,
    /// How far the farthest vertex is from the origin, and half the longest side of the box.
    pub reach: f64,
    pub size: f64,
}

impl<S: QuerySpace> PackedHull<S> {
    const WIDTH: usize = WideScalar::<S>::WIDTH;

    pub fn new(hull: Hull<S>) -> Result<Self, ShapeError> {
        let (vertices, normals) = (hull.vertices(), hull.normals());
        let planes: Vec<Plane<S>> = (normals.iter().enumerate())
            .map(|(face, &normal)| {
                let heights = hull.face(face).iter().map(|&corner| normal.dot(vertices[corner as usize]));
                Plane { normal, offset: heights.fold(-S::Scalar::INFINITY, Scalar::at_least) }
            })
            .collect();
        let edges: Vec<Edge<S>> = (hull.edges().iter())
            .map(|edge| {
                let [start, end] = edge.vertices.map(|vertex| vertices[vertex as usize]);
                Edge { start, along: end - start, normals: edge.faces.map(|face| normals[face as usize]) }
            })
            .collect();

        let mut corners: Vec<(u32, u32)> = (0..planes.len())
            .flat_map(|face| hull.face(face).iter().map(move |&vertex| (vertex, face as u32)))
            .collect();
        corners.sort_unstable();
        let fan_start = |vertex: u32| corners.partition_point(|corner| corner.0 < vertex) as u32;

        let center = hull.mass_properties(Scalar::ONE)?.center;
        let depths = planes.iter().map(|plane| plane.offset - plane.normal.dot(center));
        Ok(Self {
            vertex_lanes: pack(vertices),
            plane_lanes: pack(&planes),
            edge_lanes: pack(&edges),
            fans: corners.iter().map(|corner| corner.1).collect(),
            fan_starts: (0..=vertices.len() as u32).map(fan_start).collect(),
            inner_radius: depths.fold(S::Scalar::INFINITY, Scalar::at_most).at_least(Scalar::ZERO),
            reach: vertices.iter().map(|vertex| vertex.length().to_f64() * (1.0 + 1e-6)).fold(0.0, Scalar::at_least),
            size: hull.bounds(Pose::IDENTITY).half_extents().max_element().to_f64(),
            center,
            planes,
            hull,
        })
    }

    pub fn bounds(&self, pose: Pose<S>) -> Aabb<S> {
        let rows = S::matrix(pose.rotation).transpose();
        let low = S::Vector::from_fields(|axis| self.extent(-rows.column(axis)));
        let high = S::Vector::from_fields(|axis| self.extent(rows.column(axis)));
        aabb(pose.position - low, pose.position + high)
    }

    /// The first item with the highest score, and that score, from registers of scores.
    #[inline(always)]
    pub fn highest_lane(registers: impl Iterator<Item = WideScalar<S>>) -> (u32, S::Scalar) {
        let mut best = (0, -S::Scalar::INFINITY);
        for (register, scores) in registers.enumerate() {
            let (lane, score) = scores.largest_lane();
            if score > best.1 {
                best = ((register * Self::WIDTH + lane) as u32, score);
            }
        }
        best
    }

    #[inline(always)]
    fn farthest(&self, direction: S::Vector) -> (u32, S::Scalar) {
        let direction = Packed::splat(direction);
        Self::highest_lane(self.vertex_lanes.iter().map(|vertices| vertices.dot(direction)))
    }
}

/// Spare lanes repeat the last item, which then loses every tie to its original.
fn pack<W: Packed>(items: &[W::Single]) -> Vec<W> {
    items.chunks(W::Scalar::WIDTH).map(|chunk| W::from_lanes(|lane| chunk[lane.min(chunk.len() - 1)])).collect()
}

impl<S: QuerySpace> Core<S> for PackedHull<S> {
    #[inline(always)]
    fn vertex(&self, index: u32) -> S::Vector {
        self.hull.vertices()[index as usize]
    }

    #[inline(always)]
    fn support(&self, direction: S::Vector) -> u32 {
        self.farthest(direction).0
    }

    #[inline(always)]
    fn extent(&self, direction: S::Vector) -> S::Scalar {
        self.farthest(direction).1
    }

    #[inline(always)]
    fn extents(&self, directions: WideVector<S>) -> WideScalar<S> {
        extents_of::<S>(self.hull.vertices(), directions)
    }

    #[inline(always)]
    fn inner_ball(&self) -> (S::Vector, S::Scalar) {
        (self.center, self.inner_radius)
    }
}

impl<S: QuerySpace> Polytope<S> for PackedHull<S> {
    type Lanes = S::Wide;

    #[inline(always)]
    fn plane(&self, face: u32) -> Plane<S> {
        self.planes[face as usize]
    }

    #[inline(always)]
    fn corners(&self, face: u32) -> &[u32] {
        self.hull.face(face as usize)
    }

    #[inline(always)]
    fn best_face(&self, other: &impl Core<S>) -> (u32, S::Scalar) {
        Self::highest_lane(self.plane_lanes.iter().map(|planes| -other.extents(-planes.normal) - planes.offset))
    }

    #[inline(always)]
    fn face_toward(&self, direction: S::Vector) -> u32 {
        let vertex = self.farthest(direction).0 as usize;
        let fan = &self.fans[self.fan_starts[vertex] as usize..self.fan_starts[vertex + 1] as usize];
        highest(fan[0], fan[1..].iter().copied(), |face| self.plane(face).normal.dot(direction)).0
    }

    #[inline(always)]
    fn edge_count(&self) -> u32 {
        self.hull.edges().len() as u32
    }

    #[inline(always)]
    fn edge(&self, edge: u32) -> Edge<S> {
        self.edge_lanes[edge as usize / Self::WIDTH].lane(edge as usize % Self::WIDTH)
    }

    #[inline(always)]
    fn edge_faces(&self, edge: u32) -> [u32; 2] {
        self.hull.edges()[edge as usize].faces
    }

    #[inline(always)]
    fn edge_lanes(&self) -> impl Iterator<Item = (u32, Edge<S::Wide>)> {
        self.edge_lanes.iter().enumerate().map(|(register, &edges)| ((register * Self::WIDTH) as u32, edges))
    }
}
