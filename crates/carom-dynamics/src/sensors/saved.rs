//! Visits to sensors as bytes.

use super::{Sensors, Visit};
use crate::WorldSpace;
use crate::bodies::Bodies;
use carom_narrow::internal::Colliders;
use carom_shapes::internal::{Loaded, Reader, Writer, last_of_each};

/// Reads a sensor and a collider that could visit it.
pub(crate) fn load_visit<S: WorldSpace>(scene: &Colliders<S>, input: &mut Reader<'_>) -> Loaded<[u32; 2]> {
    let [a, b] = scene.load_pair(input)?;
    match [a, b].map(|index| scene.behavior(index).is_sensor) {
        [true, false] => Ok([a, b]),
        [false, true] => Ok([b, a]),
        _ => Err(input.invalid(format_args!("colliders {a} and {b} are not a sensor and a visitor"))),
    }
}

impl Sensors {
    pub fn save(&self, out: &mut Writer) {
        self.visits.save_layout(out);
        out.list(self.links.oldest_first(), |out, index| {
            let Visit { colliders: [sensor, visitor], is_inside, .. } = self.visits[index];
            [index, sensor, visitor].into_iter().for_each(|index| out.whole(index));
            out.flags([is_inside]);
        });
        out.list(last_of_each(&self.due, |index| self.visits.get(index).is_some_and(|it| it.is_due)), Writer::whole);
    }

    pub fn load<S: WorldSpace>(
        &mut self,
        scene: &Colliders<S>,
        bodies: &Bodies<S>,
        input: &mut Reader<'_>,
    ) -> Loaded<()> {
        let mut unfilled = self.visits.load_layout(input)?;
        input.each(|input| {
            self.visits.steer(unfilled.take(input)?);
            let (colliders, [is_inside]) = (load_visit(scene, input)?, input.flags()?);
            self.insert(Visit { colliders, is_inside, is_due: false }, bodies.owners_of(colliders));
            Ok(())
        })?;
        unfilled.finish(input)?;
        self.due = input.list(|input| self.visits.load_index("visit", input))?;
        self.due.iter().for_each(|&visit| self.visits[visit].is_due = true);
        Ok(())
    }

    /// Has a visitor count as inside until the next step.
    pub fn presume<S: WorldSpace>(&mut self, colliders: [u32; 2], bodies: &Bodies<S>) {
        self.insert(Visit { colliders, is_inside: true, is_due: true }, bodies.owners_of(colliders));
    }
}
