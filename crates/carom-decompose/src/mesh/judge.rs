//! Decides whether a hull stands out too far: first by cheap tests that can only say so, and then by proof.

use super::draft::Draft;
use super::gauge::{Gauge, Witness};
use super::options::{Reporter, Task};
use super::part::Part;
use super::solid::Solid;
use super::{Fallible, Hull, Point, bounds_of};
use alloc::vec::Vec;
use carom_math::{Scalar, Vector};

/// A hull counts as standing out too far from this share of the limit on. Proof would take long for a closer call.
const CLOSE_CALL: f64 = 0.97;

/// The reported error is at most this many times the true one, unless it is tiny or takes too long to find.
const ACCURACY: f64 = 1.02;

/// The most cells that one proof may halve. A hull that needs more does not fit.
const MAX_CELLS: usize = 1 << 18;

/// A cell within a rounding of a facet is taken for either side of it, and the parts are rounded in the end.
const MARGIN_ROUNDINGS: f64 = 8.0;

/// The least limit, in the doubts of a membrane. Where that cuts a corner of its rim, nothing less can be proven.
const LEAST_DOUBTS: f64 = 3.0;

pub(super) struct Judge<'a> {
    pub solid: &'a Solid,
    pub task: &'a Task,
    pub reporter: Reporter<'a>,
    /// How far a hull may stand out. It starts just below the tolerance, and grows if the cap on parts needs that.
    pub limit: f64,
    /// Points that have ruled a hull out. They tend to rule out the next one too.
    witnesses: Vec<Witness>,
}

/// What a proof came to.
pub(super) enum Finding {
    /// The hull stands out by no more than this.
    Fits(f64),
    StandsOut(Witness),
}

impl<'a> Judge<'a> {
    pub fn new(solid: &'a Solid, task: &'a Task, reporter: Reporter<'a>) -> Self {
        let limit = (task.options.tolerance - MARGIN_ROUNDINGS * task.rounding).at_least(solid.doubt * LEAST_DOUBTS);
        Self { solid, task, reporter, limit, witnesses: Vec::new() }
    }

    /// Whether a point this far from the solid rules a hull out.
    pub fn is_too_far(&self, distance: f64) -> bool {
        distance > self.limit * CLOSE_CALL
    }

    /// A point of `draft` that is too far out, if one is found quickly.
    pub fn object(&mut self, draft: &Draft) -> Option<Witness> {
        let (bounds, faces) = (bounds_of(draft.triangles.iter().flatten().copied()), draft.faces());
        let is_held = |point: Point| bounds.contains_point(point) && faces.iter().all(|it| it.height(point) <= 0.0);
        let known = self.witnesses.iter().rev().find(|it| self.is_too_far(it.distance()) && is_held(it.point));
        known.copied().or_else(|| {
            let found = self.glance(draft.edges(), self.limit * CLOSE_CALL, true)?;
            self.witnesses.push(found);
            Some(found)
        })
    }

    /// A point on the `edges` of a hull that is farther out than `least`: the first or the farthest that is found. A hull
    /// bridges a hollow with long edges, so this is seldom much nearer than the farthest of all its points.
    fn glance(&self, edges: impl Iterator<Item = [Point; 2]>, least: f64, takes_first: bool) -> Option<Witness> {
        let mut edges: Vec<_> = edges.map(|[a, b]| (a.distance(b), a, b)).filter(|edge| edge.0 > 2.0 * least).collect();
        edges.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut found, mut least, mut guess) = (None, least, 0);
        for (length, start, end) in edges {
            if length <= 2.0 * least {
                break;
            }
            let shares: &[f64] = if length > 8.0 * least { &[0.5, 0.25, 0.75] } else { &[0.5] };
            for &share in shares {
                let point = start.lerp(end, share);
                let nearest = self.solid.nearest(point, guess, least);
                guess = nearest.facet;
                if nearest.distance > least && !self.solid.contains(point) {
                    (found, least) = (Some(Witness { point, nearest }), nearest.distance);
                    if takes_first {
                        return found;
                    }
                }
            }
        }
        found
    }

    /// Proves that `hull` fits, or else finds a point that is too far out, and often its farthest.
    pub fn examine(&mut self, hull: &Hull) -> Fallible<Finding> {
        let (limit, too_far) = (self.limit, self.limit * CLOSE_CALL);
        let first = self.glance(edges_of(hull), too_far, false).unwrap_or(Witness::NONE);
        let mut gauge = Gauge::new(hull, self.solid, self.task.rounding, limit, first);
        // The first few cells find a cavity, which no edge passes through.
        gauge.refine(24, |_| false, || self.reporter.poll())?;
        gauge.refine(MAX_CELLS, |gauge| gauge.witness.distance() > too_far, || self.reporter.poll())?;
        if gauge.bound() <= limit {
            return Ok(Finding::Fits(gauge.bound()));
        }
        self.witnesses.push(gauge.witness);
        Ok(Finding::StandsOut(gauge.witness))
    }

    /// A close bound on how far `hull` stands out. Below `enough` it need not be close.
    pub fn measure(&mut self, hull: &Hull, enough: f64) -> Fallible<f64> {
        let first = self.glance(edges_of(hull), enough, false).unwrap_or(Witness::NONE);
        let enough = enough.at_least(first.distance() * ACCURACY);
        let mut gauge = Gauge::new(hull, self.solid, self.task.rounding, enough, first);
        let is_close = |gauge: &Gauge| gauge.bound() <= gauge.witness.distance() * ACCURACY;
        gauge.refine(MAX_CELLS / 64, is_close, || self.reporter.poll())?;
        // Where no point stands out notably, a small bound will do. A closer one takes ever more cells.
        let small = self.limit.at_most(self.task.size / 16.0) / 4.0;
        let will_do = |gauge: &Gauge| gauge.witness.distance() == 0.0 && gauge.bound() <= small;
        gauge.refine(MAX_CELLS, |gauge| is_close(gauge) || will_do(gauge), || self.reporter.poll())?;
        Ok(gauge.bound())
    }

    /// The error of the finished parts.
    pub fn verdict(&mut self, parts: &[Part]) -> Fallible<f64> {
        let mut error = self.solid.doubt;
        for (done, part) in parts.iter().enumerate() {
            self.reporter.advance(Reporter::MEASURING, done as f64 / parts.len() as f64)?;
            if part.error > error * ACCURACY {
                let negligible = (self.limit.at_most(self.task.size / 16.0) / 32.0).at_least(self.solid.doubt * 2.0);
                let enough = error.at_least(negligible);
                error = error.at_least(self.measure(&part.hull, enough)?.at_most(part.error));
            } else {
                error = error.at_least(part.error);
            }
        }
        self.reporter.advance(1.0..1.0, 1.0)?;
        // Less than the whole margin, so that rounding the sum does not take it past the tolerance.
        Ok(error + (MARGIN_ROUNDINGS - 1.0) * self.task.rounding)
    }
}

fn edges_of(hull: &Hull) -> impl Iterator<Item = [Point; 2]> {
    hull.edges().iter().map(|edge| edge.vertices.map(|vertex| hull.vertices()[vertex as usize]))
}
