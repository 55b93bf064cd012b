//! The friction of a bundle of contacts.

use super::{ContactKind, Surface, with_surface};
use crate::WorldSpace;
use crate::bodies::Velocity;
use crate::constraints::{Context, Linkage, Timing};
use crate::graph::Bundle;
use crate::space::{LanesOf, MaskOf};
use carom_math::internal::{fetch_next, of};
use carom_math::{Linear, Mask, Packed, Scalar, Space};

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Bundle<W, ContactKind> {
    /// The velocities after friction, and its impulse. The bodies have made this `travel`, on a surface that may `run`.
    #[inline(always)]
    pub(super) fn rub(
        &self,
        velocities: [Velocity<W>; 2],
        travel: W::Vector,
        run: Option<W::Angular>,
        timing: &Timing<S>,
    ) -> ([Velocity<W>; 2], W::Angular) {
        let Self { kept: contact, work, .. } = self;
        let (axes, linkage) = (contact.axes(), Linkage { arms: &contact.arms, responses: &work.responses });
        let relative = linkage.relative(velocities);
        // The points travel with the body that spins faster, and so the other's arm grows. A velocity is that of half a
        // substep ago. Without both, a crate creeps off a turntable.
        let [a, b] = velocities;
        let travel = travel - (b.linear - a.linear) * W::Scalar::splat(timing.substep * of(0.5));
        let slower = a.angular.length_squared().less(b.angular.length_squared()).select(a.angular, b.angular);
        let slip = W::grip_from_world(&axes, relative.linear - W::swing(slower, travel), relative.angular);
        let (slip, load) = (run.map_or(slip, |run| slip + run), contact.load().at_least(Scalar::ZERO));
        let grip = W::hold(contact.grip, slip, &work.grip_mass, contact.friction * load, contact.radius);
        fetch_next!(work.grip_mass, contact.friction, contact.radius, contact.total);
        let (slide, twist) = W::grip_to_world(&axes, grip - contact.grip);
        (linkage.apply(velocities, slide, twist), grip)
    }

    /// Solves the friction before the bodies move, in the lanes that have been `struck`. The warm start has repeated that of
    /// the blow too, which would trip a table that lands on its legs.
    #[inline(never)]
    pub(super) fn rub_struck(
        &mut self,
        velocities: [Velocity<W>; 2],
        struck: MaskOf<W>,
        contacts: &[u32],
        context: &Context<'_, S>,
    ) -> [Velocity<W>; 2] {
        let run = context
            .surfaces
            .as_ref()
            .map(|surfaces| with_surface(contacts, surfaces, |surface: &mut Surface<W>| surface.run));
        let ahead = (velocities[1].linear - velocities[0].linear) * W::Scalar::splat(context.timing.substep);
        let (rubbed, grip) = self.rub(velocities, self.work.travel + ahead, run, &context.timing);
        self.kept.grip = struck.select(grip, self.kept.grip);
        struck.select(rubbed, velocities)
    }
}
