//! The impulses that satisfy all rows of a tree, in linear time (after David Baraff, "Linear-Time Dynamics using
//! Lagrange Multipliers"; we work on inverse masses, so that locked axes and several anchors are no special case).
//!
//! From the leaves inward, each edge is solved with all that hangs below it held, which makes its parent's inverse
//! mass `Φ` that of the two together: with `K = J Φ Jᵀ = L Lᵀ` and `Z = L⁻¹ J Φ`, it loses `Zᵀ Z`. From the root
//! outward, each edge then answers to what was applied to its parent after it. That subtraction cancels as many digits
//! as the masses differ by, so this is in double precision.

use super::Edge;
use crate::WorldSpace;
use crate::bodies::{SharedRows, Velocity};
use crate::mechanics::{Block, Line};
use alloc::vec::Vec;
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Packed, Real, Scalar};
use core::array::from_fn;

/// A rigid row gives way by this share of what its tree does. That settles rows which repeat each other.
const LEAST_SOFTNESS: f64 = 1e-3;

/// A velocity or an impulse of a body. 2D uses the first three.
type Six = [f64; 6];

pub(super) struct System<S: WorldSpace> {
    nodes: Vec<Node>,
    factors: Vec<Factor>,
    changes: Vec<Velocity<S>>,
}

struct Node {
    inverse_mass: [Six; 6],
    velocity: Six,
    /// Those two with the edges below it held.
    articulated: [Six; 6],
    held: Six,
    /// The sum of its edges' impulses.
    impulse: Six,
}

/// What the way inward leaves of an edge, for each row that acts.
#[derive(Clone, Copy, Default)]
struct Factor {
    len: usize,
    numbers: [usize; 6],
    /// On the parent and on the child.
    jacobians: [[Six; 2]; 6],
    /// `L`, with the inverse of its diagonal.
    lower: [Six; 6],
    /// `Z`, and `L⁻¹` times the rows' excess of speed.
    answers: [Six; 6],
    excess: Six,
}

impl<S: WorldSpace> Default for System<S> {
    fn default() -> Self {
        Self { nodes: Vec::new(), factors: Vec::new(), changes: Vec::new() }
    }
}

impl<S: WorldSpace> System<S> {
    const SIZE: usize = if S::DIM == 2 { 3 } else { 6 };

    #[inline(always)]
    fn widen(motion: Velocity<S>) -> Six {
        from_fn(|index| motion.fields().get(index).map_or(0.0, |field| field.to_f64()))
    }

    #[inline(always)]
    fn dot(a: &Six, b: &Six) -> f64 {
        (1..Self::SIZE).fold(a[0] * b[0], |sum, index| sum + a[index] * b[index])
    }

    #[inline(always)]
    fn add(sum: &mut Six, term: &Six, factor: f64) {
        (0..Self::SIZE).for_each(|index| sum[index] += term[index] * factor);
    }

    #[inline(always)]
    fn times(matrix: &[Six; 6], vector: &Six) -> Six {
        let mut product = [0.0; 6];
        (0..Self::SIZE).for_each(|index| Self::add(&mut product, &matrix[index], vector[index]));
        product
    }

    pub fn load(&mut self, bodies: &[u32], rows: &SharedRows<'_, S>) {
        self.nodes.clear();
        self.nodes.extend(bodies.iter().map(|&body| {
            let response = rows.responses.get(body);
            let inverse_mass = from_fn(|column| {
                let unit = Velocity::<S>::from_fields(|row| of(f64::from(u8::from(row == column))));
                Self::widen(response.to(unit.linear, unit.angular))
            });
            let velocity = Self::widen(rows.velocities.get(body));
            Node { inverse_mass, velocity, articulated: inverse_mass, held: velocity, impulse: [0.0; 6] }
        }));
    }

    pub fn store(&self, bodies: &[u32], rows: &SharedRows<'_, S>) {
        for (&body, node) in bodies.iter().zip(&self.nodes) {
            rows.velocities.with(body, |velocity| *velocity = Packed::from_fields(|index| of(node.velocity[index])));
        }
    }

    /// Of each edge's impulses, by the last [`Self::solve`].
    pub fn changes(&self) -> &[Velocity<S>] {
        &self.changes
    }

    /// Applies a share of those changes, unless they have overflowed.
    pub fn apply(&mut self, share: S::Scalar) -> bool {
        let is_sound = self.changes.iter().all(Packed::all_finite);
        for node in self.nodes.iter_mut().filter(|_| is_sound) {
            Self::add(&mut node.velocity, &Self::times(&node.inverse_mass, &node.impulse), share.to_f64());
        }
        is_sound
    }

