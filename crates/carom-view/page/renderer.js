// Draws a snapshot. In 3D that takes four passes: the sun's shadow, depth, ambient occlusion, and color.

import { makeBatches } from "#batch";
import { Program, Target } from "#gl";
import { normalize, orthographic, viewMatrix } from "#math";

/**
 * @typedef {import("#camera").Camera} Camera
 * @typedef {import("#batch").Batch} Batch
 * @typedef {import("#gl").Uniforms} Uniforms
 */

const TO_SUN = normalize([-0.5, 0.85, 0.5]);
const SHADOW_SIZE = 2048;

/** More pixels than this for each CSS pixel cost time and show nothing. */
const MAX_PIXEL_RATIO = 2;

export class Renderer {
  #canvas;
  #gl;
  #focus;
  #flat;
  #batches;
  #programs;
  #targets;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("#recording").Contents} contents
   * @param {import("#focus").Focus} focus
   */
  constructor(canvas, contents, focus) {
    const gl = canvas.getContext("webgl2");
    if (!gl) throw new Error("this browser has no WebGL 2, or it is switched off");
    this.#canvas = canvas;
    this.#gl = gl;
    this.#focus = focus;
    this.#flat = contents.dimension === 2;
    this.#batches = makeBatches(gl, contents, focus);
    this.#programs = {
      depth: new Program(gl, ["body.vert"], ["depth.frag"]),
      occlusion: new Program(gl, ["screen.vert"], ["occlusion.frag"]),
      color: new Program(gl, ["body.vert"], ["paint.glsl", this.#flat ? "flat.frag" : "lit.frag"]),
      glass: new Program(gl, ["body.vert"], ["paint.glsl", "glass.frag"]),
    };
    this.#targets = {
      shadow: new Target(gl, "shadow"),
      depth: new Target(gl, "depth"),
      occlusion: new Target(gl, "gray"),
    };
    if (!this.#flat) gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.polygonOffset(-1, -2);
  }

  /**
   * @param {import("#motion").Snapshot} snapshot
   * @param {Camera} camera
   * @param {boolean} xRay Whether the level is glass too.
   */
  draw(snapshot, camera, xRay) {
    const [gl, { width, height }] = [this.#gl, this.#resize()];
    camera.aspect = width / height;
    for (const batch of this.#batches) batch.update(snapshot, this.#focus.center);

    const glass = this.#batches.filter(({ role }) => role === "wall" || (xRay && role === "level"));
    const solid = this.#batches.filter((batch) => !glass.includes(batch));
    const { view, projection, target, halfHeight } = camera;
    const scene = { view, projection, target, halfHeight, sceneRadius: this.#focus.radius };
    const light = this.#flat ? {} : { ...this.#castShadows(solid, camera), ...this.#findOcclusion(solid, scene) };

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    this.#drawBatches(solid, this.#programs.color, { ...scene, ...light });

    gl.enable(gl.BLEND);
    gl.depthMask(false);
    this.#drawBatches(glass, this.#programs.glass, scene);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
  }

  #resize() {
    const canvas = this.#canvas;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.ceil(size * ratio) || 1);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    return canvas;
  }

  /** The shadow map follows the camera, so shadows sharpen as it nears. @type {(a: Batch[], b: Camera) => Uniforms} */
  #castShadows(batches, camera) {
    const reach = 1.7 * camera.halfHeight * Math.max(camera.aspect, 1.3);
    const view = viewMatrix(camera.target, TO_SUN);
    const projection = orthographic(reach, reach, 3 * Math.max(reach, this.#focus.radius));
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
