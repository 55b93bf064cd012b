//! Packs poses into the stream that `page/motion.js` reads.
//!
//! Each frame holds one entry for each track that is present, in the order of the tracks. A pose is rounded to the
//! track's [`Grid`], and each of its seven numbers is predicted to change as it did in the frame before. An entry is a
//! byte of flags (one for each number that missed its prediction, and one for sleep), then each miss as a zigzag
//! varint. So rest and steady motion take one byte, which compresses to almost nothing.

use carom_math::Scalar;

use crate::format::{Grid, Pose7};

const ASLEEP_FLAG: u8 = 1 << 7;

/// The flags, and seven misses of at most 53 bits.
const LONGEST_ENTRY: usize = 1 + 7 * 8;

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
}

/// What the reader knows of one track, in units of its grid. It has its own copy of the grid, since a frame goes through
/// thousands of these in a row, and to look each one's up elsewhere would miss the cache.
#[derive(Clone)]
pub(crate) struct Encoder {
    start: Pose7,
    /// Units to a length, and to a part of a quaternion.
    scales: [f64; 2],
    values: [i64; 7],
    changes: [i64; 7],
}

impl Encoder {
    pub(crate) fn new(grid: &Grid) -> Self {
        let scales = [grid.position_unit, grid.rotation_unit].map(f64::recip);
        Self { start: grid.start, scales, values: [0; 7], changes: [0; 7] }
    }

    pub(crate) fn write(&mut self, pose: Pose7, asleep: bool, stream: &mut Vec<u8>) {
        let (mut entry, mut length) = ([0; LONGEST_ENTRY], 1);
        let mut flags = if asleep { ASLEEP_FLAG } else { 0 };
        for (channel, number) in self.continued(pose).into_iter().enumerate() {
            let value = nearest((number - self.start[channel]) * self.scales[usize::from(channel >= 3)]);
            let change = value - self.values[channel];
            let miss = change - self.changes[channel];
            (self.values[channel], self.changes[channel]) = (value, change);

            // Whether a number misses is a toss of a coin, so no branch asks: a 0 is written, and then overwritten.
            let mut zigzag = ((miss << 1) ^ (miss >> 63)) as u64;
            while zigzag >= 0x80 {
                entry[length] = zigzag as u8 | 0x80;
                (length, zigzag) = (length + 1, zigzag >> 7);
            }
            entry[length] = zigzag as u8;
            length += usize::from(miss != 0);
            flags |= u8::from(miss != 0) << channel;
        }
        entry[0] = flags;
        let end = stream.len() + length;
        // A copy of a fixed length needs no call.
        stream.extend_from_slice(&entry);
        stream.truncate(end);
    }

    /// Of the two quaternions that mean this rotation, takes the one nearer the last, so that the two can be blended.
    fn continued(&self, mut pose: Pose7) -> Pose7 {
        let last = |channel: usize| self.start[channel] * self.scales[1] + self.values[channel] as f64;
        if (3..7).map(|channel| last(channel) * pose[channel]).sum::<f64>() < 0.0 {
            pose[3..].iter_mut().for_each(|number| *number = -*number);
        }
        pose
    }
}

/// Beside 1.5 · 2⁵² a double has no fraction left, and counts in its lowest bits.
fn nearest(units: f64) -> i64 {
    const SHIFT: f64 = (3_u64 << 51) as f64;
    (units.at_least(-MAX_UNITS).at_most(MAX_UNITS) + SHIFT).to_bits() as i64 - SHIFT.to_bits() as i64
}
