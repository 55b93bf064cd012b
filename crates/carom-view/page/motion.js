// Decodes the poses of any frame from the stream that `src/motion.rs` writes.

/**
 * @typedef {import("#recording").Track} Track
 *
 * @typedef {object} Snapshot The world at one moment.
 * @property {Float64Array} poses For each track, a position and a quaternion.
 * @property {Uint8Array} states For each track, `ABSENT`, `AWAKE` or `ASLEEP`.
 *
 * @typedef {object} Cursor What the decoder knows after a frame.
 * @property {number} frame
 * @property {number} offset
 * @property {Float64Array} values
 * @property {Float64Array} changes
 * @property {Uint8Array} states
 */

export const POSE_SIZE = 7;
export const [ABSENT, AWAKE, ASLEEP] = [0, 1, 2];

const ASLEEP_FLAG = 1 << POSE_SIZE;

/** A frame follows from the one before, so scrubbing starts from the nearest of this many saved cursors. */
const BOOKMARKS = 24;

export class Motion {
  #bytes;
  #tracks;
  #bookmarkSpacing;
  /** @type {Cursor[]} */
  #bookmarks = [];
  /** @type {Cursor} */
  #cursor;
  /** @type {Snapshot} */
  #snapshot;

  /**
   * @param {Uint8Array} bytes
   * @param {Track[]} tracks
   * @param {number} frameCount
   */
  constructor(bytes, tracks, frameCount) {
    const channels = () => new Float64Array(tracks.length * POSE_SIZE);
    const states = () => new Uint8Array(tracks.length);
    this.#bytes = bytes;
    this.#tracks = tracks;
    this.#bookmarkSpacing = Math.ceil(frameCount / BOOKMARKS);
    this.#cursor = { frame: -1, offset: 0, values: channels(), changes: channels(), states: states() };
    this.#snapshot = { poses: channels(), states: states() };

    for (let frame = 0; frame < frameCount; frame++) {
      this.#advance();
      if (frame % this.#bookmarkSpacing === 0) this.#bookmarks.push(structuredClone(this.#cursor));
    }
  }

  /**
   * The world at a frame, or blended between two. The next call overwrites it.
   * @param {number} moment
   */
  at(moment) {
    const frame = Math.ceil(moment);
    this.#seek(frame);
    const { values, changes, states } = this.#cursor;
    const { poses } = this.#snapshot;
    this.#snapshot.states.set(states);

    this.#tracks.forEach(({ start, positionUnit, rotationUnit }, track) => {
      for (let channel = 0, at = track * POSE_SIZE; channel < POSE_SIZE; channel++, at++) {
        const units = values[at] - changes[at] * (frame - moment);
        poses[at] = start[channel] + units * (channel < 3 ? positionUnit : rotationUnit);
      }
    });
    return this.#snapshot;
  }

  /** @param {number} frame */
  #seek(frame) {
    const bookmark = this.#bookmarks[Math.floor(frame / this.#bookmarkSpacing)];
    if (this.#cursor.frame > frame || this.#cursor.frame < bookmark.frame) this.#cursor = structuredClone(bookmark);
    while (this.#cursor.frame < frame) this.#advance();
  }

  #advance() {
    const cursor = this.#cursor;
    const frame = ++cursor.frame;
    this.#tracks.forEach(({ firstFrame, lastFrame }, track) => {
      cursor.states[track] = ABSENT;
      if (frame < firstFrame || frame > lastFrame) return;

      const flags = this.#bytes[cursor.offset++];
      cursor.states[track] = flags & ASLEEP_FLAG ? ASLEEP : AWAKE;
      for (let channel = 0, at = track * POSE_SIZE; channel < POSE_SIZE; channel++, at++) {
        if (flags & (1 << channel)) cursor.changes[at] += this.#readInteger();
        cursor.values[at] += cursor.changes[at];
      }
    });
  }

  /** In arithmetic, since JavaScript's bit operations keep only 32 bits. */
  #readInteger() {
    let zigzag = 0;
    for (let weight = 1, byte = 128; byte >= 128; weight *= 128) {
      byte = this.#bytes[this.#cursor.offset++];
      zigzag += (byte & 127) * weight;
    }
    return zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
  }
}
