//! A hull as bytes. Building it again from its vertices could number them otherwise, and so change results.

use super::{Hull, HullEdge};
use crate::bytes::{Loaded, Reader, Writer};
use crate::limits::{MAX_HULL_POINTS, max_size, min_size};
use crate::mass::Moments;
use crate::{Aabb, check};
use alloc::vec::Vec;
use carom_math::internal::{largest_magnitude, of};
use carom_math::{Linear, Real, RealSpace, Scalar, Vector};

/// Writes a hull.
pub fn save_hull<S: RealSpace>(hull: &Hull<S>, out: &mut Writer) {
    out.list(hull.vertices.iter().copied(), Writer::numbers);
    out.list(0..hull.face_count(), |out, face| {
        out.numbers(hull.normals[face]);
        out.list(hull.face(face).iter().copied(), Writer::whole);
    });
    out.list(&hull.edges, |out, edge| edge.vertices.into_iter().chain(edge.faces).for_each(|index| out.whole(index)));
}

/// Reads one, and checks that it is closed and convex at every edge.
pub fn load_hull<S: RealSpace>(input: &mut Reader<'_>) -> Loaded<Hull<S>> {
    let vertices: Vec<S::Vector> = input.list(Reader::numbers)?;
    let (count, mut corners, mut starts) = (vertices.len(), Vec::new(), alloc::vec![0]);
    input.require((S::DIM + 1..=MAX_HULL_POINTS).contains(&count), format_args!("a hull has {count} vertices"))?;
    input.built(check::vertices::<S>(&vertices))?;
    let width = Aabb::<S>::around(vertices.iter().copied()).half_extents().max_element() * of(2.0);
    input.built(check::between("a hull's width", width, min_size(), max_size::<S::Scalar>() * of(2.0)))?;

    let normals = input.list(|input| {
        let (normal, face) = (input.numbers()?, input.list(|input| input.below(count, "a hull's vertex"))?);
        input.require(face.len() >= S::DIM, format_args!("a hull's face has {} corners", face.len()))?;
        corners.extend(face);
        starts.push(corners.len() as u32);
        Ok(normal)
    })?;
    let edges = input.list(|input| {
        let mut two = |count: usize, what: &str| Ok([input.below(count, what)?, input.below(count, what)?]);
        Ok(HullEdge { vertices: two(count, "a hull's vertex")?, faces: two(normals.len(), "a hull's face")? })
    })?;
    let hull = Hull { vertices, normals, corners, starts, edges, moments: Moments::ZERO };
    input.require(hull.is_closed(), "a hull's faces and edges do not close")?;
    let hull = Hull { moments: hull.integrate(), ..hull };
    input.require(hull.moments.volume > 0.0 && hull.is_convex(width), "a hull is not convex").map(|()| hull)
}

impl<S: RealSpace> Hull<S> {
    /// Each side of each face: its two ends and the face, and then the corner after them.
    fn sides(&self) -> Vec<([u32; 3], u32)> {
        let of_face = |number: usize| {
            let face = self.face(number);
            let corner = move |at: usize| face[at % face.len()];
            (0..face.len()).map(move |at| ([corner(at), corner(at + 1), number as u32], corner(at + 2)))
        };
        let mut sides: Vec<_> = (0..self.face_count()).flat_map(of_face).collect();
        sides.sort_unstable();
        sides
    }

    fn is_closed(&self) -> bool {
        let count = self.vertices.len();
        if S::DIM == 2 {
            let is_side = |face: usize| self.face(face) == [face as u32, ((face + 1) % count) as u32];
            return self.edges.is_empty() && self.face_count() == count && (0..count).all(is_side);
        }
        let both_ways = |&HullEdge { vertices: [a, b], faces }: &HullEdge| [[a, b, faces[0]], [b, a, faces[1]]];
        let mut halves: Vec<_> = self.edges.iter().flat_map(both_ways).collect();
        halves.sort_unstable();
        halves.chunk_by(|one, next| one[0] == next[0]).count() == count
            && halves.iter().all(|[a, b, _]| a != b)
            && self.sides().into_iter().map(|(side, _)| side).eq(halves)
    }

    /// It must be closed. The tolerance is far above what building smooths away.
    fn is_convex(&self, width: S::Scalar) -> bool {
        let reach = self.vertices.iter().fold(width, |reach, &vertex| reach.at_least(largest_magnitude(vertex)));
        let tolerance = width * of(1e-3) + reach * S::Scalar::EPSILON * of(256.0);
        let center = crate::space::from_point::<S>(self.moments.center);
        let vertex = |index: u32| self.vertices[index as usize];
        let height = |face: usize, point: S::Vector| self.normals[face].dot(point - vertex(self.face(face)[0]));
        let is_flat = |face: usize| {
            (self.normals[face].length_squared() - Scalar::ONE).abs() < of(1e-3)
                && self.face(face).iter().all(|&corner| height(face, vertex(corner)).abs() <= tolerance)
                && height(face, center) <= tolerance
        };
        let (count, sides) = (self.face_count(), self.sides());
        let bends_in = |&([a, b, face], _): &([u32; 3], u32)| {
            let beyond = match S::DIM {
                2 => (face + 2) % count as u32,
                _ => sides[sides.partition_point(|(side, _)| side[..2] < [b, a][..])].1,
            };
            height(face as usize, vertex(beyond)) <= tolerance
        };
        (0..count).all(is_flat) && sides.iter().all(bends_in)
    }
}
