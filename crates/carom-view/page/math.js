// Vectors, quaternions `[x, y, z, w]` and column-major matrices, as plain arrays.

/** @typedef {number[]} Vec3 */

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** @type {(a: Vec3, factor: number) => Vec3} */
export const scale = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];

/** @type {(a: Vec3, b: Vec3, t: number) => Vec3} */
export const mix = (a, b, t) => add(scale(a, 1 - t), scale(b, t));

/** @type {(a: Vec3, b: Vec3) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vec3) => Vec3} */
export const normalize = (a) => scale(a, 1 / (Math.hypot(...a) || 1));

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(quaternion: number[], v: Vec3) => Vec3} */
export const rotate = (q, v) => add(v, scale(cross(q, add(cross(q, v), scale(v, q[3]))), 2));

/** @type {(pose: number[], point: Vec3) => Vec3} */
export const transform = (pose, point) => add(pose, rotate(pose.slice(3), point));

/** @type {(pose: number[], point: Vec3) => Vec3} */
export function inverseTransform(pose, point) {
  const [x, y, z, w] = pose.slice(3).map((value) => value / Math.hypot(...pose.slice(3)));
  return rotate([-x, -y, -z, w], subtract(point, pose));
}

/**
 * The view of an eye that looks along `-back`, with y up.
 * @param {Vec3} eye
 * @param {Vec3} back
 */
export function viewMatrix(eye, back) {
  const right = normalize(cross([0, 1, 0], back));
  const axes = [right, cross(back, right), back];
  const columns = [0, 1, 2].flatMap((column) => [...axes.map((axis) => axis[column]), 0]);
  return [...columns, ...axes.map((axis) => -dot(axis, eye)), 1];
}

/** @type {(slopeX: number, slopeY: number, near: number, far: number) => number[]} */
export const perspective = (slopeX, slopeY, near, far) => [
  ...[1 / slopeX, 0, 0, 0],
  ...[0, 1 / slopeY, 0, 0],
  ...[0, 0, (near + far) / (near - far), -1],
  ...[0, 0, (2 * near * far) / (near - far), 0],
];

/** @type {(halfWidth: number, halfHeight: number, halfDepth: number) => number[]} */
export const orthographic = (halfWidth, halfHeight, halfDepth) => [
  ...[1 / halfWidth, 0, 0, 0],
  ...[0, 1 / halfHeight, 0, 0],
  ...[0, 0, -1 / halfDepth, 0],
  ...[0, 0, 0, 1],
];
