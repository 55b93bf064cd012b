// Decodes the poses that `src/motion.rs` writes.

/**
 * @typedef {import("#format").Track} Track
 *
 * @typedef {object} Cursor What the decoder knows after a frame.
 * @property {number} offset
 * @property {Float64Array} values For each track, its pose in units of its grid.
 * @property {Float64Array} changes Since the frame before.
 * @property {Uint8Array} states
 */

export const POSE_SIZE = 7;
export const [ABSENT, AWAKE, ASLEEP] = [0, 1, 2];

const ASLEEP_FLAG = 1 << POSE_SIZE;

/** @type {(trackCount: number) => Cursor} */
export function newCursor(trackCount) {
  const channels = () => new Float64Array(trackCount * POSE_SIZE);
  return { offset: 0, values: channels(), changes: channels(), states: new Uint8Array(trackCount) };
}

/** Moves one track on by a frame. @type {(cursor: Cursor, bytes: Uint8Array, track: number) => void} */
export function readEntry(cursor, bytes, track) {
  const flags = bytes[cursor.offset++];
  cursor.states[track] = flags & ASLEEP_FLAG ? ASLEEP : AWAKE;
  for (let channel = 0, at = track * POSE_SIZE; channel < POSE_SIZE; channel++, at++) {
    if (flags & (1 << channel)) cursor.changes[at] += readInteger(cursor, bytes);
    cursor.values[at] += cursor.changes[at];
  }
}

/**
 * Fills `poses` with those of the cursor's frame, or of a fraction of a frame before.
 * @type {(cursor: Cursor, tracks: Track[], before: number, poses: Float64Array) => Float64Array}
 */
export function findPoses({ values, changes }, tracks, before, poses) {
  tracks.forEach(({ start, positionUnit, rotationUnit }, track) => {
    for (let channel = 0, at = track * POSE_SIZE; channel < POSE_SIZE; channel++, at++) {
      poses[at] = start[channel] + (values[at] - changes[at] * before) * (channel < 3 ? positionUnit : rotationUnit);
    }
  });
  return poses;
}

/** @type {(snapshot: { poses: Float64Array }, track: number) => number[]} */
export const poseOf = ({ poses }, track) => [...poses.subarray(track * POSE_SIZE, (track + 1) * POSE_SIZE)];

/** The track of a body that is there, or -1. @type {(snapshot: import("#format").Snapshot, id?: string) => number} */
export function trackOf({ tracks, states }, id) {
  return id === undefined ? -1 : tracks.findIndex((track, index) => track.id === id && states[index] !== ABSENT);
}

/**
 * In arithmetic, since JavaScript's bit operations keep only 32 bits.
 * @type {(cursor: Cursor, bytes: Uint8Array) => number}
 */
function readInteger(cursor, bytes) {
  let zigzag = 0;
  for (let weight = 1, byte = 128; byte >= 128; weight *= 128) {
    byte = bytes[cursor.offset++];
    zigzag += (byte & 127) * weight;
  }
  return zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
}
