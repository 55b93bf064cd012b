//! Sweeps a line across the loops, by x and then y, and finds what they enclose or where they cross.
//!
//! Edges can cross only while they are neighbors on the line (Shamos and Hoey, "Geometric Intersection Problems"). An
//! edge that passes through a vertex is parted there, and edges that run along each other are summed, so two that run
//! opposite ways vanish. The loops are sound if the winding number is then 0 or 1 everywhere. All tests are exact.

use super::Point;
use super::front::{Front, Mesh};
use crate::DecomposeError;
use crate::sets::{number_distinct, sort_key};
use alloc::{vec, vec::Vec};
use carom_math::D2;
use carom_shapes::{Segment, SegmentIntersection};
use core::mem;

/// The different points of `rings`, and triangles that cover the first ring less the others.
pub(super) fn triangulate(rings: &[Vec<Point>]) -> Result<(Vec<Point>, Vec<[u32; 3]>), DecomposeError> {
    let mut sweep = Sweep::new(rings);
    (0..sweep.mesh.points.len() as u32).try_for_each(|vertex| sweep.pass(vertex))?;
    sweep.fault().map_or(Ok((sweep.mesh.points, sweep.mesh.triangles)), Err)
}

/// An edge, or several along each other, in the direction of the sweep.
#[derive(Clone, Copy)]
struct Edge {
    start: u32,
    end: u32,
    /// By how much the winding number is greater above it than below.
    weight: i32,
    ring: usize,
}

/// An edge on the line, and the span above it.
struct Span {
    edge: Edge,
    winding: i32,
    front: Front,
}

struct Sweep {
    mesh: Mesh,
    /// The edges that start at each vertex.
    starting: Vec<Vec<Edge>>,
    /// From the bottom up.
    line: Vec<Span>,
    /// Whether each vertex has an edge between the winding numbers 0 and 1.
    is_sound: Vec<bool>,
    /// The other edges, and those that have vanished.
    unsound: Vec<Edge>,
    vanished: Vec<Edge>,
}

impl Sweep {
    fn new(rings: &[Vec<Point>]) -> Self {
        let given = rings.concat();
        let (numbers, firsts) = number_distinct(given.iter().map(|point| point.to_array().map(sort_key)));
        let mesh = Mesh { points: firsts.iter().map(|&first| given[first as usize]).collect(), triangles: Vec::new() };
        let (mut starting, mut rest) = (vec![Vec::new(); firsts.len()], &numbers[..]);
        for (ring, points) in rings.iter().enumerate() {
            let vertices = rest.split_off(..points.len()).unwrap_or_default();
            let sides = || vertices.iter().copied().zip(vertices.iter().copied().cycle().skip(1));
            let area: f64 = sides().map(|(from, to)| mesh.turn([vertices[0], from, to])).sum();
            let is_reversed = (area < 0.0) == (ring == 0);
            for (from, to) in sides().filter(|(from, to)| from != to) {
                let (start, weight) = (from.min(to), if (from < to) == is_reversed { -1 } else { 1 });
                starting[start as usize].push(Edge { start, end: from.max(to), weight, ring });
            }
        }
        let is_sound = vec![false; firsts.len()];
        Self { mesh, starting, line: Vec::new(), is_sound, unsound: Vec::new(), vanished: Vec::new() }
    }

    /// Moves the line past `vertex`.
    fn pass(&mut self, vertex: u32) -> Result<(), DecomposeError> {
        let height = |span: &Span| self.mesh.turn([span.edge.start, span.edge.end, vertex]);
        let first = self.line.partition_point(|span| height(span) > 0.0);
        let count = self.line[first..].iter().take_while(|span| height(span) == 0.0).count();
        let mut ending: Vec<Span> = self.line.drain(first..first + count).collect();

        let mut winding = first.checked_sub(1).map_or(0, |below| self.line[below].winding);
        let mut below = winding;
        for span in &ending {
            self.record(Edge { end: vertex, ..span.edge }, mem::replace(&mut below, span.winding));
            self.starting[vertex as usize]
                .extend((span.edge.end != vertex).then_some(Edge { start: vertex, ..span.edge }));
        }
        let mut starting = Vec::new();
        for edge in self.summed(vertex) {
            winding += edge.weight;
            starting.push(Span { edge, winding, front: Front::starting_at(vertex) });
        }
        self.advance_fronts(vertex, first, &mut ending, &mut starting);

        let end = first + starting.len();
        self.line.splice(first..first, starting);
        [first, end].into_iter().try_for_each(|place| self.check_neighbors(place))
    }

