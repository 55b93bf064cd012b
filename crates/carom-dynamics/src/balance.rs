//! Keeps the angular momentum and the energy of a few bodies that collide in free flight.
//!
//! A contact acts at the arms that it had when the step began. Bodies that slide past each other while it pushes so gain
//! or lose a few percent of their angular momentum, and a bounce with friction can gain energy. On the ground that never
//! shows. For a small group that touches nothing else we know what both must be, and put them back: the angular momentum
//! by turning the group as a whole, and the energy by slowing all other motion. Neither makes a contact close.

use crate::WorldSpace;
use crate::bodies::{Bodies, Drive, Velocity};
use crate::contacts::Contacts;
use crate::crew::{Crew, Outputs};
use crate::joints::Joints;
use crate::pairs::Pairs;
use crate::solver::Solver;
use alloc::vec::Vec;
use carom_math::internal::{Zeroable, epsilon, largest_magnitude, of};
use carom_math::{Linear, Packed, Pose, Scalar, Space, Vector};

/// A larger group, or one with a body that has more manifolds than there are dimensions, is a heap.
const MOST_MEMBERS: usize = 8;

/// So many looks at a body are worth a share of their own.
const GRAIN: usize = 1024;

/// Scratch.
#[derive(Default)]
pub(crate) struct Groups {
    members: Vec<u32>,
    /// The awake bodies that have few contacts and no joints.
    loose: Vec<u32>,
    /// For each body. All are [`Mark::Held`] between steps.
    marks: Vec<Mark>,
    listed: Outputs<Vec<u32>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Held,
    Loose,
    /// It is loose, but touches what is not, or has been looked at.
    Tied,
}

#[inline(never)]
pub(crate) fn restore<S: WorldSpace>(
    groups: &mut Groups,
    solver: &mut Solver<S>,
    bodies: &mut Bodies<S>,
    (pairs, contacts, joints): (&Pairs<S>, &Contacts<S>, &Joints<S>),
    crew: &Crew,
) {
    let has_few_contacts = |body: u32| (1..=S::DIM as u32).contains(&contacts.graph.floating_degree(body));
    let is_loose = |&&body: &&u32| has_few_contacts(body) && joints.links.first_of(body).is_none();
    crew.split(bodies.awake.len(), GRAIN, &mut groups.listed, |range, loose| {
        loose.extend(bodies.awake[range].iter().filter(is_loose));
    });
    groups.listed.append_to(&mut groups.loose);
    if groups.loose.is_empty() {
        return;
    }
    let marks = &mut groups.marks;
    marks.resize(bodies.shifts.len(), Mark::Held);
    groups.loose.iter().for_each(|&body| marks[body as usize] = Mark::Loose);
    // One pass over the lanes rules out the edge of a heap much faster than a walk from each body would.
    contacts.graph.for_each_ends(crew, &mut groups.listed, |[a, b], tied| {
        match [marks[a as usize], marks[b as usize]] {
            [Mark::Loose, Mark::Held] => tied.push(a),
            [Mark::Held, Mark::Loose] => tied.push(b),
            _ => {}
        }
    });
    groups.listed.drain().for_each(|body| marks[body as usize] = Mark::Tied);
    for place in 0..groups.loose.len() {
        let body = groups.loose[place];
        if groups.marks[body as usize] == Mark::Loose
            && groups.gather(body, bodies, pairs)
            && groups.has_collided(pairs, contacts)
        {
            rebalance(&groups.members, solver, bodies);
        }
    }
    groups.loose.drain(..).for_each(|body| groups.marks[body as usize] = Mark::Held);
}

impl Groups {
    fn has_collided<S: WorldSpace>(&self, pairs: &Pairs<S>, contacts: &Contacts<S>) -> bool {
        let links = self.members.iter().flat_map(|&member| pairs.links.of(member));
        links.flat_map(|(pair, _)| contacts.of(pair, pairs)).any(|it| contacts.graph.get(it).total > Scalar::ZERO)
    }

