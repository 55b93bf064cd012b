//! What joints have carried, as bytes. All else of a constraint follows from its plan.

use super::{Joints, Point, Rig, RigState, Tear};
use crate::WorldSpace;
use crate::bodies::{Bodies, Velocity};
use crate::constraints::Gauge;
use crate::graph::Seating;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Packed, Scalar};
use carom_shapes::internal::{Loaded, Reader, Writer};

/// A pin has its force as an impulse in a substep. With a power of two of those in a second, that loses no bit.
const PER_SUBSTEP: f64 = 256.0;

impl<S: WorldSpace> Joints<S> {
    /// The angle about a joint's first angular axis, with its whole turns.
    pub fn twist(&self, joint: u32, bodies: &Bodies<S>) -> S::Scalar {
        Some(self.rig(joint, bodies).state.twist).filter(Packed::all_finite).unwrap_or(Scalar::ZERO)
    }

    /// Gives a new joint that angle, and a [load](Self::load).
    pub fn set_readings(&mut self, joint: u32, twist: S::Scalar, load: Velocity<S>, bodies: &Bodies<S>) {
        self.set_twist(joint, twist, bodies);
        if self.records[joint].is_pin {
            let (impulse, gauge) = (load.linear * of::<S::Scalar>(1.0 / PER_SUBSTEP), Gauge::at_rate(of(PER_SUBSTEP)));
            self.pins.set(joint, Point { impulse, gauge, ..self.pins.get(joint) });
        } else {
            let rig = self.rigs.get(joint);
            self.rigs.set(joint, Rig { state: RigState { load, ..rig.state }, ..rig });
        }
    }

    pub fn save_constraints(&self, out: &mut Writer) {
        for joint in self.records.indices() {
            if self.records[joint].is_pin {
                let Point { impulse, angle, gauge, closure, .. } = self.pins.get(joint);
                out.sparse(impulse);
                out.sparse(gauge);
                out.sparse([angle, self.records[joint].lead]);
                out.sparse(closure);
                self.pins.save_place(joint, out);
            } else {
                out.sparse(self.rigs.get(joint).state);
                self.rigs.save_place(joint, out);
            }
        }
        out.list(&self.tears.joints, |out, (&joint, tear)| {
            out.whole(joint);
            out.numbers([tear.width, tear.waited]);
        });
        out.list(&self.tears.pieces, |out, (&body, &[whole, piece])| {
            [body, whole, piece].into_iter().for_each(|number| out.whole(number));
        });
    }

    pub fn load_constraints(&mut self, bodies: &Bodies<S>, input: &mut Reader<'_>) -> Loaded<()> {
        let (mut pins, mut rigs) = (Seating::new(), Seating::new());
        for joint in self.records.indices().collect::<Vec<_>>() {
            let (ends, record) = (self.links.bodies(joint), &mut self.records[joint]);
            if record.is_pin {
                let (impulse, gauge, [angle, lead]) = (input.sparse()?, input.sparse()?, input.sparse()?);
                let closure = input.sparse()?;
                record.lead = lead;
                pins.load_place(
                    (joint, ends, Point { impulse, angle, gauge, closure, ..self.pins.get(joint) }),
                    bodies,
                    input,
                )?;
            } else {
                rigs.load_place((joint, ends, Rig { state: input.sparse()?, ..self.rigs.get(joint) }), bodies, input)?;
            }
        }
        (self.pins, self.rigs) = (pins.finish(bodies, input)?, rigs.finish(bodies, input)?);
        let tear = |input: &mut Reader<'_>| {
            let (joint, [width, waited]) = (self.records.load_index("joint", input)?, input.numbers()?);
            Ok((joint, Tear { width, waited }))
        };
        self.tears.joints.extend(input.list(tear)?);
        let piece =
            |input: &mut Reader<'_>| Ok((bodies.records.load_index("body", input)?, [input.whole()?, input.whole()?]));
        self.tears.pieces.extend(input.list(piece)?);
        Ok(())
    }
}
