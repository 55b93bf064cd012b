// The little of WebGL that the renderer needs: programs, and textures to draw into.

import { element } from "#dom";

/** @typedef {Record<string, number | number[] | Target>} Uniforms */

export class Program {
  #gl;
  #program;

  /**
   * Each list names files of `shaders/`, which the page holds in script elements.
   * @param {WebGL2RenderingContext} gl
   * @param {string[]} vertexFiles
   * @param {string[]} fragmentFiles
   */
  constructor(gl, vertexFiles, fragmentFiles) {
    this.#gl = gl;
    this.#program = gl.createProgram();
    this.#attach(gl.VERTEX_SHADER, vertexFiles);
    this.#attach(gl.FRAGMENT_SHADER, fragmentFiles);
    gl.linkProgram(this.#program);
    if (!gl.getProgramParameter(this.#program, gl.LINK_STATUS)) {
      throw new Error(`the shaders do not link: ${gl.getProgramInfoLog(this.#program)}`);
    }
  }

  /** @param {Uniforms} uniforms */
  use(uniforms) {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    let unit = 0;
    for (const [name, value] of Object.entries(uniforms)) {
      const location = gl.getUniformLocation(this.#program, name);
      if (value instanceof Target) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, value.texture);
        gl.uniform1i(location, unit++);
      } else if (typeof value === "number") gl.uniform1f(location, value);
      else if (value.length === 3) gl.uniform3fv(location, value);
      else gl.uniformMatrix4fv(location, false, value);
    }
  }

  /** @type {(type: number, files: string[]) => void} */
  #attach(type, files) {
    const gl = this.#gl;
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    const sources = files.map((file) => element(file, HTMLScriptElement).text);
    gl.shaderSource(shader, ["#version 300 es", "precision highp float;", ...sources].join("\n"));
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) {
      throw new Error(`${files.join(" and ")} does not compile: ${gl.getShaderInfoLog(shader)}`);
    }
    gl.attachShader(this.#program, shader);
  }
}

/** A texture that one pass draws into and a later one reads. */
export class Target {
  #gl;
  #kind;
  #framebuffer;
  #size = [0, 0];
  /** @type {WebGLTexture | null} */
  texture = null;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {"gray" | "depth" | "shadow"} kind A shadow is a depth that is read by comparing.
   */
  constructor(gl, kind) {
    this.#gl = gl;
    this.#kind = kind;
    this.#framebuffer = gl.createFramebuffer();
  }

  /** Clears it, and sends drawing here. @type {(width: number, height: number) => void} */
  begin(width, height) {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    if (width !== this.#size[0] || height !== this.#size[1]) this.#allocate(width, height);
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  /** @type {(width: number, height: number) => void} */
  #allocate(width, height) {
    const gl = this.#gl;
    const [format, attachment] =
      this.#kind === "gray" ? [gl.R8, gl.COLOR_ATTACHMENT0] : [gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT];
    const filter = this.#kind === "depth" ? gl.NEAREST : gl.LINEAR;

    gl.deleteTexture(this.texture);
    this.texture = gl.createTexture();
    this.#size = [width, height];
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, name, filter);
    for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
    if (this.#kind === "shadow") gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, this.texture, 0);
  }
}

/** One pixel of four whole numbers, to draw into and read back. */
export class Probe {
  #gl;
  #framebuffer;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    const parts = [[gl.RGBA32UI, gl.COLOR_ATTACHMENT0], [gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT]];
    for (const [format, attachment] of parts) {
      const buffer = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorage(gl.RENDERBUFFER, format, 1, 1);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
    }
  }

  /** What `draw` puts at a pixel of the picture. @type {(x: number, y: number, draw: () => void) => Uint32Array} */
  read(x, y, draw) {
    const [gl, pixel] = [this.#gl, new Uint32Array(4)];
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.viewport(-x, -y, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clearBufferuiv(gl.COLOR, 0, pixel);
    gl.clearBufferfv(gl.DEPTH, 0, [1]);
    draw();
    gl.readPixels(0, 0, 1, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, pixel);
    return pixel;
  }
}
