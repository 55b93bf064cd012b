//! Guests: the bodies that move next to a tier, but are moved by another.

use super::{Linked, Lookout};
use crate::WorldSpace;
use crate::bodies::{Bodies, Velocity};
use crate::contacts::Moment;
use carom_math::Scalar;

impl<S: WorldSpace> Lookout<S> {
    /// Has the ends of a pair move along, if the tier's movers do not see to that.
    #[inline]
    pub(super) fn welcome(&mut self, pair: u32, moment: &Moment<S>, Linked { bodies, pairs, .. }: &mut Linked<'_, S>) {
        for body in pairs.links.bodies(pair).into_iter().filter(|_| moment.tier > Some(0)) {
            if bodies.is_awake(body)
                && !moment.pushes(body, bodies)
                && self.drivers.binary_search(&body).is_err()
                && let Err(place) = self.guests.binary_search_by_key(&body, |guest| guest.0)
            {
                // It goes straight to where its own tier has taken it.
                let (last, rows) = (bodies.rows.velocities.get(body), &mut bodies.rows);
                let per_step = S::Scalar::ONE / (moment.now + moment.rest);
                let mean = Velocity { linear: rows.moves.get(body).position * per_step, ..last };
                self.guests.insert(place, (body, last));
                rows.velocities.set(body, mean);
                rows.moves.set(body, mean.over(moment.now));
            }
        }
    }

    /// Puts the guests where they are at `time`.
    pub fn move_guests(&self, time: S::Scalar, Linked { bodies, .. }: &mut Linked<'_, S>) {
        self.guests
            .iter()
            .for_each(|&(body, _)| bodies.rows.moves.set(body, bodies.rows.velocities.get(body).over(time)));
    }

    /// After the last substep: gives the guests their own velocities back.
    pub fn dismiss_guests(&mut self, bodies: &mut Bodies<S>) {
        self.guests.drain(..).for_each(|(body, velocity)| bodies.rows.velocities.set(body, velocity));
    }
}
