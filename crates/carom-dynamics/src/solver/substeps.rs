//! The substeps of one tier (Erin Catto's "soft step", after Macklin and others, "Small Steps in Physics Simulation").
//!
//! Each substep pushes softly, moves the bodies, and then relaxes rigidly, so that the push corrects positions and leaves
//! no speed behind. Those passes run in lanes. Between them, the few pairs that need it are collided again or bounce.

use super::ballast::Ballasts;
use super::feet::Feet;
use super::lookout::Lookout;
use super::movers::{Movers, Strays};
use super::restitution::Restitution;
use super::{Linked, Solver};
use crate::WorldSpace;
use crate::bodies::Bodies;
use crate::constants::CALM_NEED;
use crate::constraints::{Constraint, Context, Notes, Timing, each_kind};
use crate::contacts::Moment;
use crate::crew::{Crew, Outputs, SharedTable};
use crate::graph::each_bundle;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Packed, Pose, Scalar, Space};

/// How often bodies that have bounced are looked after within a substep.
const MOST_REBOUNDS: usize = 8;

/// What the substeps keep between their passes.
pub(super) struct Scratch<S: Space> {
    pub notes: Outputs<Notes>,
    pub lookout: Lookout<S>,
    pub ballasts: Ballasts<S>,
    feet: Feet<S>,
    restitution: Restitution<S>,
    strays: Outputs<Strays>,
    listed: Vec<u32>,
}

impl<S: Space> Default for Scratch<S> {
    fn default() -> Self {
        let (notes, lookout, ballasts, feet, restitution, strays, listed) = Default::default();
        Self { notes, lookout, ballasts, feet, restitution, strays, listed }
    }
}

/// One tier on its way through the step.
pub(super) struct Substeps<'a, 'b, S: WorldSpace> {
    pub tier: u8,
    pub timing: Timing<S>,
    /// Its dynamic bodies and then the kinematic ones, each in order; or else it moves all that are awake.
    pub listed: Option<(&'a [u32], usize)>,
    pub movers: &'a mut Vec<Movers<S::Wide>>,
    pub scratch: &'a mut Scratch<S>,
    pub linked: &'a mut Linked<'b, S>,
    pub crew: &'a Crew,
}

/// Binds the context of the passes, and defines `pass!` over the tier's constraints.
macro_rules! in_lanes {
    ($self:ident, $context:ident, $pass:ident, $dollar:tt) => {
        let Linked { bodies, contacts, joints, .. } = &mut *$self.linked;
        let surfaces = bodies.census.has_surfaces().then(|| SharedTable::new(&mut contacts.surfaces, $self.crew));
        let $context = &Context { rows: bodies.rows.shared($self.crew), surfaces, timing: $self.timing };
        macro_rules! $pass {
                            ($dollar($dollar task:tt)*) => {
                                each_kind!(contacts, joints, |graph| {
                                    let tier = graph.tiers.get_mut($self.tier as usize);
                                    each_bundle!($self.crew, tier, &mut $self.scratch.notes, $dollar($dollar task)*)
                                })
                            };
                        }
    };
}

impl<S: WorldSpace> Substeps<'_, '_, S> {
    /// `strays` are the bodies that do not go on as in the last step.
    #[inline(never)]
    pub fn run(mut self, strays: &[u32]) {
        let drivers = self.listed.map_or(&[][..], |(listed, dynamic)| &listed[dynamic..]);
        let start = self.moment(0);
        self.scratch.lookout.begin((drivers, strays), &start, self.linked);
        self.scratch.restitution.begin();
        for substep in 0..self.timing.substeps {
            let moment = &self.moment(substep);
            self.scratch.lookout.look(moment, self.linked, &self.timing, self.crew);
            if self.linked.bodies.census.bouncy > 0 {
                self.bounce(moment);
            }
            let repeats = !substep.is_multiple_of(self.timing.warm_start_period);
            match substep {
                0 => self.prepare(moment),
                _ => self.accelerate(repeats),
            }
            if !repeats {
                self.scratch.feet.forget();
            }
            self.scratch.feet.hold(moment, self.linked.bodies, self.timing.gravity);
            self.scratch.lookout.owed.clear();
            self.push(moment);
            self.advance(moment);
            self.relax(substep + 1 == self.timing.substeps);
            self.scratch.feet.hold(moment, self.linked.bodies, self.timing.gravity);
        }
        self.scratch.lookout.dismiss_guests(self.linked.bodies);
        let (rows, timing) = (&self.linked.bodies.rows.shared(self.crew), &self.timing);
        self.crew.each(self.movers, Solver::<S>::GRAIN, |_, movers| movers.finish(rows, timing));
    }

    fn moment(&self, substep: u32) -> Moment<S> {
        let Timing { substeps, substep: length, .. } = self.timing;
        let [now, rest] = [substep, substeps - substep].map(|count| length * of(count.into()));
        Moment { now, rest, substep: length, tier: Some(self.tier), only_adds: false }
    }

    fn bounce(&mut self, moment: &Moment<S>) {
        let Scratch { lookout, restitution, .. } = self.scratch;
        for _ in 0..MOST_REBOUNDS {
            let bounced = restitution.run(moment, self.linked, &self.timing, self.crew);
            let bodies = (&restitution.bodies[..], moment.now > Scalar::ZERO);
            if !bounced || !lookout.add_contacts(bodies, moment, self.linked, (&self.timing, self.crew)) {
                break;
            }
        }
        for (body, spin) in restitution.spins(moment, self.linked) {
            lookout.judge_spin(body, spin, moment, self.linked.bodies);
        }
        // A bounce is over at once, and must stay out of the warm start.
        lookout.owed.extend(restitution.changes().map(|(body, change)| (body, change * -S::Scalar::ONE)));
    }

