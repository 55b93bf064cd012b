// Turns shapes into triangles. Balls, cuboids and capsules each share one unit form, which an instance scales.

import { add, cross, dot, normalize, scale, subtract } from "#math";

/**
 * @typedef {import("#math").Vec3} Vec3
 *
 * @typedef {object} Form How to draw a shape.
 * @property {() => Float32Array} build Makes the vertices. Shapes with the same function are drawn together.
 * @property {Vec3} size The scale along each axis.
 * @property {number} stretch How far the upper and the lower half then move apart from the center.
 *
 * @typedef {object} Measures What a shape is drawn with, besides its own.
 * @property {number} far How far a half-space reaches.
 * @property {number} fine Half the width of a wire.
 * @property {boolean} isCrowd Whether there are so many bodies that a ball should have fewer sides.
 */

/** Faces of a curved shape that are within this cosine of each other are shaded as one surface. */
const SMOOTH = 0.85;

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

/**
 * @param {Vec3[]} vertices
 * @param {number[][]} triangles
 * @param {(corner: number, normal: Vec3) => Vec3} shade The normal at a corner of a triangle, from the triangle's own.
 */
function mesh(vertices, triangles, shade = (_, normal) => normal) {
  const triangleSize = 3 * VERTEX_LAYOUT.reduce((a, b) => a + b);
  const floats = new Float32Array(triangles.length * triangleSize);
  triangles.forEach((triangle, index) => {
    const [a, b, c] = triangle.map((at) => vertices[at]);
    const normal = normalOf(a, b, c);
    floats.set(triangle.flatMap((at) => vertex(vertices[at], shade(at, normal), 1)), index * triangleSize);
  });
  return floats;
}

/**
 * A mesh that is shaded smoothly but for its creases. Triangles count by their area, which keeps a flat side flat.
 * @type {(vertices: Vec3[], triangles: number[][]) => Float32Array}
 */
function curved(vertices, triangles) {
  /** @type {Vec3[][]} */
  const areas = vertices.map(() => []);
  for (const triangle of triangles) {
    const [a, b, c] = triangle.map((at) => vertices[at]);
    for (const at of triangle) areas[at].push(cross(subtract(b, a), subtract(c, a)));
  }
  return mesh(vertices, triangles, (corner, normal) => {
    const alike = areas[corner].filter((area) => dot(normalize(area), normal) > SMOOTH);
    return normalize(alike.reduce(add, [0, 0, 0]));
  });
}

const CUBE_CORNERS = range(8).map((bits) => [1, 2, 4].map((bit) => (bits & bit ? 1 : -1)));
const CUBE_FACES = [[0, 1, 3, 2], [0, 4, 5, 1], [0, 2, 6, 4], [7, 5, 4, 6], [7, 6, 2, 3], [7, 3, 1, 5]];
const cube = () => polyhedron(CUBE_CORNERS, CUBE_FACES.map((corners) => corners.toReversed()));
const square = () => polyhedron(CUBE_CORNERS.map(([x, y]) => [x, y, 0]), [CUBE_FACES[0]]);

/**
 * A box about `center` with one axis along `direction`, or in 2D a rectangle.
 * @param {Vec3} center
 * @param {Vec3} direction Of length 1.
 * @param {number[]} halves Half its length along that, and half its width.
 * @param {2 | 3} dimension
 */
function beam(center, direction, [length, width], dimension) {
  const across = normalize(cross(direction, Math.abs(direction[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]));
  const third = scale(cross(across, direction), dimension === 2 ? 0 : width);
  const axes = [scale(across, width), scale(direction, length), third];
  const corners = CUBE_CORNERS.map((signs) => axes.reduce((sum, axis, at) => add(sum, scale(axis, signs[at])), center));
  return { corners, faces: dimension === 2 ? [CUBE_FACES[0]] : CUBE_FACES.map((at) => at.toReversed()) };
}

/** @type {(normal: Vec3, far: number, dimension: 2 | 3) => Float32Array} */
function slab(normal, far, dimension) {
  // In 3D the camera may have to stand behind it.
  const depth = dimension === 2 ? far : far / 1000;
  const { corners, faces } = beam(scale(normal, -depth), normal, [depth, far], dimension);
  return polyhedron(corners, faces);
}

/** @type {(vertices: Vec3[], edges: number[][], fine: number, dimension: 2 | 3) => Float32Array} */
function wire(vertices, edges, fine, dimension) {
  const beams = edges.map(([from, to]) => {
    const along = scale(subtract(vertices[to], vertices[from]), 0.5);
    return beam(add(vertices[from], along), normalize(along), [Math.hypot(...along) + fine / 2, fine], dimension);
  });
  const triangles = beams.flatMap(({ corners, faces }, index) => faces.flatMap(([a, b, c, d]) => {
    return [[a, b, c], [a, c, d]].map((triangle) => triangle.map((at) => index * corners.length + at));
  }));
  return mesh(beams.flatMap(({ corners }) => corners), triangles);
}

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

const [fineSphere, coarseSphere] = [() => sphere(5), () => sphere(3)];

/** @param {number} segments In a quarter of a circle. */
function sphere(segments) {
  const [rings, sectors] = [meridian(segments), 4 * segments];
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
 * @param {import("#format").Shape} shape
 * @param {2 | 3} dimension
 * @param {Measures} measures
 * @returns {Form}
 */
export function formOf(shape, dimension, { far, fine, isCrowd }) {
  /** @type {(build: () => Float32Array) => Form} */
  const own = (build) => ({ build, size: [1, 1, 1], stretch: 0 });
  const [round, block] = dimension === 2 ? [disk, square] : [isCrowd ? coarseSphere : fineSphere, cube];
  switch (shape.kind) {
    case "ball":
      return { build: round, size: Array(3).fill(shape.radius), stretch: 0 };
    case "capsule":
      return { build: round, size: Array(3).fill(shape.radius), stretch: shape.halfHeight };
    case "cuboid":
      return { build: block, size: shape.halfExtents, stretch: 0 };
    case "hull":
      return own(() => polyhedron(shape.vertices, shape.faces));
    case "mesh":
      return own(() => mesh(shape.vertices, shape.triangles));
    case "curved":
      return own(() => curved(shape.vertices, shape.triangles));
    case "wire":
      return own(() => wire(shape.vertices, shape.edges, fine, dimension));
    case "halfSpace":
      return own(() => slab(shape.normal, far, dimension));
  }
}
