// Turns shapes into triangles. Balls, cuboids and capsules each share one unit form, which an instance scales.

import { add, cross, normalize, scale, subtract } from "#math";

/**
 * @typedef {import("#math").Vec3} Vec3
 *
 * @typedef {object} Form How to draw a shape.
 * @property {() => Float32Array} build Makes the vertices. Shapes with the same function are drawn together.
 * @property {Vec3} size The scale along each axis.
 * @property {number} stretch How far the upper and the lower half then move apart from the center.
 */

/** Floats in each attribute of a vertex, in the order of `shaders/body.vert`. */
export const VERTEX_LAYOUT = [3, 3, 1, 1];

/**
 * @param {Vec3} position
 * @param {Vec3} normal
 * @param {number} inside 0 on an edge that is drawn, and 1 away from it.
 * @param {number} half 1 or -1 for a vertex that stretching moves up or down.
 */
const vertex = (position, normal, inside, half = 0) => [...position, ...normal, inside, half];

/** @type {(a: Vec3, b: Vec3, c: Vec3) => Vec3} */
const normalOf = (a, b, c) => normalize(cross(subtract(b, a), subtract(c, a)));

/** @type {(count: number) => number[]} */
const range = (count) => [...Array(count).keys()];

/**
 * A convex face as a fan about its middle, so that only its own edges are drawn.
 * @param {Vec3[]} corners
 * @param {number[]} halves
 */
function face(corners, halves = []) {
  const middle = scale(corners.reduce(add), 1 / corners.length);
  return range(corners.length).flatMap((from) => {
    const to = (from + 1) % corners.length;
    const normal = normalOf(middle, corners[from], corners[to]);
    return [...vertex(middle, normal, 1), ...[from, to].flatMap((at) => vertex(corners[at], normal, 0, halves[at]))];
  });
}

/** @type {(vertices: Vec3[], faces: number[][]) => Float32Array} */
const polyhedron = (vertices, faces) => new Float32Array(faces.flatMap((at) => face(at.map((i) => vertices[i]))));

/** @type {(vertices: Vec3[], triangles: number[][]) => Float32Array} */
function mesh(vertices, triangles) {
  const triangleSize = 3 * VERTEX_LAYOUT.reduce((a, b) => a + b);
  const floats = new Float32Array(triangles.length * triangleSize);
  triangles.forEach((triangle, index) => {
    const [a, b, c] = triangle.map((at) => vertices[at]);
    const normal = normalOf(a, b, c);
    floats.set([a, b, c].flatMap((corner) => vertex(corner, normal, 1)), index * triangleSize);
  });
  return floats;
}

const CUBE_CORNERS = range(8).map((bits) => [1, 2, 4].map((bit) => (bits & bit ? 1 : -1)));
const CUBE_FACES = [[0, 1, 3, 2], [0, 4, 5, 1], [0, 2, 6, 4], [7, 5, 4, 6], [7, 6, 2, 3], [7, 3, 1, 5]];
const cube = () => polyhedron(CUBE_CORNERS, CUBE_FACES.map((corners) => corners.toReversed()));
const square = () => polyhedron(CUBE_CORNERS.map(([x, y]) => [x, y, 0]), [CUBE_FACES[0]]);

/**
 * Half a circle from bottom to top, with the equator twice so that it can stretch into a capsule's side.
 * @param {number} segments In each quarter.
 */
function meridian(segments) {
  return [-1, 1].flatMap((half) => range(segments + 1).map((step) => {
    const latitude = (Math.PI / 2) * (step / segments + Math.min(half, 0));
    return { radius: Math.cos(latitude), y: Math.sin(latitude), half };
  }));
}

function sphere() {
  const [rings, sectors] = [meridian(5), 20];
  /** @type {(ring: number, sector: number) => number[]} */
  const at = (ring, sector) => {
    const [{ radius, y, half }, longitude] = [rings[ring], (2 * Math.PI * sector) / sectors];
    const point = [radius * Math.sin(longitude), y, radius * Math.cos(longitude)];
    return vertex(point, point, 1, half);
  };
  const quad = [[0, 0], [0, 1], [1, 1], [0, 0], [1, 1], [1, 0]];
  return new Float32Array(range(rings.length - 1).flatMap((ring) => {
    return range(sectors).flatMap((sector) => quad.flatMap(([up, along]) => at(ring + up, sector + along)));
  }));
}

function disk() {
  const right = meridian(10);
  const rim = [...right, ...right.map((point) => ({ ...point, radius: -point.radius })).reverse()];
  return new Float32Array(face(rim.map(({ radius, y }) => [radius, y, 0]), rim.map(({ half }) => half)));
}

/**
 * @param {import("#recording").Shape} shape
 * @param {2 | 3} dimension
 * @returns {Form}
 */
export function formOf(shape, dimension) {
  const [round, block] = dimension === 2 ? [disk, square] : [sphere, cube];
  switch (shape.kind) {
    case "ball":
      return { build: round, size: Array(3).fill(shape.radius), stretch: 0 };
    case "capsule":
      return { build: round, size: Array(3).fill(shape.radius), stretch: shape.halfHeight };
    case "cuboid":
      return { build: block, size: shape.halfExtents, stretch: 0 };
    case "hull":
      return { build: () => polyhedron(shape.vertices, shape.faces), size: [1, 1, 1], stretch: 0 };
    case "mesh":
      return { build: () => mesh(shape.vertices, shape.triangles), size: [1, 1, 1], stretch: 0 };
  }
}
