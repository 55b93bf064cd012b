//! What a mesh encloses: its surface, and all that has a generalized winding number above ½.

mod membrane;
mod tidy;
mod winding;

use super::options::{Reporter, Task};
use super::{Bounds, Fallible, Point, bounds_of};
use alloc::vec::Vec;
use carom_broad::internal::StaticTree;
use carom_math::{D3, Packed, Vec3};
use carom_shapes::Triangle;
use winding::Winding;

pub(super) struct Solid {
    /// The mesh's triangles, and then those of the membranes across its openings. All of the boundary is among them.
    pub facets: Vec<[Point; 3]>,
    /// How far a membrane may be from where it should be.
    pub doubt: f64,
    first_membrane: u32,
    tree: StaticTree<D3<f64>>,
    /// A shell has none.
    winding: Option<Winding>,
}

/// The facet that is nearest to a point.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    pub facet: u32,
    pub distance: f64,
}

impl Solid {
    pub fn new(vertices: &[Point], triangles: &[[u32; 3]], task: &Task, reporter: &mut Reporter) -> Fallible<Self> {
        reporter.poll()?;
        let (vertices, triangles) = tidy::without_doubles(vertices, triangles);
        let (mut facets, winding) = if task.options.shell {
            (tidy::corners(&vertices, &triangles), None)
        } else {
            let winding = tidy::oriented(&vertices, triangles, task, reporter)?;
            (winding.facets.clone(), Some(winding))
        };
        let first_membrane = facets.len() as u32;
        let doubt = winding.as_ref().map_or(Ok(0.0), |it| membrane::trace(it, task, reporter, &mut facets))?;
        Ok(Self { tree: tree_of(&facets), facets, doubt, first_membrane, winding })
    }

    /// Whether `point` is inside. On the surface it may be either.
    pub fn contains(&self, point: Point) -> bool {
        self.winding.as_ref().is_some_and(|winding| winding.at(point) > 0.5)
    }

    /// The nearest facet, or any that is no farther than `enough`. `guess` is any facet, and speeds the search if it
    /// is near.
    pub fn nearest(&self, point: Point, guess: u32, enough: f64) -> Nearest {
        let mut nearest = Nearest { facet: guess, distance: self.distance(guess, point) };
        if nearest.distance > enough {
            let (lanes, limit) = (Vec3::splat(point), nearest.distance * nearest.distance);
            let visit = |facet, _| {
                let distance = self.distance(facet, point);
                if distance < nearest.distance {
                    nearest = Nearest { facet, distance };
                }
                if nearest.distance > enough { nearest.distance * nearest.distance } else { -1.0 }
            };
            self.tree.search_nearest(limit, |boxes| boxes.distance_squared(lanes), visit);
        }
        nearest
    }

    /// The distance to a facet, and to a membrane the most that it may be. It is a convex function of `point`.
    #[inline]
    pub fn distance(&self, facet: u32, point: Point) -> f64 {
        self.triangle(facet).distance(point) + if facet < self.first_membrane { 0.0 } else { self.doubt }
    }

    #[inline]
    pub fn triangle(&self, facet: u32) -> Triangle<D3<f64>> {
        let [a, b, c] = self.facets[facet as usize];
        Triangle { a, b, c }
    }

    /// The facets whose boxes overlap `bounds`.
    pub fn facets_in(&self, bounds: Bounds) -> Vec<u32> {
        let mut facets = Vec::new();
        self.tree.for_each_overlap(bounds, |facet| facets.push(facet));
        facets
    }
}

fn tree_of(facets: &[[Point; 3]]) -> StaticTree<D3<f64>> {
    StaticTree::new(facets.iter().map(|&corners| bounds_of(corners)))
}
