//! Bounds on how far a hull stands out of the solid, by branch and bound over its whole volume.
//!
//! The distance to one facet is convex, so in a convex cell it is greatest at a corner, and that bounds the distance to
//! the solid. A cell that no facet enters is inside or outside as a whole. The cell with the worst bound is halved
//! until that bound is good enough.

use super::cell::{Cell, Plane};
use super::solid::{Nearest, Solid};
use super::{Fallible, Hull, Point, bounds_of, mean, span};
use crate::sets::{Ranked, highest};
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use carom_math::{Scalar, Vector};

/// The hull's faces sift a cell's facets once there are no more than this many pairs of the two.
const SIFTED_PAIRS: usize = 1 << 13;

/// So few facets of a cell are each tested against its corners.
const FEW_FACETS: usize = 16;

/// A point is of no use as a witness unless it stands out by this share of what is enough.
const NOTABLE: f64 = 0.8;

/// A point outside the solid.
#[derive(Clone, Copy)]
pub(super) struct Witness {
    pub point: Point,
    pub nearest: Nearest,
}

impl Witness {
    pub const NONE: Self = Self { point: Point::ZERO, nearest: Nearest { facet: 0, distance: 0.0 } };

    pub fn distance(self) -> f64 {
        self.nearest.distance
    }
}

pub(super) struct Gauge<'a> {
    solid: &'a Solid,
    rounding: f64,
    faces: Vec<Plane>,
    /// Cells, ranked by how far from the solid they may reach.
    open: BinaryHeap<Ranked<Region>>,
    /// Cells that reach no farther than this are not kept.
    enough: f64,
    /// The farthest that one of those may reach.
    settled: f64,
    /// The farthest point that was found.
    pub witness: Witness,
}

struct Region {
    cell: Cell,
    /// Every facet that enters the cell, and some that only come near.
    facets: Vec<u32>,
    is_sifted: bool,
    is_outside: bool,
    /// A facet near the middle.
    near: u32,
}

impl<'a> Gauge<'a> {
    pub fn new(hull: &Hull, solid: &'a Solid, rounding: f64, enough: f64, witness: Witness) -> Self {
        let (cell, faces) = (Cell::of_hull(hull), Plane::of_faces(hull));
        let facets = solid.facets_in(bounds_of(cell.vertices.iter().copied()));
        let mut gauge = Self { solid, rounding, faces, open: BinaryHeap::new(), enough, settled: 0.0, witness };
        let whole = Region { cell, facets, is_sifted: false, is_outside: false, near: witness.nearest.facet };
        gauge.assess(whole, f64::INFINITY);
        gauge
    }

    /// No point of the hull is farther than this from the solid.
    pub fn bound(&self) -> f64 {
        self.open.peek().map_or(0.0, |worst| worst.0).at_least(self.settled)
    }

    /// Halves up to `most` cells, or until `is_done` or none is left. `poll` is called now and then.
    pub fn refine(
        &mut self,
        most: usize,
        is_done: impl Fn(&Self) -> bool,
        mut poll: impl FnMut() -> Fallible<()>,
    ) -> Fallible<()> {
        for count in 0..most {
            if count % 1024 == 0 {
                poll()?;
            }
            let Some(Ranked(bound, region)) = (!is_done(self)).then(|| self.open.pop()).flatten() else { break };
            let plane = self.dividing_plane(&region);
            for (cell, sign) in region.cell.split(plane, self.rounding).into_iter().zip([-1.0, 1.0]) {
                if !cell.vertices.is_empty() {
                    let enters = |&facet: &u32| self.reaches(facet, plane, sign);
                    let facets = region.facets.iter().copied().filter(enters).collect();
                    self.assess(Region { cell, facets, ..region }, bound);
                }
            }
        }
        Ok(())
    }

    /// Whether a facet reaches above `plane`, or below it if `sign` is −1.
    #[inline]
    fn reaches(&self, facet: u32, plane: Plane, sign: f64) -> bool {
        self.solid.facets[facet as usize].iter().any(|&corner| plane.height(corner) * sign > self.rounding)
    }

