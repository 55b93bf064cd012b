// A camera that orbits a target in 3D, and faces it squarely in 2D. Its coordinates have the focus at the origin.

import { add, clamp, orthographic, perspective, scale, viewMatrix } from "#math";

/** The tangent of half the vertical field of view. */
const SLOPE = 0.32;

/** How much wider than the focus the first view is. */
const MARGIN = 1.3;

export class Camera {
  #focus;
  #flat;
  #yaw = 0;
  #pitch = 0;
  #zoom = 1;
  target = [0, 0, 0];
  /** The picture's width over its height. */
  aspect = 1;

  /**
   * @param {import("#focus").Focus} focus
   * @param {2 | 3} dimension
   */
  constructor(focus, dimension) {
    this.#focus = focus;
    this.#flat = dimension === 2;
    this.reset();
  }

  reset() {
    [this.#yaw, this.#pitch] = this.#flat ? [0, 0] : [0.6, 0.42];
    this.#zoom = 1;
    // The controls cover the bottom of the picture, which in 3D the nearest corner reaches toward.
    const [x, y, z] = this.#focus.halfSize;
    this.target = [0, -0.12 * y - (this.#flat ? 0 : 0.08 * Math.hypot(x, z)), 0];
  }

  /** Orbits, or in 2D pans, by a drag that is measured in picture heights. @type {(x: number, y: number) => void} */
  drag(x, y) {
    if (this.#flat) return this.pan(x, y);
    this.#yaw -= 4 * x;
    this.#pitch = clamp(this.#pitch + 3 * y, -1.55, 1.55);
  }

  /** Moves the world along with a drag. @type {(x: number, y: number) => void} */
  pan(x, y) {
    const view = this.view;
    const [right, up] = [0, 1].map((row) => [view[row], view[4 + row], view[8 + row]]);
    this.target = add(this.target, scale(add(scale(right, -x), scale(up, y)), 2 * this.halfHeight));
  }

  /** Zooms, and keeps in place what is at (x, y) from the center. @type {(by: number, x: number, y: number) => void} */
  zoom(by, x, y) {
    this.pan(-x, -y);
    this.#zoom = clamp(this.#zoom * by, 0.02, 500);
    this.pan(x, y);
  }

  /** Half the height of what is seen at the target. */
  get halfHeight() {
    const [x, y, z] = this.#focus.halfSize;
    const around = Math.hypot(x, z);
    const [width, height] = this.#flat ? [x, y] : [around, y + 0.35 * around];
    return (MARGIN * Math.max(height, width / this.aspect)) / this.#zoom;
  }

  get view() {
    const level = Math.cos(this.#pitch);
    const back = [level * Math.sin(this.#yaw), Math.sin(this.#pitch), level * Math.cos(this.#yaw)];
    return viewMatrix(add(this.target, scale(back, this.halfHeight / SLOPE)), back);
  }

  get projection() {
    const distance = this.halfHeight / SLOPE;
    if (this.#flat) return orthographic(this.halfHeight * this.aspect, this.halfHeight, 2 * distance);
    return perspective(SLOPE * this.aspect, SLOPE, distance / 20, 8 * distance + 20 * this.#focus.radius);
  }
}
