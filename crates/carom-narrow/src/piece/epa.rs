//! How deep two convex sets overlap: Gino van den Bergen's expanding polytope ("Proximity Queries and Penetration
//! Depth Computation on 3D Game Objects").
//!
//! One source serves both dimensions, since a face here is any simplex of the boundary. The origin need not lie
//! strictly inside the first polytope, so shapes that just touch are no special case.

use super::simplex::{Simplex, Vertex, from_widest_angle};
use super::{Double, Gap};
use crate::space::across;
use alloc::vec::Vec;
use carom_math::{Linear, Scalar, Vector};

/// Only curved shapes that are nearly concentric need more. Then the result says how far it may be off.
const MOST_VERTICES: usize = 192;

/// The share of the polytope's size by which rounding may have moved a vertex.
const ROUNDING: f64 = 2e-15;

/// A polytope inside the Minkowski difference. Its buffers are reused from pair to pair.
#[derive(Clone)]
pub(crate) struct Epa<P: Double> {
    vertices: Vec<Vertex<P>>,
    faces: Vec<Face<P>>,
    /// The faces that the newest vertex is about to get, each with a key for its other corners.
    cone: Vec<(u16, [u8; 3])>,
    /// The middle of the first simplex.
    inside: P::Vector,
}

#[derive(Clone, Copy)]
struct Face<P: Double> {
    corners: [u8; 3],
    normal: P::Vector,
    /// Of the plane, above the origin.
    height: f64,
}

impl<P: Double> Default for Epa<P> {
    fn default() -> Self {
        Self { vertices: Vec::new(), faces: Vec::new(), cone: Vec::new(), inside: Vector::ZERO }
    }
}

impl<P: Double> Epa<P> {
    /// `simplex` holds the origin, to within `tolerance`. If the result's `uncertainty` is more than that, only its
    /// normal and distance are good.
    pub fn depth(&mut self, support: impl Fn(P::Vector) -> Vertex<P>, simplex: &Simplex<P>, tolerance: f64) -> Gap<P> {
        if let Some(normal) = self.start(&support, simplex, tolerance) {
            return Gap { distance: 0.0, normal, on_a: simplex.on_a(), uncertainty: tolerance };
        }
        let size = self.vertices.iter().fold(0.0, |size, vertex| vertex.offset.abs().max_element().at_least(size));
        // The depth is at least the height of the lowest face, and at most the support along any direction.
        let (mut least, mut most) = (-f64::INFINITY, (f64::INFINITY, P::Vector::ZERO));
        while let Some(face) = self.lowest() {
            let vertex = support(-face.normal);
            let height = face.normal.dot(vertex.offset);
            if height - face.height <= tolerance {
                let (aside, on_a) = self.on_a(&face, tolerance);
                let uncertainty = (height - face.height).at_least(aside);
                return Gap { distance: -height, normal: -face.normal, on_a, uncertainty };
            }
            least = face.height.at_least(least);
            if height < most.0 {
                most = (height, face.normal);
            }
            if self.vertices.len() == MOST_VERTICES || !self.expand(vertex, size * ROUNDING) {
                break;
            }
        }
        let uncertainty = (most.0 - least).at_least(2.0 * tolerance);
        Gap { distance: -most.0, normal: -most.1, on_a: simplex.on_a(), uncertainty }
    }

    /// Grows `simplex` to a full one. If the difference is flat and has no room for that, gives its normal.
    fn start(
        &mut self,
        support: &impl Fn(P::Vector) -> Vertex<P>,
        simplex: &Simplex<P>,
        tolerance: f64,
    ) -> Option<P::Vector> {
        self.vertices.clear();
        self.vertices.reserve(32);
        let mut given = simplex.vertices();
        self.vertices.extend(given.next());
        let (origin, mut axes) = (self.vertices[0].offset, [P::Vector::ZERO; 3]);
        for spanned in 0..P::DIM {
            let off = |vertex: &Vertex<P>| axes.iter().fold(vertex.offset - origin, |v, &axis| v - axis * axis.dot(v));
            let vertex = match given.find(|vertex| off(vertex).length_squared() > tolerance * tolerance) {
                Some(&vertex) => vertex,
                None => {
                    let free = match spanned {
                        0 => P::Vector::along(0, 1.0),
                        1 => axes[0].any_perpendicular(),
                        _ => across::<P>(axes[0], axes[1]),
                    };
                    let [low, high] = [support(free), support(-free)];
                    let [below, above] = [free.dot(origin - low.offset), free.dot(high.offset - origin)];
                    if below.at_least(above) <= tolerance {
                        return Some(free);
                    }
                    if below > above { low } else { high }
                }
            };
            axes[spanned] = off(&vertex).normalize();
            self.vertices.push(vertex);
        }

        self.faces.clear();
        self.faces.reserve(64);
        let corners: &[[u8; 3]] = if P::DIM == 2 {
            &[[0, 1, 0], [1, 2, 0], [2, 0, 0]]
        } else {
            &[[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]]
        };
        self.inside =
            self.vertices.iter().fold(P::Vector::ZERO, |sum, vertex| sum + vertex.offset) * (1.0 / (P::DIM + 1) as f64);
        corners.iter().for_each(|&corners| self.push_face(corners));
        None
    }

