// Finds the region where the action is. A ground's full width, or one ball that rolls away, would dwarf it.

import { add, mix, scale, subtract, transform } from "#math";
import { ABSENT, poseOf } from "#motion";

/**
 * @typedef {import("#math").Vec3} Vec3
 * @typedef {import("#format").Shape} Shape
 * @typedef {import("#format").Snapshot} Snapshot
 * @typedef {import("#format").Track} Track
 * @typedef {[Vec3, Vec3]} Box
 * @typedef {{ center: Vec3, halfSize: Vec3, radius: number, bodySize: number }} Focus `bodySize` is a typical reach.
 */

/** The share of the positions that may lie outside the region, on each side. */
const STRAYS = 0.07;

/** A fixed mesh or hull is framed too, unless it is this many times larger than the action. */
const LARGEST_SCENERY = 1.6;

/** Of more bodies than this, a sample is looked at. */
const SAMPLE = 2000;

/** At the first moment that is framed, strays count too if they are within this share of the region's size. */
const FENCE = 0.45;

/** A live world's region is that of its last so many sightings. */
const MEMORY = 6;

/** It moves only by more than this share of its radius, so that the camera mostly rests. */
const SLACK = 0.12;

/** It stays between these multiples of its first radius. What goes farther is gone. */
const [SMALLEST, FARTHEST] = [0.5, 12];

/** @param {Track[]} tracks */
export const hasAction = (tracks) => tracks.some((track) => track.role !== "fixed");

export class Framing {
  /** @type {Focus} */
  focus = { center: [0, 0, 0], halfSize: [2, 2, 2], radius: Math.hypot(2, 2, 2), bodySize: 1 };
  /** @type {Sighting[]} */
  #sightings = [];
  /** The corners of what is fixed and framed. @type {Vec3[]} */
  #scenery = [];
  #first = this.focus;

  /** Frames this moment together with those before. @param {Snapshot} snapshot */
  include(snapshot) {
    this.#sightings.push(sight(snapshot));
    const bodySize = quantile(this.#sightings.flatMap(({ reaches }) => reaches), 0.5) ?? 1;
    const [anyMoves, { core, whole }] = [hasAction(snapshot.tracks), findAction(this.#sightings, bodySize)];
    const isFramed = (/** @type {Box} */ box) => !anyMoves || radiusOf(box) < LARGEST_SCENERY * radiusOf(core);
    this.#scenery = sceneryBounds(snapshot.tracks).filter(isFramed).flat();
    this.focus = focusOn(anyMoves || !this.#scenery.length ? [...whole, ...this.#scenery] : this.#scenery, bodySize);
    this.#first = this.focus;
  }

  /** Goes where the action has gone. @param {Snapshot} snapshot */
  follow(snapshot) {
    const [now, first] = [this.focus, this.#first];
    this.#sightings = [...this.#sightings, sight(snapshot)].slice(-MEMORY);
    const next = focusOn([...findAction(this.#sightings, now.bodySize).whole, ...this.#scenery], now.bodySize);
    const least = Math.max(1, (SMALLEST * first.radius) / next.radius);
    Object.assign(next, { halfSize: scale(next.halfSize, least), radius: next.radius * least });

    const change = Math.hypot(...subtract(next.center, now.center), ...subtract(next.halfSize, now.halfSize));
    const reach = Math.hypot(...subtract(next.center, first.center)) + next.radius;
    if (change > SLACK * now.radius && reach < FARTHEST * first.radius) this.focus = next;
  }
}

/** @typedef {{ positions: Vec3[], reaches: number[] }} Sighting */

/** @type {(snapshot: Snapshot) => Sighting} */
function sight(snapshot) {
  const { tracks, states } = snapshot;
  const anyMoves = hasAction(tracks);
  const all = [...tracks.keys()].filter((at) => states[at] !== ABSENT && (tracks[at].role !== "fixed" || !anyMoves));
  // By the golden ratio, which no grid of bodies is in step with.
  const sample = all.filter((_, index) => (index * 0.618034) % 1 < SAMPLE / all.length);
  return {
    positions: sample.map((track) => poseOf(snapshot, track).slice(0, 3)),
    reaches: sample.flatMap((track) => tracks[track].colliders.map(({ shape }) => reachOf(shape))),
  };
}

/** @type {(sightings: Sighting[], bodySize: number) => { core: Box, whole: Box }} */
function findAction(sightings, bodySize) {
  const margin = Array(3).fill(2 * bodySize);
  const core = bounds(sightings.flatMap(({ positions }) => positions), STRAYS);
  const fence = [mix(core[0], core[1], -FENCE), mix(core[0], core[1], 1 + FENCE)];
  /** @param {Vec3} at */
  const isNear = (at) => at.every((value, axis) => value >= fence[0][axis] && value <= fence[1][axis]);
  /** @type {(box: Box) => Box} */
  const padded = ([low, high]) => [subtract(low, margin), add(high, margin)];
  return { core: padded(core), whole: padded(bounds([...core, ...sightings[0].positions.filter(isNear)], 0)) };
}

/** @type {(points: Vec3[], bodySize: number) => Focus} */
function focusOn(points, bodySize) {
  const box = bounds(points, 0);
  const center = mix(box[0], box[1], 0.5);
  return { center, halfSize: subtract(box[1], center), radius: radiusOf(box), bodySize };
}

/** @param {Track[]} tracks */
function sceneryBounds(tracks) {
  return tracks.filter(({ role }) => role === "fixed").flatMap(({ start, colliders }) => {
    return colliders.filter(({ shape }) => "vertices" in shape).map(({ shape, pose }) => {
      const box = boundsOf(shape);
      const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [0, 1, 2].map((axis) => box[(bits >> axis) & 1][axis]));
      return bounds(corners.map((corner) => transform(start, transform(pose, corner))), 0);
    });
  });
}

/** @type {WeakMap<Shape, Box>} */
const knownBounds = new WeakMap();

/** In its own frame. A half-space counts as a meter. @type {(shape: Shape) => Box} */
export function boundsOf(shape) {
  if ("vertices" in shape) {
    const box = knownBounds.get(shape) ?? bounds(shape.vertices, 0);
    knownBounds.set(shape, box);
    return box;
  }
  const { radius, halfHeight } = { radius: 1, halfHeight: 0, ...shape };
  const half = shape.kind === "cuboid" ? shape.halfExtents : [radius, radius + halfHeight, radius];
  return [scale(half, -1), half];
}

/** @param {Shape} shape */
const reachOf = (shape) => ("vertices" in shape ? radiusOf(boundsOf(shape)) : Math.max(...boundsOf(shape)[1]));

/** @type {(box: Box) => number} */
const radiusOf = ([low, high]) => Math.hypot(...subtract(high, low)) / 2;

/** @type {(points: Vec3[], strays: number) => Box} */
function bounds(points, strays) {
  const axes = [0, 1, 2].map((axis) => new Float64Array(points.map((point) => point[axis])).sort());
  return [axes.map((values) => pick(values, strays) ?? 0), axes.map((values) => pick(values, 1 - strays) ?? 0)];
}

/** @type {(values: number[], fraction: number) => number | undefined} */
const quantile = (values, fraction) => pick(new Float64Array(values).sort(), fraction);

/** @type {(sorted: Float64Array, fraction: number) => number | undefined} */
const pick = (sorted, fraction) => sorted[Math.round(fraction * (sorted.length - 1))];
