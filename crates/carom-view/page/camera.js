// A camera that orbits a target in 3D, and faces it squarely in 2D. Its origin is the middle of the first focus.

import { add, clamp, cross, dot, mix, orthographic, perspective, scale, subtract, viewMatrix } from "#math";

/** The tangent of half the vertical field of view. */
const SLOPE = 0.32;

/** How much wider than the focus the first view is. */
const MARGIN = 1.3;

/** The share of the way that a glide covers in a second is 1 − e^−this. */
const GLIDE_RATE = 2.5;

/** @typedef {import("#math").Vec3} Vec3 */

export class Camera {
  /** Of the region that it frames. */
  #halfSize = [1, 1, 1];
  #yaw = 0;
  #pitch = 0;
  #zoom = 1;
  isFlat = false;
  target = [0, 0, 0];
  /** The picture's width over its height. */
  aspect = 1;
  /** The width that a panel covers on the right, over the picture's height. The target is in the middle of the rest. */
  covered = 0;

  /** Takes in a region, from the usual side. @type {(center: Vec3, halfSize: Vec3) => void} */
  frame(center, halfSize) {
    [this.#yaw, this.#pitch] = this.isFlat ? [0, 0] : [0.6, 0.42];
    [this.#zoom, this.#halfSize, this.target] = [1, halfSize, this.#aimAt(center, halfSize)];
  }

  /** Moves toward framing a region, unless it is there. @type {(center: Vec3, half: Vec3, time: number) => boolean} */
  glide(center, halfSize, seconds) {
    const [target, share] = [this.#aimAt(center, halfSize), 1 - Math.exp(-GLIDE_RATE * seconds)];
    const way = Math.hypot(...subtract(target, this.target), ...subtract(halfSize, this.#halfSize));
    if (way < 0.003 * Math.hypot(...halfSize)) return false;
    [this.target, this.#halfSize] = [mix(this.target, target, share), mix(this.#halfSize, halfSize, share)];
    return true;
  }

  /**
   * The controls cover the bottom of the picture, which in 3D the nearest corner reaches toward.
   * @type {(center: Vec3, halfSize: Vec3) => Vec3}
   */
  #aimAt(center, [x, y, z]) {
    return add(center, [0, -0.12 * y - (this.isFlat ? 0 : 0.08 * Math.hypot(x, z)), 0]);
  }

  /** Orbits, or in 2D pans, by a drag that is measured in picture heights. @type {(x: number, y: number) => void} */
  drag(x, y) {
    if (this.isFlat) return this.pan(x, y);
    this.#yaw -= 4 * x;
    this.#pitch = clamp(this.#pitch + 3 * y, -1.55, 1.55);
  }

  /** Moves the world along with a drag. @type {(x: number, y: number) => void} */
  pan(x, y) {
    const { right, up } = this.axes;
    this.target = add(this.target, scale(add(scale(right, -x), scale(up, y)), 2 * this.halfHeight));
  }

  /** Zooms, and keeps in place what is seen at a place. @type {(by: number, place?: number[]) => void} */
  zoom(by, [x, y] = this.middle) {
    this.pan(-x - this.covered / 2, -y);
    this.#zoom = clamp(this.#zoom * by, 0.02, 500);
    this.pan(x + this.covered / 2, y);
  }

  /** Where the target is seen. */
  get middle() {
    return [-this.covered / 2, 0];
  }

  /** Half the height of what is seen at the target. */
  get halfHeight() {
    const [x, y, z] = this.#halfSize;
    const around = Math.hypot(x, z);
    const [width, height] = this.isFlat ? [x, y] : [around, y + 0.35 * around];
    return (MARGIN * Math.max(height, width / (this.aspect - this.covered))) / this.#zoom;
  }

  get axes() {
    const level = Math.cos(this.#pitch);
    const back = [level * Math.sin(this.#yaw), Math.sin(this.#pitch), level * Math.cos(this.#yaw)];
    const right = [Math.cos(this.#yaw), 0, -Math.sin(this.#yaw)];
    return { right, up: cross(back, right), back };
  }

  get eye() {
    const [{ right, back }, { halfHeight }] = [this.axes, this];
    return add(this.target, add(scale(back, halfHeight / SLOPE), scale(right, halfHeight * this.covered)));
  }

  /** What is seen at a place, as far away as `like`. @type {(place: number[], like: Vec3) => Vec3} */
  pointAt([x, y], like) {
    const [{ right, up, back }, { eye }] = [this.axes, this];
    const depth = dot(subtract(eye, like), back);
    return add(add(eye, scale(back, -depth)), scale(add(scale(right, x), scale(up, -y)), 2 * SLOPE * depth));
  }

  /** Where a point is seen, unless it is behind the eye. @param {Vec3} point */
  placeOf(point) {
    const [{ right, up, back }, seen] = [this.axes, subtract(point, this.eye)];
    const height = -2 * SLOPE * dot(seen, back);
    return height > 0 ? [dot(seen, right) / height, -dot(seen, up) / height] : undefined;
  }

  get view() {
    return viewMatrix(this.eye, this.axes.back);
  }

  get projection() {
    const distance = this.halfHeight / SLOPE;
    if (this.isFlat) return orthographic(this.halfHeight * this.aspect, this.halfHeight, 2 * distance);
    return perspective(SLOPE * this.aspect, SLOPE, distance / 20, 8 * distance + 20 * Math.hypot(...this.#halfSize));
  }
}
