//! A force that is the same in every step is as steady as gravity. So it is a change of load that wakes a body.

use super::Sleepers;
use crate::bodies::{Bodies, Velocity};
use crate::constants::STILL_DISTANCE;
use crate::{BodyKind, Settings, WorldSpace};
use carom_math::Linear;
use carom_math::internal::Zeroable;

/// Disturbs the bodies whose load for this step is not their steady one, and makes it that.
pub(crate) fn compare_loads<S: WorldSpace>(sleepers: &mut Sleepers, bodies: &mut Bodies<S>, settings: &Settings<S>) {
    let Bodies { records, details, forced, loaded, rows, .. } = bodies;
    loaded.extend_from_slice(forced);
    loaded.sort_unstable();
    loaded.dedup();
    loaded.retain(|&body| {
        let Some(record) = records.get(body) else { return false };
        let (drive, steady) = (rows.drives.get(body), &mut details[body as usize].steady_load);
        // The arm of a force at a point changes a little for as long as the body is awake.
        let play = drive.force.length() * settings.scaled(STILL_DISTANCE);
        if drive.force != steady.linear || (drive.torque - steady.angular).length() > play {
            *steady = Velocity { linear: drive.force, angular: drive.torque };
            sleepers.disturbed.extend((record.kind == BodyKind::Dynamic).then_some(body));
        }
        *steady != Zeroable::zeroed()
    });
}