    /// Whether `first` is in a small group that nothing acts on from outside but gravity. If so, that is left in `members`.
    fn gather<S: WorldSpace>(&mut self, first: u32, bodies: &Bodies<S>, pairs: &Pairs<S>) -> bool {
        self.members.clear();
        self.members.push(first);
        self.marks[first as usize] = Mark::Tied;
        let mut done = 0;
        while let Some(&member) = self.members.get(done) {
            done += 1;
            for (_, other) in pairs.links.of(member).filter(|&(pair, _)| pairs.first_contact(pair).is_some()) {
                if self.marks[other as usize] == Mark::Loose && self.members.len() < MOST_MEMBERS {
                    self.marks[other as usize] = Mark::Tied;
                    self.members.push(other);
                } else if !self.members.contains(&other) {
                    return false;
                }
            }
        }
        let falling = Drive { gravity_scale: bodies.rows.drives.get(first).gravity_scale, ..Zeroable::zeroed() };
        self.members.iter().all(|&body| {
            let mass = bodies.rows.masses.get(body);
            bodies.rows.drives.get(body) == falling
                && mass.inverse_mass.min_element() > Scalar::ZERO
                && mass.inverse_inertia != Zeroable::zeroed()
                && bodies.colliders_of(body).all(|index| !bodies.colliders[index as usize].material.is_belt())
        })
    }
}

/// A member at one moment, as seen from the group's center of mass.
#[derive(Clone, Copy)]
struct Member<S: Space> {
    mass: S::Scalar,
    /// In world axes.
    inertia: S::Inertia,
    arm: S::Vector,
    velocity: Velocity<S>,
}

impl<S: WorldSpace> Member<S> {
    fn own_momentum(&self) -> S::Angular {
        S::inertia_times(self.inertia, self.velocity.angular)
    }

    fn momentum(&self) -> S::Angular {
        self.own_momentum() + S::cross(self.arm, self.velocity.linear * self.mass)
    }

    /// Twice the energy that it would have at `velocity`.
    fn energy(&self, Velocity { linear, angular }: Velocity<S>) -> S::Scalar {
        linear.length_squared() * self.mass + angular.dot(S::inertia_times(self.inertia, angular))
    }
}

/// The members, and the velocity of their center of mass.
fn centered<S: WorldSpace>(
    group: &[u32],
    bodies: &Bodies<S>,
    state: impl Fn(u32) -> (Pose<S>, Velocity<S>),
) -> ([Member<S>; MOST_MEMBERS], S::Vector) {
    let (origin, zero) = (state(group[0]).0.position, S::Vector::ZERO);
    let mut members =
        [Member { mass: Scalar::ZERO, inertia: Zeroable::zeroed(), arm: zero, velocity: Zeroable::zeroed() };
            MOST_MEMBERS];
    for (member, &body) in members.iter_mut().zip(group) {
        let ((pose, velocity), mass) = (state(body), bodies.details[body as usize].mass);
        let inertia = S::rotate_inertia(bodies.rows.masses.get(body).inertia, pose.rotation);
        *member = Member { mass, inertia, arm: pose.position - origin, velocity };
    }
    let share = S::Scalar::ONE / members.iter().fold(S::Scalar::ZERO, |sum, member| sum + member.mass);
    let mean = |of: fn(&Member<S>) -> S::Vector| {
        members.iter().fold(zero, |sum, member| sum + of(member) * (member.mass * share))
    };
    let (center, drift) = (mean(|member| member.arm), mean(|member| member.velocity.linear));
    members.iter_mut().for_each(|member| {
        (member.arm, member.velocity.linear) = (member.arm - center, member.velocity.linear - drift)
    });
    (members, drift)
}

