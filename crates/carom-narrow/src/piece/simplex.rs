//! Up to four vertices of a Minkowski difference, and their nearest point to the origin. It is found by signed volumes
//! (Montanari, Petrinic and Barbieri, "Improving the GJK Algorithm for Faster and More Reliable Distance Queries
//! Between Convex Objects").

use crate::space::across;
use carom_math::internal::of;
use carom_math::{Linear, Real, RealSpace, Scalar, Vector};
use core::hint::select_unpredictable as pick;

/// A point of `b` minus one of `a`.
#[derive(Clone, Copy)]
pub(crate) struct Vertex<S: RealSpace> {
    pub on_a: S::Vector,
    pub offset: S::Vector,
}

#[derive(Clone, Copy)]
pub(crate) struct Simplex<S: RealSpace> {
    vertices: [Vertex<S>; 4],
    nearest: Nearest<S>,
}

/// The point of a simplex that is nearest to the origin.
#[derive(Clone, Copy)]
struct Nearest<S: RealSpace> {
    offset: S::Vector,
    square: S::Scalar,
    /// A bit for each vertex that it needs.
    slots: u32,
}

impl<S: RealSpace> Simplex<S> {
    #[inline(always)]
    pub fn new(vertex: Vertex<S>) -> Self {
        Self { vertices: [vertex; 4], nearest: Nearest::new(vertex.offset, 1) }
    }

    /// A segment in 2D, or a triangle in 3D.
    pub fn of_facet([a, b, c]: [Vertex<S>; 3]) -> Self {
        let mut simplex = Self { vertices: [a, b, c, c], ..Self::new(a) };
        simplex.nearest = if S::DIM == 2 { simplex.on_segment(0, 1) } else { simplex.on_triangle(0, 1, 2) };
        simplex
    }

    /// The nearest point, with a truer direction than the weighted sum of the vertices has.
    #[inline(always)]
    pub fn offset(&self) -> S::Vector {
        self.nearest.offset
    }

    /// The square of the distance; 0 if the simplex holds the origin.
    #[inline(always)]
    pub fn square(&self) -> S::Scalar {
        self.nearest.square
    }

    /// The point of `a` that the nearest point stands for.
    #[inline(always)]
    pub fn on_a(&self) -> S::Vector {
        self.weighted().on_a
    }

    /// The nearest point as a weighted sum of the vertices.
    pub fn weighted(&self) -> Vertex<S> {
        let ([i, j, k], count) = self.slots();
        let [p, q, r] = [i, j, k].map(|slot| self.vertex(slot));
        let toward = |sum: Vertex<S>, from: &Vertex<S>, to: &Vertex<S>, weight: S::Scalar| Vertex {
            on_a: sum.on_a + (to.on_a - from.on_a) * weight,
            offset: sum.offset + (to.offset - from.offset) * weight,
        };
        match count {
            1 => *p,
            2 => toward(*p, p, q, -p.offset.dot(q.offset - p.offset) / (q.offset - p.offset).length_squared()),
            3 => {
                let [p, q, r] = from_widest_angle::<S, _>([p, q, r], [p.offset, q.offset, r.offset]);
                let (_, square, [of_q, of_r]) = areas::<S>([p.offset, q.offset, r.offset]);
                toward(toward(*p, p, q, of_q / square), p, r, of_r / square)
            }
            _ => {
                let (volumes, total, _) = self.volumes();
                (1..4).fold(*p, |sum, slot| toward(sum, p, &self.vertices[slot], volumes[slot] / total))
            }
        }
    }

    /// Those that the nearest point needs.
    #[inline(always)]
    pub fn vertices(&self) -> impl Iterator<Item = &Vertex<S>> {
        (0..4).filter(|slot| self.nearest.slots >> slot & 1 == 1).map(|slot| &self.vertices[slot])
    }

    /// Takes in a vertex, unless that leaves the square of the distance above `most`. The simplex must not hold the
    /// origin yet.
    #[inline(always)]
    pub fn add(&mut self, vertex: Vertex<S>, most: S::Scalar) -> bool {
        let (([i, j, _], count), new) = (self.slots(), self.nearest.slots.trailing_ones());
        self.vertices[new as usize & 3] = vertex;
        let next = match count {
            1 => self.on_segment(i, new),
            3 if S::DIM == 3 => self.on_tetrahedron(),
            _ => self.on_triangle(new, i, j),
        };
        let is_taken = next.square <= most;
        if is_taken {
            self.nearest = next;
        }
        is_taken
    }

    /// Moves `b`. The nearest point is wrong until the next [`Self::add`].
    #[inline(always)]
    pub fn shift(&mut self, travel: S::Vector) {
        self.vertices.iter_mut().for_each(|vertex| vertex.offset += travel);
    }

    /// The first three slots in use, and how many are.
    #[inline(always)]
    fn slots(&self) -> ([u32; 3], u32) {
        let all = self.nearest.slots;
        let rest = all & all.wrapping_sub(1);
        let last = rest & rest.wrapping_sub(1);
        let count = (0x4332_3221_3221_2110_u64 >> (4 * (all & 15))) as u32 & 7;
        ([all.trailing_zeros(), rest.trailing_zeros(), last.trailing_zeros()], count)
    }

    #[inline(always)]
    fn vertex(&self, slot: u32) -> &Vertex<S> {
        &self.vertices[slot as usize & 3]
    }

