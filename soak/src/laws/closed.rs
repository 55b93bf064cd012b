//! No joint opens by more than 5 mm, or by 2% of the smaller body if that is more.
//!
//! A joint is open by as much as an axis is past its lock or its limit. An angle counts as the arc that it makes at the
//! rim of the smaller body.

use anyhow::Result;
use carom_math::d3::*;
use carom_scenes::random::{Axis, Change, Edit, Joint, TWIST};

use super::{Law, Reading, Watch, Watcher};
use crate::joints::{positions, unwrapped};
use crate::moment::Moment;

pub(super) const CLOSED: Law =
    Law { name: "closed", unit: "mm", watch: Watcher::Moments(|_| Box::new(Closed::default())) };

/// In meters, and as a share of the smaller body's size.
const GAP: f32 = 0.005;
const SHARE: f32 = 0.02;

/// Near a half turn of swing the twist has no meaning. It is read up to this swing, in radians.
const CLEAR_SWING: f32 = 2.0;

#[derive(Default)]
struct Closed {
    /// The bodies of assemblies that an edit has torn open.
    torn: Vec<usize>,
}

fn overrun(axis: Axis, position: f32) -> f32 {
    axis.limits.map_or(0.0, |[lower, upper]| (lower - position).at_least(position - upper).at_least(0.0))
}

/// How far a joint is open in meters, and in radians.
fn opening(now: &Moment, joint: &Joint) -> [f32; 2] {
    let (at, axes) = (positions(now, joint), joint.axes);
    let gap = Vec3::from([0, 1, 2].map(|axis| overrun(axes[axis], at[axis]))).length();
    let swing = libm::hypotf(at[4], at[5]);
    // Engines split a swing into its parts in different ways, so only its size is held to their limits.
    let widest = axes[4].limits.zip(axes[5].limits).map(|([_, y], [_, z])| libm::hypotf(y, z));
    let swung = joint.cone.or(widest).map_or(0.0, |most| (swing - most).at_least(0.0));
    let middle = axes[TWIST].limits.map_or(0.0, |[lower, upper]| 0.5 * (lower + upper));
    let twisted = if swing < CLEAR_SWING { overrun(axes[TWIST], unwrapped(at[TWIST], middle)) } else { 0.0 };
    [gap, libm::hypotf(swung, twisted)]
}

impl Watch for Closed {
    fn read(&mut self, now: &Moment) -> Result<Option<Reading>> {
        let reading = |(index, joint): (usize, &Joint)| {
            let moving = joint.bodies.into_iter().filter(|&body| now.scenario.bodies[body].is_dynamic());
            let size = moving.map(|body| now.solids[body].size).min_by(f32::total_cmp)?;
            let [gap, angle] = opening(now, joint);
            let (what, width) = if gap >= 0.5 * size * angle { ("gap", gap) } else { ("arc", 0.5 * size * angle) };
            Some(Reading {
                joint: Some(index),
                ..Reading::new(what, 1e3 * width, 1e3 * GAP.at_least(SHARE * size), joint.bodies)
            })
        };
        let joints = now.scenario.joints.iter().enumerate().filter(|(_, joint)| !self.torn.contains(&joint.bodies[0]));
        Ok(joints.filter_map(reading).max_by(Reading::compare))
    }

    fn edited(&mut self, _: &Moment, after: &Moment, edit: &Edit) {
        if matches!(edit.change, Change::Tear(_)) {
            self.torn.extend(after.scenario.assembly(edit.body));
        }
    }
}