fn rebalance<S: WorldSpace>(group: &[u32], solver: &mut Solver<S>, bodies: &mut Bodies<S>) {
    let (rows, lane_of) = (&bodies.rows, |body: u32| Solver::<S>::lane_of(bodies.records[body].awake_at));
    let end_of = |body: u32| solver.movers[lane_of(body).0].end.lane(lane_of(body).1);
    let (before, _) = centered(group, bodies, |body| (rows.poses.get(body), rows.approaches.get(body)));
    let (after, drift) = centered(group, bodies, |body| (end_of(body), rows.velocities.get(body)));
    let (before, after) = (&before[..group.len()], &after[..group.len()]);
    // A body that no contact has turned, like a smooth ball, keeps its spin.
    let mut turned = [false; MOST_MEMBERS];
    for (index, (old, new)) in before.iter().zip(after).enumerate() {
        let change = (new.velocity.linear - old.velocity.linear).length();
        let moment = change * new.mass * rows.extents.get(group[index]).outer_radius;
        turned[index] = (new.own_momentum() - old.own_momentum()).length() > moment * of(1e-3);
    }
    let is_turned = |index: usize| turned[index];

    // The motion of `after` is a turn of the whole, and a rest that has no angular momentum.
    let (mut inertia, mut wanted, mut held) = (S::Inertia::zeroed(), S::Angular::zeroed(), S::Angular::zeroed());
    for (index, (old, new)) in before.iter().zip(after).enumerate() {
        let aside = if is_turned(index) { Zeroable::zeroed() } else { new.own_momentum() };
        inertia = inertia
            + S::point_inertia(new.arm) * new.mass
            + if is_turned(index) { new.inertia } else { Zeroable::zeroed() };
        (wanted, held) = (wanted + old.momentum() - aside, held + new.momentum() - aside);
    }
    // Bodies in a row have no inertia about it.
    let ball =
        (0..S::DIM).fold(S::Inertia::zeroed(), |sum, axis| sum + S::point_inertia(Vector::along(axis, Scalar::ONE)));
    let inverse = S::invert_inertia(inertia + ball * (largest_magnitude(inertia) * of(1e-5)));
    let turn = |index: usize, momentum: S::Angular| {
        let spin = S::inertia_times(inverse, momentum);
        Velocity::<S> {
            linear: S::swing(spin, after[index].arm),
            angular: if is_turned(index) { spin } else { Zeroable::zeroed() },
        }
    };
    let kept = |index: usize| Velocity::<S> {
        angular: if is_turned(index) { turn(index, wanted).angular } else { after[index].velocity.angular },
        ..turn(index, wanted)
    };
    let rest = |index: usize| after[index].velocity + turn(index, wanted - held) - kept(index);
    let total = |members: &[Member<S>], velocity: &dyn Fn(usize) -> Velocity<S>| {
        members.iter().enumerate().fold(S::Scalar::ZERO, |sum, (index, member)| sum + member.energy(velocity(index)))
    };
    let most = total(before, &|index| before[index].velocity) * (S::Scalar::ONE + epsilon::<S::Scalar>() * of(64.0));
    // For bodies in a row the split is rough, so it is used only when there is too much energy.
    let share = match total(after, &|index| kept(index) + rest(index)) > most {
        true => ((most - total(after, &kept)).at_least(Scalar::ZERO) / total(after, &rest)).at_most(Scalar::ONE).sqrt(),
        false => Scalar::ONE,
    };

    let mut velocities = [Velocity::<S>::zeroed(); MOST_MEMBERS];
    for (index, velocity) in velocities[..group.len()].iter_mut().enumerate() {
        let (kept, rest) = (kept(index), rest(index));
        *velocity = Velocity {
            linear: drift + kept.linear + rest.linear * share,
            angular: kept.angular + rest.angular * share,
        };
    }
    if velocities.all_finite() {
        for (&body, velocity) in group.iter().zip(velocities) {
            let (bundle, lane) = Solver::<S>::lane_of(bodies.records[body].awake_at);
            solver.movers[bundle].velocity.set_lane(lane, velocity);
            bodies.rows.velocities.set(body, velocity);
        }
    }
}