    #[inline(always)]
    fn on_segment(&self, i: u32, j: u32) -> Nearest<S> {
        let (p, q) = (self.vertex(i).offset, self.vertex(j).offset);
        let along = q - p;
        let (toward_p, toward_q) = (q.dot(along), -p.dot(along));
        if toward_p.at_most(toward_q) > S::Scalar::ZERO {
            // A double cross product is at right angles to the segment however long that is; a weighted sum is not.
            let scale = S::Scalar::ONE / (toward_p + toward_q);
            return Nearest::new(S::swing(S::cross(along, p), along) * scale, 1 << i | 1 << j);
        }
        let end = pick(toward_q > S::Scalar::ZERO, j, i);
        Nearest::new(self.vertex(end).offset, 1 << end)
    }

    #[inline(always)]
    fn on_triangle(&self, i: u32, j: u32, k: u32) -> Nearest<S> {
        self.on_triangle_from([i, j, k], of(1e-4)).unwrap_or_else(|| self.on_sliver([i, j, k]))
    }

    /// `None` unless the square of the sine of the angle at the first corner is above `least`.
    #[inline(always)]
    fn on_triangle_from(&self, [i, j, k]: [u32; 3], least: S::Scalar) -> Option<Nearest<S>> {
        let points @ [p, q, r] = [self.vertex(i).offset, self.vertex(j).offset, self.vertex(k).offset];
        let (normal, square, [of_q, of_r]) = areas::<S>(points);
        if !square.greater((q - p).length_squared() * (r - p).length_squared() * least) {
            return None;
        }
        let (zero, of_p) = (S::Scalar::ZERO, square - of_q - of_r);
        if of_p.at_most(of_q).at_most(of_r) > zero {
            return Some(Nearest::new(normal * (normal.dot(p) / square), 1 << i | 1 << j | 1 << k));
        }
        // Beyond two sides, the one to take is that which the origin lies along, seen from the corner between them.
        let is_pq = (of_r <= zero) & ((of_q > zero) | (p.dot(q - p) < zero)) & ((of_p > zero) | (q.dot(p - q) < zero));
        let is_pr = (of_q <= zero) & ((of_p > zero) | (r.dot(p - r) < zero));
        Some(self.on_segment(pick(is_pq | is_pr, i, j), pick(is_pq, j, k)))
    }

    /// A needle is measured from its blunt end. Where even that leaves only rounding, the sides are all there is.
    #[cold]
    fn on_sliver(&self, slots @ [i, j, k]: [u32; 3]) -> Nearest<S> {
        let turned = from_widest_angle::<S, _>(slots, slots.map(|slot| self.vertex(slot).offset));
        self.on_triangle_from(turned, noise())
            .unwrap_or_else(|| self.on_segment(i, j).or_nearer(self.on_segment(j, k)).or_nearer(self.on_segment(k, i)))
    }

    /// Six times the volumes between the origin and the face opposite each vertex, their sum, and whether that is more
    /// than rounding.
    #[inline(always)]
    fn volumes(&self) -> ([S::Scalar; 4], S::Scalar, bool) {
        let p = self.vertices[0].offset;
        let [u, v, w] = [self.vertices[1].offset - p, self.vertices[2].offset - p, self.vertices[3].offset - p];
        let [vw, wu, uv] = [across::<S>(v, w), across::<S>(w, u), across::<S>(u, v)];
        let (total, [of_u, of_v, of_w]) = (u.dot(vw), [-p.dot(vw), -p.dot(wu), -p.dot(uv)]);
        let terms = u.length_squared() * v.length_squared() * w.length_squared();
        ([total - of_u - of_v - of_w, of_u, of_v, of_w], total, total * total > terms * noise() * of(16.0))
    }

    fn on_tetrahedron(&self) -> Nearest<S> {
        let (volumes, total, is_solid) = self.volumes();
        let is_inside = |slot: usize| u32::from(is_solid & (volumes[slot] * total > Scalar::ZERO)) << slot;
        let mut outside = 15 ^ (is_inside(0) | is_inside(1) | is_inside(2) | is_inside(3));
        let mut best =
            Nearest { offset: Vector::ZERO, square: pick(outside == 0, Scalar::ZERO, Scalar::INFINITY), slots: 15 };
        while outside != 0 {
            let opposite = outside.trailing_zeros();
            outside &= outside - 1;
            best = best.or_nearer(self.on_triangle(opposite ^ 1, opposite ^ 2, opposite ^ 3));
        }
        best
    }
}

impl<S: RealSpace> Nearest<S> {
    #[inline(always)]
    fn new(offset: S::Vector, slots: u32) -> Self {
        Self { offset, square: offset.length_squared(), slots }
    }

    #[inline(always)]
    fn or_nearer(self, other: Self) -> Self {
        if other.square < self.square { other } else { self }
    }
}

/// A triangle's normal (0 in 2D) and the square of its length, and that times the weights of the second and third
/// corners in the origin's foot.
#[inline(always)]
fn areas<S: RealSpace>([p, q, r]: [S::Vector; 3]) -> (S::Vector, S::Scalar, [S::Scalar; 2]) {
    let area = S::cross(q - p, r - p);
    (across::<S>(q - p, r - p), area.length_squared(), [S::cross(r - p, p).dot(area), S::cross(p, q - p).dot(area)])
}

/// The same triangle, starting opposite its longest side. From any other corner a needle's area would be rounding.
#[inline(always)]
pub(super) fn from_widest_angle<S: RealSpace, T: Copy>([i, j, k]: [T; 3], [p, q, r]: [S::Vector; 3]) -> [T; 3] {
    let (at_p, at_q, at_r) = ((r - q).length_squared(), (p - r).length_squared(), (q - p).length_squared());
    pick(at_p >= at_q.at_least(at_r), [i, j, k], pick(at_q >= at_r, [j, k, i], [k, i, j]))
}

/// The square of the share of its terms below which an area is rounding, and the signs of its parts say nothing.
#[inline(always)]
fn noise<T: Real>() -> T {
    T::EPSILON * T::EPSILON * of(256.0)
}
