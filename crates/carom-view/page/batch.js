// Colliders that share a form, drawn in one instanced call.

import { VERTEX_LAYOUT, formOf } from "#geometry";
import { chooseLooks } from "#looks";
import { subtract, transform } from "#math";
import { ABSENT, ASLEEP, POSE_SIZE } from "#motion";

/**
 * @typedef {object} Instance
 * @property {number} track
 * @property {number[]} constants What follows the body's pose and color in the instance's attributes.
 * @property {import("#looks").Look} look
 */

/** Floats in each attribute of an instance, in the order of `shaders/body.vert`. */
const INSTANCE_LAYOUT = [3, 4, 3, 3, 4, 3, 1, 1];

/** How far a half-space reaches past the action, and half the width of a wire, by the action's radius. */
const [FAR, FINE] = [20, 0.004];

/** @type {(layout: number[]) => number} */
const sizeOf = (layout) => layout.reduce((a, b) => a + b);

/**
 * @param {WebGL2RenderingContext} gl
 * @param {import("#recording").Contents} contents
 * @param {import("#focus").Focus} focus
 */
export function makeBatches(gl, contents, focus) {
  const measures = measure(contents, focus);
  const forms = contents.shapes.map((shape) => formOf(shape, contents.dimension, measures));
  const looks = chooseLooks(contents, focus);
  /** For each form, its instances by how they are drawn. @type {Map<() => Float32Array, Map<string, Instance[]>>} */
  const groups = new Map();

  contents.tracks.forEach(({ colliders }, track) => colliders.forEach(({ shape, pose }, index) => {
    const [{ build, size, stretch }, look] = [forms[shape], looks[track][index]];
    const roles = groups.get(build) ?? new Map();
    const instances = roles.get(look.role) ?? [];
    instances.push({ track, look, constants: [...pose, ...size, stretch, look.finish] });
    groups.set(build, roles.set(look.role, instances));
  }));
  return [...groups].flatMap(([build, roles]) => [...roles.values()].map((group) => new Batch(gl, build(), group)));
}

/**
 * @param {import("#recording").Contents} contents
 * @param {import("#focus").Focus} focus
 * @returns {import("#geometry").Measures}
 */
function measure({ tracks, shapes }, { center, radius }) {
  const origins = tracks.flatMap(({ start, colliders }) => {
    const halfSpaces = colliders.filter(({ shape }) => shapes[shape].kind === "halfSpace");
    return halfSpaces.map(({ pose }) => transform(start, pose.slice(0, 3)));
  });
  const away = origins.reduce((most, origin) => Math.max(most, Math.hypot(...subtract(origin, center))), 0);
  return { far: away + FAR * radius, fine: FINE * radius };
}

export class Batch {
  #gl;
  #instances;
  #vertexArray;
  #vertexCount;
  #instanceBuffer;
  #floats;
  #presentCount = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Float32Array} vertices
   * @param {Instance[]} instances All of one role.
   */
  constructor(gl, vertices, instances) {
    this.role = instances[0].look.role;
    this.#gl = gl;
    this.#instances = instances;
    this.#vertexCount = vertices.length / sizeOf(VERTEX_LAYOUT);
    this.#floats = new Float32Array(instances.length * sizeOf(INSTANCE_LAYOUT));
    this.#vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.#vertexArray);
    this.#addBuffer(vertices, VERTEX_LAYOUT, 0, false);
    this.#instanceBuffer = this.#addBuffer(this.#floats, INSTANCE_LAYOUT, VERTEX_LAYOUT.length, true);
  }

  /**
   * @param {import("#motion").Snapshot} snapshot
   * @param {import("#math").Vec3} origin Subtracted in double precision, so that a far world does not shake.
   */
  update({ poses, states }, origin) {
    const floats = this.#floats;
    let at = 0;
    for (const { track, look, constants } of this.#instances) {
      if (states[track] === ABSENT) continue;
      for (let channel = 0; channel < POSE_SIZE; channel++) {
        floats[at++] = poses[track * POSE_SIZE + channel] - (channel < 3 ? origin[channel] : 0);
      }
      for (const value of states[track] === ASLEEP ? look.asleep : look.awake) floats[at++] = value;
      for (const value of constants) floats[at++] = value;
    }
    this.#presentCount = at / sizeOf(INSTANCE_LAYOUT);
    this.#gl.bindBuffer(this.#gl.ARRAY_BUFFER, this.#instanceBuffer);
    this.#gl.bufferData(this.#gl.ARRAY_BUFFER, floats, this.#gl.DYNAMIC_DRAW);
  }

  draw() {
    this.#gl.bindVertexArray(this.#vertexArray);
    this.#gl.drawArraysInstanced(this.#gl.TRIANGLES, 0, this.#vertexCount, this.#presentCount);
  }

  /** @type {(floats: Float32Array, layout: number[], firstLocation: number, perInstance: boolean) => WebGLBuffer} */
  #addBuffer(floats, layout, firstLocation, perInstance) {
    const gl = this.#gl;
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, floats, gl.STATIC_DRAW);
    let offset = 0;
    layout.forEach((size, index) => {
      gl.enableVertexAttribArray(firstLocation + index);
      gl.vertexAttribPointer(firstLocation + index, size, gl.FLOAT, false, 4 * sizeOf(layout), 4 * offset);
      gl.vertexAttribDivisor(firstLocation + index, Number(perInstance));
      offset += size;
    });
    return buffer;
  }
}