    /// The edges that start at `vertex`, from the bottom up. Those that run along each other are one as far as the
    /// nearest of their ends, where the rest of them wait.
    fn summed(&mut self, vertex: u32) -> Vec<Edge> {
        let mut edges = mem::take(&mut self.starting[vertex as usize]);
        let turn = |a: &Edge, b: &Edge| self.mesh.turn([vertex, a.end, b.end]);
        edges.sort_by(|a, b| 0.cmp(&sort_key(turn(a, b))).then(a.end.cmp(&b.end)));
        let mut sums = Vec::new();
        for run in edges.chunk_by(|a, b| turn(a, b) == 0.0) {
            // Each stretch between two ends has the weight of all that reach beyond its start.
            let (mut start, mut weight) = (vertex, run.iter().map(|edge| edge.weight).sum());
            for same in run.chunk_by(|a, b| a.end == b.end) {
                let stretch = Edge { start, weight, ..same[0] };
                match stretch {
                    Edge { weight: 0, .. } => self.vanished.push(stretch),
                    _ if start == vertex => sums.push(stretch),
                    _ => self.starting[start as usize].push(stretch),
                }
                (start, weight) = (stretch.end, weight - same.iter().map(|edge| edge.weight).sum::<i32>());
            }
        }
        sums
    }

    /// Triangulates the spans that end, bend, part or join at `vertex`. `place` is where it is on the line.
    fn advance_fronts(&mut self, vertex: u32, place: usize, ending: &mut Vec<Span>, starting: &mut [Span]) {
        let mesh = &mut self.mesh;
        let mut lower = place.checked_sub(1).map(|below| &mut self.line[below]).filter(|span| span.winding == 1);
        let mut upper = match (ending.pop(), &mut lower) {
            (Some(span), _) => (span.winding == 1).then_some(span.front),
            (None, _) if starting.is_empty() => return,
            (None, lower) => lower.as_mut().map(|span| span.front.split_off_upper()),
        };
        ending.iter_mut().filter(|span| span.winding == 1).for_each(|span| span.front.extend_below(vertex, mesh));
        lower.iter_mut().for_each(|span| span.front.extend_above(vertex, mesh));
        upper.iter_mut().for_each(|front| front.extend_below(vertex, mesh));
        match (upper, starting.last_mut(), lower) {
            (Some(front), Some(top), _) => top.front = front,
            (Some(front), None, Some(span)) => span.front.join(front),
            _ => {}
        }
    }

    /// Notes an edge that has ended, and has the winding number `below` under it.
    fn record(&mut self, edge: Edge, below: i32) {
        if matches!([below, below + edge.weight], [0, 1] | [1, 0]) {
            (self.is_sound[edge.start as usize], self.is_sound[edge.end as usize]) = (true, true);
        } else {
            self.unsound.push(edge);
        }
    }

    /// Fails if the edges below and above `place` pass through each other.
    fn check_neighbors(&self, place: usize) -> Result<(), DecomposeError> {
        let Some([lower, upper]) = place.checked_sub(1).and_then(|below| self.line.get(below..=place)) else {
            return Ok(());
        };
        let straddles = |line: Edge, edge: Edge| {
            let [from, to] = [edge.start, edge.end].map(|end| sort_key(self.mesh.turn([line.start, line.end, end])));
            from.signum() * to.signum() < 0
        };
        let segment = |Edge { start, end, .. }| Segment::<D2<f64>>::new(self.point(start), self.point(end));
        if straddles(lower.edge, upper.edge)
            && straddles(upper.edge, lower.edge)
            && let SegmentIntersection::Point(point) = segment(lower.edge).intersection(segment(upper.edge))?
        {
            return Err(DecomposeError::Crossing { point: point.to_array() });
        }
        Ok(())
    }

    fn point(&self, vertex: u32) -> [f64; 2] {
        self.mesh.points[vertex as usize].to_array()
    }

    /// What is wrong with loops whose edges do not pass through each other. Where an unsound edge meets a sound one,
    /// or leads to one by edges that have vanished, they cross at a vertex.
    fn fault(&mut self) -> Option<DecomposeError> {
        let first = *self.unsound.first()?;
        // Vanished edges link vertices into groups, which are named by their lowest.
        let mut links: Vec<u32> = (0..self.is_sound.len() as u32).collect();
        for edge in &self.vanished {
            let [a, b] = [edge.start, edge.end].map(|end| group(&mut links, end));
            links[a.max(b)] = a.min(b) as u32;
            self.is_sound[a.min(b)] |= self.is_sound[a.max(b)];
        }
        let mut ends = self.unsound.iter().flat_map(|edge| [edge.start, edge.end]);
        Some(match (ends.find(|&end| self.is_sound[group(&mut links, end)]), first.ring.checked_sub(1)) {
            (None, Some(hole)) => DecomposeError::MisplacedHole { hole, point: self.point(first.start) },
            (vertex, _) => DecomposeError::Crossing { point: self.point(vertex.unwrap_or(first.start)) },
        })
    }
}

fn group(links: &mut [u32], vertex: u32) -> usize {
    let mut vertex = vertex as usize;
    while links[vertex] as usize != vertex {
        links[vertex] = links[links[vertex] as usize];
        vertex = links[vertex] as usize;
    }
    vertex
}
