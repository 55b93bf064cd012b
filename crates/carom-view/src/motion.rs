//! Packs poses into the stream that `page/motion.js` reads.
//!
//! Each frame holds one entry for each track that is present, in the order of the tracks. A pose is rounded to the
//! track's [`Grid`], and each of its seven numbers is predicted to change as it did in the frame before. An entry is a
//! byte of flags (one for each number that missed its prediction, and one for sleep), then each miss as a zigzag
//! varint. So rest and steady motion take one byte, which compresses to almost nothing.

use crate::format::{Grid, Pose7};

const ASLEEP_FLAG: u8 = 1 << 7;

/// A pose is kept to a body's half thickness divided by this: under a pixel until the body fills the screen.
const UNITS_PER_THICKNESS: f64 = 512.0;

/// A body that is more slender than this gets no finer grid.
const MAX_SLENDERNESS: f64 = 1000.0;

/// The most units that a body can be drawn from its start, 10¹² times its size: beyond, the script's sums would round.
const MAX_UNITS: f64 = (1_u64 << 49) as f64;

impl Grid {
    /// For a body whose thinnest part has the half `thickness`, and whose farthest point is `reach` from its origin.
    pub(crate) fn new(start: Pose7, thickness: f64, reach: f64) -> Self {
        let position_unit = thickness.clamp(reach / MAX_SLENDERNESS, reach) / UNITS_PER_THICKNESS;
        // A quaternion changes by half the angle.
        Self { start, position_unit, rotation_unit: position_unit / (2.0 * reach) }
    }

    fn unit(&self, channel: usize) -> f64 {
        if channel < 3 { self.position_unit } else { self.rotation_unit }
    }
}

/// What the reader knows of one track, in units of its grid.
#[derive(Clone, Default)]
pub(crate) struct Encoder {
    values: [i64; 7],
    changes: [i64; 7],
}

impl Encoder {
    pub(crate) fn write(&mut self, grid: &Grid, pose: Pose7, asleep: bool, stream: &mut Vec<u8>) {
        let flags = stream.len();
        stream.push(if asleep { ASLEEP_FLAG } else { 0 });
        for (channel, number) in self.continued(grid, pose).into_iter().enumerate() {
            let units = (number - grid.start[channel]) / grid.unit(channel);
            let value = units.round().clamp(-MAX_UNITS, MAX_UNITS) as i64;
            let change = value - self.values[channel];
            if change != self.changes[channel] {
                stream[flags] |= 1 << channel;
                write_integer(change - self.changes[channel], stream);
            }
            (self.values[channel], self.changes[channel]) = (value, change);
        }
    }

    /// Of the two quaternions that mean this rotation, takes the one nearer the last, so that the two can be blended.
    fn continued(&self, grid: &Grid, mut pose: Pose7) -> Pose7 {
        let last = |channel: usize| grid.start[channel] + self.values[channel] as f64 * grid.rotation_unit;
        if (3..7).map(|channel| last(channel) * pose[channel]).sum::<f64>() < 0.0 {
            pose[3..].iter_mut().for_each(|number| *number = -*number);
        }
        pose
    }
}

fn write_integer(integer: i64, stream: &mut Vec<u8>) {
    let mut zigzag = ((integer << 1) ^ (integer >> 63)) as u64;
    while zigzag >= 0x80 {
        stream.push(zigzag as u8 | 0x80);
        zigzag >>= 7;
    }
    stream.push(zigzag as u8);
}
