// Decides each collider's color and finish. Colors are sRGB, from 0 to 1.

import { clamp, mix, rotate } from "#math";

/**
 * @typedef {import("#math").Vec3} Vec3
 * @typedef {"body" | "level" | "wall" | "sensor"} Role The last two are always drawn as glass, and a level on request.
 * @typedef {{ awake: Vec3, asleep: Vec3, finish: number, role: Role }} Look
 */

/** The numbers that `shaders/paint.glsl` knows. */
const Finish = { PLAIN: 0, STRIPED: 1, RULED: 2 };

/** @type {(hex: number) => Vec3} */
const rgb = (hex) => [hex >> 16, (hex >> 8) & 255, hex & 255].map((byte) => byte / 255);

/** Spreads whole numbers evenly from 0 to 1, by the golden ratio. @param {number} index */
const scatter = (index) => (index * 0.618034) % 1;

const RAMP = [0x7b61ff, 0xf0508c, 0xff7a4d, 0xffc83d, 0x4fdc9a, 0x1fb8e6].map(rgb);
const SLEEP = rgb(0xb4c4ee);
const GROUND = rgb(0x46547f);
const LEVEL = rgb(0x7482ad);

/** Brighter than white, so that it stands out in the shade too. */
export const SELECTED = [1.3, 1.3, 1.25];

/**
 * The look of each collider of a track.
 * @param {import("#format").Track} track
 * @param {import("#renderer").Stage} stage
 * @returns {Look[]}
 */
export function chooseLooks({ id, role, height, start, colliders }, { dimension, focus, heights }) {
  // Color follows the height at the start: a building gets a gradient, and its ruins show what went where.
  const [from, to] = [rank(heights, (other) => other < height), rank(heights, (other) => other <= height)];
  // Bodies of one height share a range of colors. Those that came later get a wide one.
  const spread = to > from ? to - from + 0.1 : 0.4;
  const awake = ramp((from + to) / 2 + spread * (scatter(parseInt(id)) - 0.5));
  return colliders.map(({ shape, pose, sensor }) => {
    if (role !== "fixed" || sensor) {
      const finish = shape.kind === "ball" ? Finish.STRIPED : Finish.PLAIN;
      return { awake, asleep: pale(awake), finish, role: sensor ? "sensor" : "body" };
    }
    if (shape.kind !== "cuboid" && shape.kind !== "halfSpace") {
      return { awake: LEVEL, asleep: LEVEL, finish: Finish.PLAIN, role: "level" };
    }
    const poses = [pose, start];
    const hides = shape.kind === "cuboid" ? isWall(shape.halfExtents, poses, focus) : rise(shape.normal, poses) < 0.5;
    const hidesAction = dimension === 3 && hides;
    return { awake: GROUND, asleep: GROUND, finish: Finish.RULED, role: hidesAction ? "wall" : "body" };
  });
}

/** @param {Vec3} color */
const pale = (color) => mix(color, SLEEP, 0.62);

/** Neighboring numbers get colors that are far apart. */
export const ISLANDS = Array.from({ length: 89 }, (_, index) => {
  const awake = ramp(scatter(index));
  return { awake, asleep: pale(awake) };
});

/** The share of the values that are low. @type {(sorted: Float64Array, isLow: (value: number) => boolean) => number} */
function rank(sorted, isLow) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isLow(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return sorted.length ? low / sorted.length : 0.5;
}

/**
 * Whether a box stands upright, and is large enough to hide the action.
 * @param {Vec3} halfExtents
 * @param {number[][]} poses That place it, the innermost first.
 * @param {import("#focus").Focus} focus
 */
function isWall(halfExtents, poses, focus) {
  const [thickness, breadth] = halfExtents.toSorted((a, b) => a - b);
  const across = halfExtents.map((extent) => Number(extent === thickness));
  return Math.abs(rise(across, poses)) < 0.5 && breadth > 0.25 * focus.radius;
}

/** How far a direction points up once these poses have turned it. @type {(own: Vec3, poses: number[][]) => number} */
const rise = (own, poses) => poses.reduce((direction, pose) => rotate(pose.slice(3), direction), own)[1];

/** @param {number} fraction */
function ramp(fraction) {
  const place = clamp(fraction, 0, 1) * (RAMP.length - 1);
  return mix(RAMP[Math.floor(place)], RAMP[Math.ceil(place)], place % 1);
}