    /// Whether a facet's plane has corners of `cell` on both sides.
    fn may_enter(&self, facet: u32, cell: &Cell) -> bool {
        Plane::of_triangle(self.solid.facets[facet as usize]).is_some_and(|plane| {
            [-1.0, 1.0].iter().all(|sign| cell.vertices.iter().any(|&it| plane.height(it) * sign > self.rounding))
        })
    }

    /// The plane of a facet, if that does away with many of the cell's. Flat faces then take one cut, however small
    /// the tolerance is.
    fn dividing_plane(&self, Region { cell, facets, .. }: &Region) -> Plane {
        let flat = facets.get(facets.len() / 2).and_then(|&it| Plane::of_triangle(self.solid.facets[it as usize]));
        let holds_many = |&plane: &Plane| {
            let lies_in = |&&facet: &&u32| !self.reaches(facet, plane, 1.0) && !self.reaches(facet, plane, -1.0);
            facets.iter().filter(lies_in).count() * 3 >= facets.len()
        };
        flat.filter(holds_many).unwrap_or_else(|| Plane::between(span(&cell.vertices)))
    }

    /// Settles a region or keeps it. It is known to reach no farther than `bound`.
    fn assess(&mut self, mut region: Region, bound: f64) {
        if !region.is_sifted && region.facets.len() * region.cell.vertices.len() <= SIFTED_PAIRS {
            self.sift(&mut region);
        }
        let center = mean(&region.cell.vertices);
        let middle = self.solid.nearest(center, region.near, 0.0);
        region.near = middle.facet;
        let clearance = middle.distance - self.solid.doubt;
        if region.cell.vertices.iter().all(|corner| corner.distance(center) < clearance) {
            region.facets.clear();
        } else if region.facets.len() <= FEW_FACETS {
            region.facets.retain(|&facet| self.may_enter(facet, &region.cell));
        }
        if region.facets.is_empty() && !region.is_outside {
            if self.solid.contains(center) {
                return;
            }
            region.is_outside = true;
        }
        let farthest = highest(&region.cell.vertices, |&&corner| self.solid.distance(region.near, corner));
        let Some(Ranked(reach, &corner)) = farthest else { return };
        let bound = bound.at_most(reach);
        if bound <= self.enough {
            return self.keep(region, bound);
        }
        let notable = self.witness.distance().at_least(self.enough * NOTABLE);
        let nearest = self.solid.nearest(corner, region.near, notable);
        if nearest.distance > notable {
            if self.solid.contains(corner) {
                // A membrane leaves chinks along the rim, through which a cell may pass without meeting a facet.
                region.is_outside = false;
            } else {
                self.witness = Witness { point: corner, nearest };
            }
        }
        // Between two walls no one facet gives a close bound, but the mean of the distances to two is convex as well.
        let mean = |&corner: &Point| [region.near, nearest.facet].map(|it| self.solid.distance(it, corner) / 2.0);
        let bound = bound.at_most(region.cell.vertices.iter().map(mean).map(|[a, b]| a + b).fold(0.0, f64::at_least));
        self.keep(region, bound);
    }

    fn keep(&mut self, region: Region, bound: f64) {
        if bound <= self.enough {
            self.settled = self.settled.at_least(bound);
        } else {
            self.open.push(Ranked(bound, region));
        }
    }

    /// Drops the facets that lie on or beyond a face of the hull.
    fn sift(&self, region: &mut Region) {
        let mut faces: Vec<u32> = region.cell.edges.iter().flat_map(|edge| edge.faces).collect();
        faces.sort_unstable();
        faces.dedup();
        let planes: Vec<Plane> = faces.iter().filter_map(|&face| self.faces.get(face as usize).copied()).collect();
        region.facets.retain(|&facet| planes.iter().all(|&plane| self.reaches(facet, plane, -1.0)));
        region.is_sifted = true;
    }
}
