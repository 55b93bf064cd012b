//! Whether a slow body would stay where it is.
//!
//! Speed does not tell: a swing is slow where it turns round, and a pole where it begins to fall. So a body has to show
//! that it stays in one place, or else be seated. That spares a stack the wait, whose contacts give for many seconds.

use crate::bodies::Bodies;
use crate::constants::{SEAT_FRICTION, SEAT_OVERHANG, SEAT_SLIP, SEAT_WIDTH};
use crate::contacts::Contacts;
use crate::joints::Joints;
use crate::pairs::Pairs;
use crate::{Settings, WorldSpace};
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Scalar, Vector};

/// All that acts on the bodies.
pub(super) struct Surroundings<'a, S: WorldSpace> {
    pub settings: &'a Settings<S>,
    pub pairs: &'a Pairs<S>,
    pub contacts: &'a Contacts<S>,
    pub joints: &'a Joints<S>,
}

impl<S: WorldSpace> Surroundings<'_, S> {
    pub fn is_in_equilibrium(&self, body: u32, bodies: &Bodies<S>) -> bool {
        let (rows, stillness) = (&bodies.rows, bodies.rows.stillness.get(body));
        if stillness.is_still(rows.velocities.get(body), rows.extents.get(body).size) {
            return !self.is_adrift(body, bodies);
        }
        stillness.only_creeps() && self.touching(body).nth(1).is_some() || self.is_seated(body, bodies)
    }

    /// Its pairs that touch, and their other bodies.
    fn touching(&self, body: u32) -> impl Iterator<Item = (u32, u32)> {
        self.pairs.links.of(body).filter(|&(pair, _)| self.pairs.records[pair].has_begun)
    }

    fn acceleration(&self, body: u32, bodies: &Bodies<S>) -> S::Vector {
        bodies.rows.drives.get(body).acceleration(bodies.rows.masses.get(body).inverse_mass, self.settings.pull())
    }

    /// Whether it moves, however slowly, and nothing is there to stop it.
    fn is_adrift(&self, body: u32, bodies: &Bodies<S>) -> bool {
        let (velocity, drive) = (bodies.rows.velocities.get(body), bodies.rows.drives.get(body));
        let slows = drive.damping > Scalar::ZERO && self.acceleration(body, bodies) == Vector::ZERO;
        let spins_down = drive.angular_damping > Scalar::ZERO && drive.torque == Zeroable::zeroed();
        (velocity.linear != Vector::ZERO && !slows || velocity.angular != Zeroable::zeroed() && !spins_down)
            && self.joints.links.of(body).next().is_none()
            && self.touching(body).next().is_none()
    }

    /// Whether it can neither roll nor tip on its footholds: there are two in 2D, and in 3D three that are not in line.
    fn is_seated(&self, body: u32, bodies: &Bodies<S>) -> bool {
        let (mut footholds, width) =
            (self.footholds(body, bodies), bodies.rows.extents.get(body).depth * of(SEAT_WIDTH));
        let Some(first) = footholds.next() else { return false };
        let mut ways = footholds.map(|point| point - first);
        let Some(along) = ways.find(|way| way.length() > width).map(Vector::normalize) else { return false };
        S::DIM == 2 || ways.any(|way| S::cross(along, way).length() > width)
    }

    /// The points that bear it and do not slip. What only lies on it holds nothing.
    fn footholds(&self, body: u32, bodies: &Bodies<S>) -> impl Iterator<Item = S::Vector> {
        let (pairs, rows, most_slip) = (self.pairs, &bodies.rows, self.settings.scaled(SEAT_SLIP));
        let down = self.acceleration(body, bodies).normalize_or_zero();
        let grips = move |&(pair, _): &(u32, u32)| {
            let [a, b] = pairs.records[pair].colliders.map(|index| &bodies.colliders[index as usize].material);
            a.friction_with(b) >= of(SEAT_FRICTION)
        };
        self.touching(body).filter(grips).flat_map(move |(pair, other)| {
            let down = if pairs.links.bodies(pair)[1] == body { down } else { -down };
            self.contacts.points(pair, pairs, bodies).filter_map(move |point| {
                let velocity = |body: u32| rows.velocities.get(body).at(point.position - rows.poses.get(body).position);
                let relative = velocity(body) - velocity(other);
                let sticks = (relative - point.normal * relative.dot(point.normal)).length() <= most_slip;
                let bears = point.impulse > Scalar::ZERO && point.normal.dot(down) < of(SEAT_OVERHANG);
                (bears && sticks).then_some(point.position)
            })
        })
    }
}
