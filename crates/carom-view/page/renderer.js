// Draws a snapshot. In 3D that takes four passes: the sun's shadow, depth, ambient occlusion, and color. Glass and
// marks go over it.

import { Batches } from "#batch";
import { Probe, Program, Target } from "#gl";
import { Marks, leashOf } from "#marks";
import { normalize, orthographic, viewMatrix } from "#math";

/**
 * @typedef {import("#camera").Camera} Camera
 * @typedef {import("#batch").Batch} Batch
 * @typedef {import("#gl").Uniforms} Uniforms
 *
 * @typedef {object} Stage What the looks of a world's bodies go by.
 * @property {2 | 3} dimension
 * @property {import("#focus").Focus} focus Its center is the origin of all that is drawn.
 * @property {Float64Array} heights Of the bodies that can move, in order.
 *
 * @typedef {object} Options
 * @property {string[]} layers The overlays that are switched on.
 * @property {number} selected A track, or -1.
 * @property {import("#math").Vec3[]} [leash] From a point that is held to where it is pulled.
 * @property {boolean} [xRay] Whether the level is glass too.
 */

const TO_SUN = normalize([-0.5, 0.85, 0.5]);
const SHADOW_SIZE = 2048;

/** More pixels than this for each CSS pixel cost time and show nothing. */
const MAX_PIXEL_RATIO = 2;

export class Renderer {
  #canvas;
  #gl;
  #programs;
  #targets;
  #probe;
  #marks;
  /** @type {Batches | undefined} */
  #batches;
  /** What can be picked, as it was last drawn. @type {{ solid: Batch[], scene: Uniforms } | undefined} */
  #drawn;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2");
    if (!gl) throw new Error("this browser has no WebGL 2, or it is switched off");
    this.#canvas = canvas;
    this.#gl = gl;
    this.#programs = {
      depth: new Program(gl, ["body.vert"], ["depth.frag"]),
      occlusion: new Program(gl, ["screen.vert"], ["occlusion.frag"]),
      flat: new Program(gl, ["body.vert"], ["paint.glsl", "flat.frag"]),
      lit: new Program(gl, ["body.vert"], ["paint.glsl", "lit.frag"]),
      glass: new Program(gl, ["body.vert"], ["paint.glsl", "glass.frag"]),
      pick: new Program(gl, ["body.vert"], ["pick.frag"]),
    };
    this.#targets = {
      shadow: new Target(gl, "shadow"),
      depth: new Target(gl, "depth"),
      occlusion: new Target(gl, "gray"),
    };
    // The marks' shader needs a texture even in 2D, where it reads none.
    this.#targets.depth.begin(1, 1);
    this.#probe = new Probe(gl);
    this.#marks = new Marks(gl);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.polygonOffset(-1, -2);
  }

  /** @type {(stage: Stage, snapshot: import("#format").Snapshot, camera: Camera, options: Options) => void} */
  draw(stage, snapshot, camera, options) {
    const [gl, { width, height }, isFlat] = [this.#gl, this.#resize(), stage.dimension === 2];
    camera.aspect = width / height;
    const batches = this.#batchesOf(stage);
    batches.update(snapshot, options);

    const glassRoles = ["wall", "sensor", options.xRay && !isFlat && "level"];
    const glass = batches.all.filter(({ role }) => glassRoles.includes(role));
    const solid = batches.all.filter(({ role }) => !glassRoles.includes(role));
    const [{ view, projection, target, halfHeight }, { focus, focus: { radius } }] = [camera, stage];
    const scene = { view, projection, target, halfHeight, sceneRadius: radius };
    this.#drawn = { solid, scene };
    gl[isFlat ? "disable" : "enable"](gl.DEPTH_TEST);
    const light = isFlat ? {} : { ...this.#castShadows(solid, camera, radius), ...this.#findOcclusion(solid, scene) };

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    this.#drawBatches(solid, this.#programs[isFlat ? "flat" : "lit"], { ...scene, ...light });

    gl.enable(gl.BLEND);
    gl.depthMask(false);
    this.#drawBatches(glass, this.#programs.glass, scene);
    gl.disable(gl.DEPTH_TEST);
    const runs = snapshot.notes.runs.filter(({ layer }) => options.layers.includes(layer));
    const setting = { focus, isFlat, xRay: options.xRay, cssHeight: this.#canvas.clientHeight || 1 };
    for (const notes of [{ ...snapshot.notes, runs }, ...(options.leash ? [leashOf(options.leash)] : [])]) {
      this.#marks.draw(notes, { ...scene, depths: this.#targets.depth }, setting);
    }
    if (!isFlat) gl.enable(gl.DEPTH_TEST);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
  }

  /** The track that is seen at a place, and the point of it. @param {import("#gestures").Place} place */
  pick([x, y]) {
    if (!this.#drawn) return undefined;
    const [{ solid, scene }, { width, height }] = [this.#drawn, this.#canvas];
    const pixel = this.#probe.read(Math.floor(width / 2 + x * height), Math.floor((0.5 - y) * height), () => {
      this.#drawBatches(solid, this.#programs.pick, scene);
    });
    return pixel[3] ? { track: pixel[3] - 1, point: [...new Float32Array(pixel.buffer, 0, 3)] } : undefined;
  }

  /** @param {Stage} stage */
  #batchesOf(stage) {
    if (this.#batches?.stage === stage) return this.#batches;
    this.#batches?.dispose();
    return (this.#batches = new Batches(this.#gl, stage));
  }

  #resize() {
    const canvas = this.#canvas;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.ceil(size * ratio) || 1);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    return canvas;
  }

  /**
   * The shadow map follows the camera, so shadows sharpen as it nears.
   * @type {(batches: Batch[], camera: Camera, sceneRadius: number) => Uniforms}
   */
  #castShadows(batches, camera, sceneRadius) {
    const reach = 1.7 * camera.halfHeight * Math.max(camera.aspect, 1.3);
    const view = viewMatrix(camera.target, TO_SUN);
    const projection = orthographic(reach, reach, 3 * Math.max(reach, sceneRadius));
    this.#targets.shadow.begin(SHADOW_SIZE, SHADOW_SIZE);
    this.#drawBatches(batches, this.#programs.depth, { view, projection });
    return { shadows: this.#targets.shadow, sunView: view, sunProjection: projection, toSun: TO_SUN };
  }

  /** @type {(batches: Batch[], scene: Uniforms) => Uniforms} */
  #findOcclusion(batches, scene) {
    const [gl, { depth, occlusion }, { width, height }] = [this.#gl, this.#targets, this.#canvas];
    depth.begin(width, height);
    this.#drawBatches(batches, this.#programs.depth, scene);
    occlusion.begin(width, height);
    this.#programs.occlusion.use({ ...scene, depths: depth });
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    return { occlusion };
  }

  /** @type {(batches: Batch[], program: Program, uniforms: Uniforms) => void} */
  #drawBatches(batches, program, uniforms) {
    const gl = this.#gl;
    program.use(uniforms);
    for (const batch of batches) {
      // A level's lowest faces often lie exactly in the ground, and must not flicker against it.
      if (batch.role === "level") gl.enable(gl.POLYGON_OFFSET_FILL);
      batch.draw();
      gl.disable(gl.POLYGON_OFFSET_FILL);
    }
  }
}
