// Finds the region where the action is. A ground's full width, or one ball that rolls away, would dwarf it.

import { formOf } from "#geometry";
import { add, mix, subtract, transform } from "#math";
import { ABSENT, POSE_SIZE } from "#motion";

/**
 * @typedef {import("#math").Vec3} Vec3
 * @typedef {import("#recording").Contents} Contents
 * @typedef {{ center: Vec3, halfSize: Vec3, radius: number }} Focus
 */

/** The moments that are looked at, as fractions of the recording. */
const MOMENTS = [0, 0.25, 0.5, 0.75, 1];

/** The share of the positions that may lie outside the region, on each side. */
const STRAYS = 0.07;

/** A fixed mesh or hull is framed too, unless it is this many times larger than the action. */
const LARGEST_SCENERY = 1.6;

/**
 * @param {Contents} contents
 * @param {import("#motion").Motion} motion
 * @returns {Focus}
 */
export function findFocus(contents, motion) {
  const { tracks, shapes, times } = contents;
  const anyMoves = tracks.some((track) => !track.fixed);
  const subjects = [...tracks.keys()].filter((track) => !tracks[track].fixed || !anyMoves);
  const positions = MOMENTS.flatMap((fraction) => {
    const { poses, states } = motion.at(fraction * (times.length - 1));
    const present = subjects.filter((track) => states[track] !== ABSENT);
    return present.map((track) => [...poses.subarray(track * POSE_SIZE, track * POSE_SIZE + 3)]);
  });

  const shapeReach = shapes.map((shape) => reachOf(shape, contents.dimension));
  const reaches = subjects.flatMap((track) => tracks[track].colliders.map(({ shape }) => shapeReach[shape]));
  const margin = Array(3).fill(2 * (quantile(reaches, 0.5) ?? 1));
  const [low, high] = bounds(positions, STRAYS);
  const action = [subtract(low, margin), add(high, margin)];

  const scenery = sceneryBounds(contents);
  const framed = scenery.filter((box) => !anyMoves || radiusOf(box) < LARGEST_SCENERY * radiusOf(action));
  const box = bounds((anyMoves || !framed.length ? [action, ...framed] : framed).flat(), 0);
  const center = mix(box[0], box[1], 0.5);
  return { center, halfSize: subtract(box[1], center), radius: radiusOf(box) };
}

/** @param {Contents} contents */
function sceneryBounds({ tracks, shapes }) {
  return tracks.filter((track) => track.fixed).flatMap(({ start, colliders }) => colliders.flatMap((collider) => {
    const shape = shapes[collider.shape];
    if (!("vertices" in shape)) return [];
    return [bounds(shape.vertices.map((vertex) => transform(start, transform(collider.pose, vertex))), 0)];
  }));
}

/** @type {(shape: import("#recording").Shape, dimension: 2 | 3) => number} */
function reachOf(shape, dimension) {
  if ("vertices" in shape) return radiusOf(bounds(shape.vertices, 0));
  const { size, stretch } = formOf(shape, dimension);
  return Math.max(...size) + stretch;
}

/** @type {(box: Vec3[]) => number} */
const radiusOf = ([low, high]) => Math.hypot(...subtract(high, low)) / 2;

/** @type {(points: Vec3[], strays: number) => Vec3[]} */
function bounds(points, strays) {
  const axes = [0, 1, 2].map((axis) => points.map((point) => point[axis]));
  return [strays, 1 - strays].map((fraction) => axes.map((values) => quantile(values, fraction) ?? 0));
}

/** @type {(values: number[], fraction: number) => number | undefined} */
const quantile = (values, fraction) => new Float64Array(values).sort()[Math.round(fraction * (values.length - 1))];
