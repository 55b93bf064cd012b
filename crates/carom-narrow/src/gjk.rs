//! The distance between two cores: Gilbert, Johnson and Keerthi, "A Fast Procedure for Computing the Distance Between
//! Complex Objects in Three-Dimensional Space", with the simplex reduced by signed volumes (Montanari, Petrinic and
//! Barbieri, "Improving the GJK Algorithm for Faster and More Reliable Distance Queries Between Convex Objects").

use crate::convex::Core;
use crate::space::across;
use carom_math::internal::of;
use carom_math::{Linear, Real, RealSpace, Scalar, Vector};

/// The nearest points of two cores. If they overlap, both are one point that they share.
pub(crate) struct Nearest<S: RealSpace> {
    pub on_a: S::Vector,
    pub on_b: S::Vector,
    /// From `on_a` to `on_b`, but with a truer direction than their difference has. 0 if the cores overlap.
    pub offset: S::Vector,
}

/// A vertex of `b` minus one of `a`.
#[derive(Clone, Copy)]
struct Vertex<S: RealSpace> {
    on_a: S::Vector,
    offset: S::Vector,
    indices: [u32; 2],
}

/// The part of a simplex that is nearest to the origin.
#[derive(Clone, Copy)]
struct Part<S: RealSpace> {
    /// Which vertices, and the weight of each in the nearest point.
    slots: [u8; 4],
    weights: [S::Scalar; 4],
    len: usize,
    offset: S::Vector,
    square: S::Scalar,
}

impl<S: RealSpace> Part<S> {
    #[inline(always)]
    fn new<const N: usize>(slots: [u8; N], weights: [S::Scalar; N], offset: S::Vector) -> Self {
        let mut part =
            Self { slots: [0; 4], weights: [Scalar::ZERO; 4], len: N, offset, square: offset.length_squared() };
        part.slots[..N].copy_from_slice(&slots);
        part.weights[..N].copy_from_slice(&weights);
        part
    }

    #[inline(always)]
    fn or_nearer(best: Option<Self>, other: Self) -> Option<Self> {
        Some(best.filter(|best| best.square <= other.square).unwrap_or(other))
    }
}

/// `guess` points roughly from `a` to `b`.
pub(crate) fn nearest<S: RealSpace>(
    a: &(impl Core<S> + ?Sized),
    b: &(impl Core<S> + ?Sized),
    guess: S::Vector,
) -> Nearest<S> {
    let support = |toward_b: S::Vector| {
        let indices = [a.support(toward_b), b.support(-toward_b)];
        let on_a = a.vertex(indices[0]);
        Vertex::<S> { on_a, offset: b.vertex(indices[1]) - on_a, indices }
    };
    let mut simplex = [support(guess); 4];
    let mut part = Part::<S>::new([0], [Scalar::ONE], simplex[0].offset);
    // Each round ends strictly nearer than the last, and there are only so many simplices.
    while part.len <= S::DIM && part.square > S::Scalar::ZERO {
        let vertex = support(part.offset);
        let slots = &part.slots[..part.len];
        let gain = part.square - part.offset.dot(vertex.offset);
        if gain <= part.square * S::Scalar::EPSILON * of(16.0)
            || slots.iter().any(|&slot| simplex[slot as usize & 3].indices == vertex.indices)
        {
            break;
        }
        let new = slots.iter().fold(0u8, |used, slot| used | 1 << slot).trailing_ones() as u8;
        simplex[new as usize & 3] = vertex;
        let next = match *slots {
            [i] => on_segment(&simplex, [i, new]),
            [i, j] => on_triangle(&simplex, [i, j, new]),
            _ => on_tetrahedron(&simplex, [slots[0], slots[1], slots[2], new]),
        };
        if next.square.less(part.square) { part = next } else { break }
    }
    let weighted = (0..part.len).map(|k| simplex[part.slots[k] as usize & 3].on_a * part.weights[k]);
    let on_a = weighted.fold(S::Vector::ZERO, |sum, point| sum + point);
    Nearest { on_a, on_b: on_a + part.offset, offset: part.offset }
}

#[inline(always)]
fn offsets<S: RealSpace, const N: usize>(simplex: &[Vertex<S>; 4], slots: [u8; N]) -> [S::Vector; N] {
    slots.map(|slot| simplex[slot as usize & 3].offset)
}

#[inline]
fn on_segment<S: RealSpace>(simplex: &[Vertex<S>; 4], slots: [u8; 2]) -> Part<S> {
    let [p, q] = offsets(simplex, slots);
    let along = q - p;
    let (toward_p, toward_q) = (q.dot(along), -p.dot(along));
    if toward_q <= S::Scalar::ZERO {
        return Part::new([slots[0]], [Scalar::ONE], p);
    }
    if toward_p <= S::Scalar::ZERO {
        return Part::new([slots[1]], [Scalar::ONE], q);
    }
    let scale = S::Scalar::ONE / (toward_p + toward_q);
    // A double cross product is at right angles to the segment however long that is; a weighted sum is not.
    Part::new(slots, [toward_p * scale, toward_q * scale], S::swing(S::cross(along, p), along) * scale)
}

#[inline]
fn on_triangle<S: RealSpace>(simplex: &[Vertex<S>; 4], slots: [u8; 3]) -> Part<S> {
    let [p, q, r] = offsets(simplex, slots);
    let area = S::cross(q - p, r - p);
    let weights = [S::cross(q, r - q).dot(area), S::cross(r, p - r).dot(area), S::cross(p, q - p).dot(area)];
    let outside = (0..3).filter(|&k| !weights[k].greater(Scalar::ZERO));
    let edges = outside.map(|k| on_segment(simplex, [slots[(k + 1) % 3], slots[(k + 2) % 3]]));
    edges.fold(None, Part::or_nearer).unwrap_or_else(|| {
        let scale = S::Scalar::ONE / (weights[0] + weights[1] + weights[2]);
        let normal = across::<S>(q - p, r - p);
        Part::new(slots, weights.map(|weight| weight * scale), normal * (normal.dot(p) / area.length_squared()))
    })
}

fn on_tetrahedron<S: RealSpace>(simplex: &[Vertex<S>; 4], slots: [u8; 4]) -> Part<S> {
    const OPPOSITE: [[usize; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];
    let points = offsets(simplex, slots);
    let volumes = OPPOSITE.map(|[i, j, k]| across::<S>(points[j] - points[i], points[k] - points[i]).dot(points[i]));
    let total = volumes[0] + volumes[1] + volumes[2] + volumes[3];
    let weights = volumes.map(|volume| volume / total);
    let outside = (0..4).filter(|&k| !(weights[k] > S::Scalar::ZERO && weights[k] <= S::Scalar::ONE));
    let faces = outside.map(|k| on_triangle(simplex, OPPOSITE[k].map(|corner| slots[corner])));
    faces.fold(None, Part::or_nearer).unwrap_or_else(|| Part::new(slots, weights, Vector::ZERO))
}
