// Decides each collider's color and finish. Colors are sRGB, from 0 to 1.

import { clamp, mix, rotate } from "#math";

/**
 * @typedef {import("#math").Vec3} Vec3
 * @typedef {"body" | "level" | "wall"} Role A wall is always drawn as glass, and a level on request.
 * @typedef {{ awake: Vec3, asleep: Vec3, finish: number, role: Role }} Look
 */

/** The numbers that `shaders/paint.glsl` knows. */
const Finish = { PLAIN: 0, STRIPED: 1, RULED: 2 };

/** @type {(hex: number) => Vec3} */
const rgb = (hex) => [hex >> 16, (hex >> 8) & 255, hex & 255].map((byte) => byte / 255);

const RAMP = [0x7b61ff, 0xf0508c, 0xff7a4d, 0xffc83d, 0x4fdc9a, 0x1fb8e6].map(rgb);
const SLEEP = rgb(0xb4c4ee);
const GROUND = rgb(0x46547f);
const LEVEL = rgb(0x7482ad);

/**
 * For each track, the look of each of its colliders.
 * @param {import("#recording").Contents} contents
 * @param {import("#focus").Focus} focus
 * @returns {Look[][]}
 */
export function chooseLooks({ tracks, shapes, dimension }, focus) {
  // Color follows the height at the start: a building gets a gradient, and its ruins show what went where.
  const heights = new Float64Array(tracks.filter((track) => !track.fixed).map((track) => track.start[1])).sort();
  const rank = new Map([...heights].map((height, index) => [height, index / heights.length]));

  return tracks.map(({ fixed, start, colliders }, track) => colliders.map((collider) => {
    const shape = shapes[collider.shape];
    if (!fixed) {
      const awake = ramp((rank.get(start[1]) ?? 0) + 0.1 * (scatter(track) - 0.5));
      const finish = shape.kind === "ball" ? Finish.STRIPED : Finish.PLAIN;
      return { awake, asleep: mix(awake, SLEEP, 0.62), finish, role: "body" };
    }
    if (shape.kind !== "cuboid" && shape.kind !== "halfSpace") {
      return { awake: LEVEL, asleep: LEVEL, finish: Finish.PLAIN, role: "level" };
    }
    const poses = [collider.pose, start];
    const hides = shape.kind === "cuboid" ? isWall(shape.halfExtents, poses, focus) : rise(shape.normal, poses) < 0.5;
    const hidesAction = dimension === 3 && hides;
    return { awake: GROUND, asleep: GROUND, finish: Finish.RULED, role: hidesAction ? "wall" : "body" };
  }));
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

/** Spreads whole numbers evenly from 0 to 1, by the golden ratio. @param {number} index */
const scatter = (index) => (index * 0.618034) % 1;
