// The last seconds of a live world, put together from the messages of `src/live/protocol.rs`.

import { linkShapes } from "#format";
import { POSE_SIZE, findPoses, newCursor, readEntry } from "#motion";

/**
 * @typedef {import("#format").Snapshot} Snapshot
 * @typedef {import("#format").Track} Track
 *
 * @typedef {object} Message
 * @property {import("#format").Shape[]} shapes
 * @property {number[]} forgottenShapes
 * @property {number[]} ended
 * @property {Track[]} begun
 * @property {[number, string][] | null} names
 * @property {import("#format").Status} status
 * @property {import("#format").Notes} notes
 */

/** The oldest frames go once there are more, or once they take more memory. */
const [MOST_FRAMES, MOST_BYTES] = [600, 256 << 20];

/** @param {Snapshot} snapshot */
const sizeOf = ({ poses, notes }) => poses.byteLength + notes.bytes.buffer.byteLength;

export class History {
  first = 0;
  /** @type {Snapshot[]} */
  #frames = [];
  #bytes = 0;
  /** @type {Map<number, import("#format").Shape>} */
  #shapes = new Map();
  #shapeCount = 0;
  /** @type {Track[]} */
  #tracks = [];
  #cursor = newCursor(0);

  /** @param {import("#format").Opening} opening */
  constructor(opening) {
    this.opening = opening;
  }

  get last() {
    return this.first + this.#frames.length - 1;
  }

  /** @param {number} frame */
  statusOf(frame) {
    return this.#frames[frame - this.first].status;
  }

  /** @type {(moment: number) => Snapshot} */
  at(moment) {
    const [before, after] = [Math.floor(moment), Math.ceil(moment)].map((frame) => this.#frames[frame - this.first]);
    // Marks belong to whole frames, and must not drift off their bodies.
    if (before === after || before.tracks !== after.tracks || after.notes.runs.length) return after;
    const poses = before.poses.map((value, at) => value + (after.poses[at] - value) * (moment % 1));
    return { ...after, poses };
  }

  /** Whether no body has moved since the message before. */
  get isStill() {
    return this.#cursor.changes.every((change) => change === 0);
  }

  /** @type {(message: Message, marks: Uint8Array, motion: Uint8Array) => void} */
  add({ shapes, forgottenShapes, ended, begun, names, status, notes }, marks, motion) {
    for (const shape of shapes) this.#shapes.set(this.#shapeCount++, shape);
    for (const number of forgottenShapes) this.#shapes.delete(number);
    linkShapes(begun, this.#shapes);
    if (ended.length || begun.length) this.#recast(new Set(ended), begun);
    if (names) {
      const byPlace = new Map(names);
      this.#tracks.forEach((track, place) => (track.name = byPlace.get(place)));
    }

    const [tracks, cursor] = [this.#tracks, this.#cursor];
    cursor.offset = 0;
    for (let track = 0; track < tracks.length; track++) readEntry(cursor, motion, track);
    const poses = findPoses(cursor, tracks, 0, new Float64Array(cursor.values.length));
    this.#keep({ tracks, poses, states: cursor.states.slice(), notes: { ...notes, bytes: marks }, status });
  }

  /** @type {(ended: Set<number>, begun: Track[]) => void} */
  #recast(ended, begun) {
    const [old, staying] = [this.#cursor, [...this.#tracks.keys()].filter((place) => !ended.has(place))];
    this.#tracks = staying.map((place) => this.#tracks[place]).concat(begun);
    const { values, changes } = (this.#cursor = newCursor(this.#tracks.length));
    staying.forEach((from, to) => {
      for (let channel = 0; channel < POSE_SIZE; channel++) {
        values[to * POSE_SIZE + channel] = old.values[from * POSE_SIZE + channel];
        changes[to * POSE_SIZE + channel] = old.changes[from * POSE_SIZE + channel];
      }
    });
  }

  /** A newer look at the same step takes the place of the older. @param {Snapshot} snapshot */
  #keep(snapshot) {
    const frames = this.#frames;
    if (frames.at(-1)?.status.step === snapshot.status.step) this.#bytes -= sizeOf(frames.splice(-1)[0]);
    frames.push(snapshot);
    this.#bytes += sizeOf(snapshot);
    for (; frames.length > MOST_FRAMES || (this.#bytes > MOST_BYTES && frames.length > 2); this.first++) {
      this.#bytes -= sizeOf(frames.splice(0, 1)[0]);
    }
  }
}
