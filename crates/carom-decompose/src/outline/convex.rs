//! Triangles into few convex polygons.
//!
//! Flips make the triangles as round as can be (Lawson, "Software for C¹ Surface Interpolation"). Then every seam goes
//! that no corner needs (Hertel and Mehlhorn, "Fast Triangulation of Simple Polygons"), the longest first. That leaves
//! at most two seams for each reflex corner, and mostly one.

use super::{Point, coordinates, turn};
use alloc::vec::Vec;
use carom_math::Vector;
use core::mem;

/// The most flips for each side. Some outlines would take as many as they have sides, and the result is sound anyway.
const FLIPS: usize = 32;

/// The corners of each polygon, counterclockwise.
pub(super) fn polygons(points: &[Point], triangles: &[[u32; 3]]) -> Vec<Vec<Point>> {
    let mut sides = Sides::new(points, triangles);
    sides.flip_until_round();
    let mut is_done = sides.remove_needless_seams();
    let mut polygons = Vec::new();
    for first in 0..is_done.len() {
        let (mut side, mut corners) = (first, Vec::new());
        while !mem::replace(&mut is_done[side], true) {
            corners.push(sides.0[side].start);
            side = sides.0[side].next;
        }
        polygons.extend((!corners.is_empty()).then_some(corners));
    }
    polygons
}

/// A side of a polygon, which is to its left.
#[derive(Clone, Copy)]
struct Side {
    start: Point,
    next: usize,
    previous: usize,
    /// The same seam as a side of the polygon beyond it.
    twin: Option<usize>,
}

struct Sides(Vec<Side>);

impl Sides {
    fn new(points: &[Point], triangles: &[[u32; 3]]) -> Self {
        let corners = triangles.as_flattened();
        let around = |side: usize, steps: usize| side / 3 * 3 + (side + steps) % 3;
        let side = |side: usize| Side {
            start: points[corners[side] as usize],
            next: around(side, 1),
            previous: around(side, 2),
            twin: None,
        };
        let mut sides: Vec<Side> = (0..corners.len()).map(side).collect();
        let ends = |side: usize| (corners[side], corners[around(side, 1)]);
        let mut sorted: Vec<_> =
            (0..corners.len()).map(|it| (ends(it), it)).map(|((a, b), it)| (a.min(b), a.max(b), it)).collect();
        sorted.sort_unstable();
        for pair in sorted.windows(2).filter(|pair| (pair[0].0, pair[0].1) == (pair[1].0, pair[1].1)) {
            (sides[pair[0].2].twin, sides[pair[1].2].twin) = (Some(pair[1].2), Some(pair[0].2));
        }
        Self(sides)
    }

    /// One side of each seam, with its twin.
    fn seams(&self) -> impl Iterator<Item = [usize; 2]> {
        self.0.iter().enumerate().filter_map(|(side, it)| Some([side, it.twin.filter(|&twin| twin > side)?]))
    }

    fn link(&mut self, from: usize, to: usize) {
        (self.0[from].next, self.0[to].previous) = (to, from);
    }

    fn flip_until_round(&mut self) {
        let mut waiting: Vec<usize> = self.seams().map(|[side, _]| side).collect();
        let mut flips = FLIPS * self.0.len();
        while let Some(seam) = waiting.pop().filter(|_| flips > 0) {
            let Some(twin) = self.0[seam].twin else { continue };
            let (here, there) = (self.0[seam], self.0[twin]);
            let [left, right] = [here.previous, there.previous].map(|side| self.0[side].start);
            let [a, b, c, d] = [here.start, there.start, left, right].map(coordinates);
            if robust::incircle(a, b, c, d) > 0.0 {
                (self.0[seam].start, self.0[twin].start) = (right, left);
                for [a, b, c] in [[seam, here.previous, there.next], [twin, there.previous, here.next]] {
                    [[a, b], [b, c], [c, a]].into_iter().for_each(|[from, to]| self.link(from, to));
                    waiting.extend([b, c]);
                }
                flips -= 1;
            }
        }
    }

    /// Returns which sides are gone.
    fn remove_needless_seams(&mut self) -> Vec<bool> {
        let mut seams: Vec<_> = self.seams().collect();
        let length = |&[side, twin]: &[usize; 2]| self.0[side].start.distance_squared(self.0[twin].start);
        seams.sort_by(|a, b| length(b).total_cmp(&length(a)));

        let mut is_gone = alloc::vec![false; self.0.len()];
        for [seam, twin] in seams {
            // The sides that would meet at each end of the seam.
            let corners = [[self.0[seam].previous, self.0[twin].next], [self.0[twin].previous, self.0[seam].next]];
            let is_convex =
                |&[from, to]: &[usize; 2]| turn([from, to, self.0[to].next].map(|it| self.0[it].start)) >= 0.0;
            if corners.iter().all(is_convex) {
                corners.into_iter().for_each(|[from, to]| self.link(from, to));
                (is_gone[seam], is_gone[twin]) = (true, true);
            }
        }
        is_gone
    }
}