    /// Takes up the bodies and the constraints, and makes the first warm start.
    fn prepare(&mut self, moment: &Moment<S>) {
        let Linked { bodies, scene, .. } = &mut *self.linked;
        let (listed, margin) = (self.listed.map_or(&bodies.awake[..], |(listed, _)| listed), scene.tolerances().margin);
        let (rows, timing) = (&bodies.rows.shared(self.crew), &self.timing);
        self.movers.resize_with(listed.len().div_ceil(Solver::<S>::WIDTH), Movers::default);
        self.crew.each(self.movers, Solver::<S>::GRAIN, |number, movers| {
            movers.begin(Solver::<S>::bodies_of(number, listed), rows, (timing, margin));
        });
        in_lanes!(self, context, pass, $);
        pass!(|bundle, owners, _| {
            bundle.prepare(owners, context);
            bundle.warm_start(owners, context);
        });
        // The lanes have taken guests for bodies that give way.
        let Scratch { lookout, listed, .. } = self.scratch;
        listed.extend(lookout.one_sided(moment, self.linked));
        listed.drain(..).for_each(|pair| lookout.enlist(pair, moment, self.linked, (&self.timing, self.crew)));
    }

    /// If it `repeats`, the warm start takes no pass over the constraints.
    fn accelerate(&mut self, repeats: bool) {
        in_lanes!(self, context, pass, $);
        let Context { rows, timing, .. } = context;
        self.crew.each(self.movers, Solver::<S>::GRAIN, |_, movers| movers.accelerate(repeats, rows, timing));
        if repeats {
            for &(body, owed) in &self.scratch.lookout.owed {
                rows.velocities.with(body, |velocity| *velocity = *velocity + owed);
            }
        } else {
            pass!(|bundle, owners, _| bundle.warm_start(owners, context));
        }
    }

    /// The soft pass, and what has to be seen to before the bodies move.
    fn push(&mut self, moment: &Moment<S>) {
        in_lanes!(self, context, pass, $);
        pass!(|bundle, owners, notes| bundle.push(owners, context, notes));
        let own = self.listed.map(|(listed, dynamic)| &listed[..dynamic]);
        let lane_of = |body: u32, bodies: &Bodies<S>| {
            let place = own.and_then(|own| own.binary_search(&body).ok());
            Solver::<S>::lane_of(place.map_or(bodies.records[body].awake_at, |it| it as u32))
        };
        let Scratch { notes, lookout, ballasts, feet, restitution, strays, listed } = &mut *self.scratch;
        feet.hold(moment, self.linked.bodies, self.timing.gravity);
        notes.finish().for_each(|notes| ballasts.lacking.append(&mut notes.swung));
        if !ballasts.lacking.is_empty() {
            ballasts.add((moment, &self.timing), self.linked, self.movers, lane_of);
        }

        let (rows, timing) = (&self.linked.bodies.rows.shared(self.crew), &self.timing);
        self.crew.each_into(self.movers, Solver::<S>::GRAIN, strays, |_, movers, strays| {
            movers.find_strays(rows, timing, strays);
        });
        for Strays { slowly, at_once, whirling } in strays.finish() {
            lookout.whirling.append(whirling);
            for body in slowly.drain(..) {
                lookout.note_stray(body, moment, self.linked.bodies);
            }
            at_once.iter().for_each(|&body| lookout.note_move(body, self.linked.bodies));
            listed.append(at_once);
        }
        if !listed.is_empty() {
            listed.retain(|&body| moment.pushes(body, self.linked.bodies));
            lookout.guard(listed, moment, self.linked, (&self.timing, self.crew));
            feet.hold(moment, self.linked.bodies, self.timing.gravity);
            listed.clear();
        }
        restitution.finish(moment, self.linked, |body, lead: Pose<S>| {
            let (number, lane) = lane_of(body, self.linked.bodies);
            let moved = &mut self.movers[number].moved;
            let Pose::<S> { position, rotation } = moved.lane(lane);
            moved.set_lane(lane, Pose::new(position + lead.position, lead.rotation * rotation));
        });
    }

    /// Moves the bodies.
    fn advance(&mut self, moment: &Moment<S>) {
        let has_joints = self.linked.joints.count() > 0;
        let (rows, timing) = (&self.linked.bodies.rows.shared(self.crew), &self.timing);
        self.crew.each(self.movers, Solver::<S>::GRAIN, |_, movers| {
            movers.advance(rows, timing);
            if has_joints {
                movers.turn_responses(rows);
            }
        });
        let after = &Moment { now: moment.now + moment.substep, ..*moment };
        self.scratch.lookout.move_guests(after.now, self.linked);
        self.scratch.lookout.turn_contacts(after, self.linked);
    }

    /// The rigid pass.
    fn relax(&mut self, is_last: bool) {
        // The lowest tier cannot move down, so there it does not matter how calm it is.
        let notable: S::Scalar = of(if self.tier == 0 { 1.0 } else { CALM_NEED });
        in_lanes!(self, context, pass, $);
        pass!(|bundle, owners, notes| {
            bundle.relax(owners, context);
            // That is done here, while the bundle is in the cache.
            if is_last {
                let needs = bundle.conclude(owners, context, notes);
                bundle.ends.list_above(needs, notable, &mut notes.needs);
            }
        });
    }
}
