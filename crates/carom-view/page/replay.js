// The recording that a replay page holds. `src/recorder.rs` writes it.

import { NO_NOTES, linkShapes, readPacket } from "#format";
import { ABSENT, findPoses, newCursor, readEntry } from "#motion";

/** A frame follows from the one before, so scrubbing starts from the nearest of this many saved cursors. */
const BOOKMARKS = 24;

/** @param {string} base64 */
export async function openReplay(base64) {
  const binary = atob(base64);
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index);

  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Replay(new Uint8Array(await new Response(stream).arrayBuffer()));
}

class Replay {
  first = 0;
  /** @type {import("#format").Opening} */
  opening;
  /** @type {number[]} */
  #times;
  /** @type {(import("#format").Track & { firstFrame: number, endFrame?: number })[]} */
  #tracks;
  /** @type {Map<number, import("#format").Notes>} */
  #notes = new Map();
  #motion;
  #bookmarkSpacing;
  /** @type {(import("#motion").Cursor & { frame: number })[]} */
  #bookmarks = [];
  #cursor;
  #poses;

  /** @param {Uint8Array} packet */
  constructor(packet) {
    const { json, marks, motion } = readPacket(packet);
    const { title, caption, dimension, layers, times, shapes, tracks, notes } = json;
    linkShapes(tracks, new Map(shapes.entries()));
    for (const [frame, its] of notes) this.#notes.set(frame, { ...its, bytes: marks });
    this.opening = { title, caption, dimension, layers };
    this.last = times.length - 1;
    [this.#times, this.#tracks] = [times, tracks];
    this.#motion = motion;
    this.#bookmarkSpacing = Math.ceil(times.length / BOOKMARKS);
    this.#cursor = { ...newCursor(tracks.length), frame: -1 };
    this.#poses = this.#cursor.values.slice();

    for (let frame = 0; frame <= this.last; frame++) {
      this.#advance();
      if (frame % this.#bookmarkSpacing === 0) this.#bookmarks.push(structuredClone(this.#cursor));
    }
  }

  /** @param {number} frame */
  statusOf(frame) {
    return { step: frame, time: this.#times[frame] };
  }

  /** @type {(moment: number) => import("#format").Snapshot} */
  at(moment) {
    const [frame, tracks] = [Math.ceil(moment), this.#tracks];
    const notes = this.#notes.get(frame) ?? NO_NOTES;
    this.#seek(frame);
    // Marks belong to whole frames, and must not drift off their bodies.
    const poses = findPoses(this.#cursor, tracks, notes === NO_NOTES ? frame - moment : 0, this.#poses);
    return { tracks, poses, states: this.#cursor.states, notes, status: this.statusOf(frame) };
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
    this.#tracks.forEach(({ firstFrame, endFrame = Infinity }, track) => {
      if (frame >= firstFrame && frame < endFrame) readEntry(cursor, this.#motion, track);
      else cursor.states[track] = ABSENT;
    });
  }
}