    /// `mobility` is one over the tree's mass, and one over its moment of inertia.
    pub fn solve(
        &mut self,
        edges: &[Edge],
        mut block: impl FnMut(usize) -> Block<S>,
        mobility: [S::Scalar; 2],
        rows: &SharedRows<'_, S>,
    ) {
        for node in &mut self.nodes {
            (node.articulated, node.held, node.impulse) = (node.inverse_mass, node.velocity, [0.0; 6]);
        }
        self.factors.resize(self.factors.len().max(edges.len()), Factor::default());
        for (place, edge) in edges.iter().enumerate().rev() {
            self.eliminate(place, edge, &block(place), mobility, rows);
        }
        self.changes.clear();
        edges.iter().enumerate().for_each(|(place, edge)| self.substitute(place, edge));
    }

    fn eliminate(
        &mut self,
        place: usize,
        &Edge { ends, parent: end, nodes: (parent, child), .. }: &Edge,
        block: &Block<S>,
        mobility: [S::Scalar; 2],
        rows: &SharedRows<'_, S>,
    ) {
        let (factor, above) = (&mut self.factors[place], &self.nodes[parent]);
        let (articulated, held) = child.map_or_else(
            || (&[[0.0; 6]; 6], Self::widen(rows.velocities.get(ends[1 - end]))),
            |child| (&self.nodes[child].articulated, self.nodes[child].held),
        );
        factor.len = 0;
        for (number, line) in block.lines.iter().enumerate().filter_map(|(number, line)| Some((number, (*line)?))) {
            let Line { push, moment, bias, softness, held: impulse, is_torsion } = line;
            let jacobian = |end: usize| {
                let row = Self::widen(Velocity { linear: push, angular: S::cross(block.arms[end], push) + moment });
                if end == 0 { row.map(|entry| -entry) } else { row }
            };
            let (row, jacobians) = (factor.len, [jacobian(end), jacobian(1 - end)]);
            let answers = [Self::times(&above.articulated, &jacobians[0]), Self::times(articulated, &jacobians[1])];
            let coupling = |[above, below]: &[Six; 2]| Self::dot(above, &answers[0]) + Self::dot(below, &answers[1]);
            let mobility = if is_torsion { mobility[1] * moment.length_squared() } else { mobility[0] }.to_f64();

            let (mut pivot, mut answer, softness) = (coupling(&jacobians), answers[0], softness.to_f64());
            if pivot <= 0.0 {
                continue;
            }
            let speed = Self::dot(&jacobians[0], &above.held) + Self::dot(&jacobians[1], &held);
            let mut excess = speed + bias.to_f64() + softness * mobility * impulse.to_f64();
            for earlier in 0..row {
                let (own, theirs) = (&factor.lower[row], &factor.lower[earlier]);
                let shared = (0..earlier).fold(0.0, |sum, index| sum + own[index] * theirs[index]);
                let entry = (coupling(&factor.jacobians[earlier]) - shared) * theirs[earlier];
                Self::add(&mut answer, &factor.answers[earlier], -entry);
                (factor.lower[row][earlier], pivot) = (entry, pivot - entry * entry);
                excess -= entry * factor.excess[earlier];
            }
            let inverse = 1.0
                / Scalar::sqrt(pivot.at_least(0.0) + if softness > 0.0 { softness } else { LEAST_SOFTNESS } * mobility);
            (factor.numbers[row], factor.jacobians[row], factor.lower[row][row]) = (number, jacobians, inverse);
            (factor.answers[row], factor.excess[row]) = (answer.map(|entry| entry * inverse), excess * inverse);
            factor.len += 1;
        }
        let above = &mut self.nodes[parent];
        for (answer, excess) in factor.answers.iter().zip(factor.excess).take(factor.len) {
            Self::add(&mut above.held, answer, -excess);
            (0..Self::SIZE).for_each(|index| Self::add(&mut above.articulated[index], answer, -answer[index]));
        }
    }

    fn substitute(&mut self, place: usize, &Edge { nodes: (parent, child), .. }: &Edge) {
        let (factor, later) = (&self.factors[place], self.nodes[parent].impulse);
        let (mut impulses, mut changes) = ([0.0; 6], Velocity::<S>::zeroed());
        for row in (0..factor.len).rev() {
            let excess = factor.excess[row] + Self::dot(&factor.answers[row], &later);
            let excess = (row + 1..factor.len).fold(excess, |sum, next| sum + factor.lower[next][row] * impulses[next]);
            impulses[row] = -excess * factor.lower[row][row];
            changes.fields_mut()[factor.numbers[row]] = of(impulses[row]);
            for (node, jacobian) in [parent].into_iter().chain(child).zip(&factor.jacobians[row]) {
                Self::add(&mut self.nodes[node].impulse, jacobian, impulses[row]);
            }
        }
        self.changes.push(changes);
    }
}
