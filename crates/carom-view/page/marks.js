// Draws points, lines, arrows and boxes, each a few pixels wide however far away.

import { Program } from "#gl";
import { clamp, subtract } from "#math";

/** @typedef {import("#format").Notes} Notes */

/** The bytes of a mark: two points, and a color. */
const STRIDE = 28;

/** For each stroke: its number in `shaders/mark.vert`, its vertices, and half its width in CSS pixels. */
const STROKES = { box: [0, 72, 0.55], line: [1, 6, 0.9], arrow: [2, 9, 0.9], point: [3, 6, 3.2] };

/** How strongly the marks of a layer show from far behind a surface. Those of a whole pile would be a blizzard. */
const FAINTEST = { usual: 0.4, crowded: 0.06, xRay: 0.7 };
const CROWDED = ["contacts", "normals", "forces", "centers", "bounds", "nodes"];

/** A crowd's marks get finer while a typical body reaches over fewer pixels than this. */
const ROOMY = 14;

export class Marks {
  #gl;
  #program;
  #vertexArray;
  #buffer;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#program = new Program(gl, ["mark.vert"], ["mark.frag"]);
    this.#vertexArray = gl.createVertexArray();
    this.#buffer = gl.createBuffer();
  }

  /**
   * @param {Pick<Notes, "runs" | "bytes">} notes
   * @param {import("#gl").Uniforms & { halfHeight: number }} scene
   * @param {{ focus: import("#focus").Focus, isFlat: boolean, xRay?: boolean, cssHeight: number }} setting
   */
  draw({ runs, bytes }, scene, { focus: { center, bodySize }, isFlat, xRay, cssHeight }) {
    const gl = this.#gl;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const fineness = clamp((bodySize * cssHeight) / (2 * scene.halfHeight * ROOMY), 0.45, 1);
    gl.bindVertexArray(this.#vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    for (const run of runs) {
      const [stroke, vertexCount, halfWidth] = STROKES[run.stroke];
      gl.bufferData(gl.ARRAY_BUFFER, bytes.subarray(run.offset, run.offset + run.count * STRIDE), gl.STREAM_DRAW);
      [gl.FLOAT, gl.FLOAT, gl.UNSIGNED_BYTE].forEach((type, location) => {
        gl.enableVertexAttribArray(location);
        gl.vertexAttribPointer(location, 3, type, type !== gl.FLOAT, STRIDE, 12 * location);
        gl.vertexAttribDivisor(location, 1);
      });
      const isCrowded = CROWDED.includes(run.layer);
      const cssPixels = halfWidth * (isCrowded || run.layer === "joints" ? fineness : 1);
      this.#program.use({
        ...scene,
        stroke,
        screen: [width / 2, height / 2, (cssPixels * height) / cssHeight],
        offset: subtract(run.origin, center),
        faintest: isFlat ? 1 : FAINTEST[xRay ? "xRay" : isCrowded ? "crowded" : "usual"],
        fadeDepth: 5 * bodySize,
      });
      // The first four edges of a box are all that a flat one has.
      gl.drawArraysInstanced(gl.TRIANGLES, 0, isFlat ? Math.min(vertexCount, 24) : vertexCount, run.count);
    }
  }
}

/** A white line with a dot at each end. @type {(ends: import("#math").Vec3[]) => Pick<Notes, "runs" | "bytes">} */
export function leashOf([origin, end]) {
  const [zero, way] = [[0, 0, 0], subtract(end, origin)];
  const bytes = new Uint8Array(new Float32Array([...zero, ...way, 0, ...way, ...way, 0]).buffer);
  for (const mark of [1, 2]) bytes.fill(255, mark * STRIDE - 4, mark * STRIDE);
  const run = { layer: "", origin, offset: 0 };
  return { runs: [{ ...run, stroke: "line", count: 1 }, { ...run, stroke: "point", count: 2 }], bytes };
}
