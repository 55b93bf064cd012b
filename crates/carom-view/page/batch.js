// Colliders that share a form, drawn in one instanced call.

import { VERTEX_LAYOUT, formOf } from "#geometry";
import { ISLANDS, SELECTED, chooseLooks } from "#looks";
import { mix, subtract, transform } from "#math";
import { ABSENT, ASLEEP, POSE_SIZE } from "#motion";

/**
 * @typedef {import("#format").Track} Track
 * @typedef {import("#format").Snapshot} Snapshot
 * @typedef {import("#looks").Look} Look
 * @typedef {import("#renderer").Stage} Stage
 *
 * @typedef {object} Part A collider, ready to be drawn.
 * @property {() => Float32Array} build
 * @property {Look} look
 * @property {number[]} constants What follows the body's pose and color in the instance's attributes.
 *
 * @typedef {(track: number, look: Look) => import("#math").Vec3} Painter
 */

/** Floats in each attribute of an instance, in the order of `shaders/body.vert`. */
const INSTANCE_LAYOUT = [3, 4, 3, 3, 4, 3, 1, 1, 1];

/** How far a half-space reaches past the action, and half the width of a wire, by the action's radius. */
const [FAR, FINE] = [20, 0.004];

/** With more bodies than this, a weak graphics card is held up by their vertices. */
const CROWD = 4000;

/** @type {(layout: number[]) => number} */
const sizeOf = (layout) => layout.reduce((a, b) => a + b);

/** The batches of one stage. Bodies may come and go, and a form stays on the graphics card while one has it. */
export class Batches {
  /** @type {Batch[]} */
  all = [];
  #gl;
  /** @type {Track[]} */
  #tracks = [];
  /** @type {WeakMap<Track, Part[]>} */
  #parts = new WeakMap();
  /** @type {WeakMap<import("#format").Shape, import("#geometry").Form>} */
  #forms = new WeakMap();
  /** For each form, its batches by how they are drawn. @type {WeakMap<Part["build"], Map<string, Batch>>} */
  #batches = new WeakMap();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Stage} stage
   */
  constructor(gl, stage) {
    this.#gl = gl;
    this.stage = stage;
  }

  /** @type {(snapshot: Snapshot, options: import("#renderer").Options) => void} */
  update(snapshot, options) {
    if (snapshot.tracks !== this.#tracks) this.#regroup(snapshot.tracks);
    const paint = painter(snapshot, options);
    for (const batch of this.all) batch.update(snapshot, this.stage.focus.center, paint);
  }

  dispose() {
    this.#regroup([]);
  }

  /** @param {Track[]} tracks */
  #regroup(tracks) {
    this.#tracks = tracks;
    for (const batch of this.all) batch.instances = [];
    tracks.forEach((track, index) => {
      for (const part of this.#partsOf(track)) this.#batchOf(part).instances.push({ track: index, part });
    });
    for (const batch of this.all.filter(({ instances }) => !instances.length)) {
      this.#batches.get(batch.build)?.delete(batch.role);
      batch.dispose();
    }
    this.all = this.all.filter(({ instances }) => instances.length);
  }

  /** @param {Track} track */
  #partsOf(track) {
    return remember(this.#parts, track, () => {
      const { dimension, heights, focus: { center, radius } } = this.stage;
      return chooseLooks(track, this.stage).map((look, index) => {
        const { shape, pose } = track.colliders[index];
        const { build, size, stretch } = remember(this.#forms, shape, () => {
          const away = Math.hypot(...subtract(transform(track.start, pose), center));
          const isCrowd = heights.length > CROWD;
          return formOf(shape, dimension, { far: away + FAR * radius, fine: FINE * radius, isCrowd });
        });
        return { build, look, constants: [...pose, ...size, stretch, look.finish] };
      });
    });
  }

  /** @param {Part} part */
  #batchOf({ build, look: { role } }) {
    return remember(remember(this.#batches, build, () => new Map()), role, () => {
      const batch = new Batch(this.#gl, build, role);
      this.all.push(batch);
      return batch;
    });
  }
}

/**
 * @template K, V
 * @param {{ get(key: K): V | undefined, set(key: K, value: V): unknown }} map
 * @param {K} key
 * @param {() => V} make
 */
function remember(map, key, make) {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}

/** @type {(snapshot: Snapshot, options: import("#renderer").Options) => Painter} */
function painter({ states, notes }, { layers, selected }) {
  const islands = new Uint32Array(states.length);
  if (layers.includes("islands") && notes.islands !== null) {
    const numbers = new DataView(notes.bytes.buffer, notes.bytes.byteOffset + notes.islands);
    for (let track = 0, at = 0; track < states.length; track++) {
      if (states[track] !== ABSENT) islands[track] = numbers.getUint32(4 * at++, true);
    }
  }
  const showsSleep = layers.includes("sleep");
  return (track, look) => {
    const { awake, asleep } = islands[track] ? ISLANDS[islands[track] % ISLANDS.length] : look;
    if (track === selected) return mix(awake, SELECTED, look.role === "body" && awake !== asleep ? 0.8 : 0.15);
    return showsSleep && states[track] === ASLEEP ? asleep : awake;
  };
}

export class Batch {
  /** @type {{ track: number, part: Part }[]} */
  instances = [];
  #gl;
  #vertexArray;
  #vertexCount;
  #vertexBuffer;
  #instanceBuffer;
  #floats = new Float32Array();
  #presentCount = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Part["build"]} build
   * @param {import("#looks").Role} role
   */
  constructor(gl, build, role) {
    const vertices = build();
    this.build = build;
    this.role = role;
    this.#gl = gl;
    this.#vertexCount = vertices.length / sizeOf(VERTEX_LAYOUT);
    this.#vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.#vertexArray);
    this.#vertexBuffer = this.#addBuffer(vertices, VERTEX_LAYOUT, 0, false);
    this.#instanceBuffer = this.#addBuffer(this.#floats, INSTANCE_LAYOUT, VERTEX_LAYOUT.length, true);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {import("#math").Vec3} origin Subtracted in double precision, so that a far world does not shake.
   * @param {Painter} paint
   */
  update({ poses, states }, origin, paint) {
    const length = this.instances.length * sizeOf(INSTANCE_LAYOUT);
    const floats = this.#floats.length === length ? this.#floats : (this.#floats = new Float32Array(length));
    let at = 0;
    for (const { track, part } of this.instances) {
      if (states[track] === ABSENT) continue;
      for (let channel = 0; channel < POSE_SIZE; channel++) {
        floats[at++] = poses[track * POSE_SIZE + channel] - (channel < 3 ? origin[channel] : 0);
      }
      for (const value of paint(track, part.look)) floats[at++] = value;
      for (const value of part.constants) floats[at++] = value;
      floats[at++] = track;
    }
    this.#presentCount = at / sizeOf(INSTANCE_LAYOUT);
    this.#gl.bindBuffer(this.#gl.ARRAY_BUFFER, this.#instanceBuffer);
    this.#gl.bufferData(this.#gl.ARRAY_BUFFER, floats, this.#gl.DYNAMIC_DRAW);
  }

  draw() {
    this.#gl.bindVertexArray(this.#vertexArray);
    this.#gl.drawArraysInstanced(this.#gl.TRIANGLES, 0, this.#vertexCount, this.#presentCount);
  }

  dispose() {
    this.#gl.deleteVertexArray(this.#vertexArray);
    for (const buffer of [this.#vertexBuffer, this.#instanceBuffer]) this.#gl.deleteBuffer(buffer);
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