    #[inline(always)]
    fn offsets(&self, [a, b, c]: [u8; 3]) -> [P::Vector; 3] {
        [self.vertices[a as usize].offset, self.vertices[b as usize].offset, self.vertices[c as usize].offset]
    }

    #[inline(always)]
    fn push_face(&mut self, corners: [u8; 3]) {
        let corners = if P::DIM == 3 { from_widest_angle::<P, _>(corners, self.offsets(corners)) } else { corners };
        let offsets = self.offsets(corners);
        // By the inside and not by the order of the corners, which rounding can turn over within a flat side.
        let normal = P::facet_normal(&offsets);
        let normal = normal * (1.0 / normal.length()).copysign(normal.dot(offsets[0] - self.inside));
        self.faces.push(Face { corners, normal, height: normal.dot(offsets[0]) });
    }

    /// A face without area has the height NaN, and is never the lowest.
    #[inline(always)]
    fn lowest(&self) -> Option<Face<P>> {
        let (mut best, mut least) = (usize::MAX, f64::INFINITY);
        for (index, face) in self.faces.iter().enumerate() {
            best = core::hint::select_unpredictable(face.height < least, index, best);
            least = face.height.at_most(least);
        }
        self.faces.get(best).copied()
    }

    /// Replaces the faces that `vertex` sees by a cone from it to their outline. Whether the polytope is still one.
    #[inline(always)]
    fn expand(&mut self, vertex: Vertex<P>, rounding: f64) -> bool {
        let apex = self.vertices.len() as u8;
        self.vertices.push(vertex);
        self.cone.clear();
        self.cone.reserve(32);
        for index in (0..self.faces.len()).rev() {
            let Face { corners, normal, height } = self.faces[index];
            let above = normal.dot(vertex.offset) - height;
            if above > rounding && (above > rounding * 1e9 || above > rounding * self.leverage(corners, vertex.offset))
            {
                self.faces.swap_remove(index);
                // The apex takes each corner's place in turn. What two seen faces both make lies inside, and cancels.
                for replaced in 0..P::DIM {
                    let (a, b) = (corners[(replaced + 1) % P::DIM], corners[(replaced + P::DIM - 1) % P::DIM]);
                    let (key, mut face) = (u16::from_le_bytes([a.min(b), a.max(b)]), corners);
                    face[replaced] = apex;
                    match self.cone.iter().position(|other| other.0 == key) {
                        Some(twin) => drop(self.cone.swap_remove(twin)),
                        None => self.cone.push((key, face)),
                    }
                }
            }
        }
        (0..self.cone.len()).for_each(|index| self.push_face(self.cone[index].1));
        !self.cone.is_empty() && self.faces.len() <= 4 * self.vertices.len()
    }

    /// How many times rounding counts in the height of `point` above a face. Slivers in the flat end of a cylinder must not
    /// seem to see a point of that same plane, or the cone would fold over.
    #[cold]
    fn leverage(&self, corners: [u8; 3], point: P::Vector) -> f64 {
        let offsets @ [a, b, c] = self.offsets(corners);
        let longest = if P::DIM == 2 { 1.0 } else { (b - a).length().at_least((c - a).length()) };
        2.0 + (point - a).length() * longest / P::facet_normal(&offsets).length()
    }

    /// The point of `a` under the origin's foot on the plane of `face`. The foot may lie in another face of that plane.
    /// It comes after how far the foot is from any.
    fn on_a(&self, face: &Face<P>, tolerance: f64) -> (f64, P::Vector) {
        let foot = face.normal * face.height;
        let nearest = |face: &Face<P>| {
            let vertex = |corner: usize| {
                let Vertex { on_a, offset } = self.vertices[face.corners[corner] as usize];
                Vertex::<P> { on_a, offset: offset - foot }
            };
            let simplex = Simplex::of_facet([vertex(0), vertex(1), vertex(2)]);
            let Vertex { on_a, offset } = simplex.weighted();
            (offset.length_squared(), on_a)
        };
        let mut best = nearest(face);
        for other in self.faces.iter().filter(|other| other.height - other.normal.dot(foot) <= tolerance) {
            if best.0 > tolerance * tolerance {
                best = Some(nearest(other)).filter(|found| found.0 < best.0).unwrap_or(best);
            }
        }
        (best.0.sqrt(), best.1)
    }
}
