// Unpacks the recording that the page holds. `src/format.rs` writes it, and documents the fields.

/**
 * @typedef {import("#math").Vec3} Vec3
 *
 * @typedef {{ kind: "ball", radius: number }
 *   | { kind: "cuboid", halfExtents: Vec3 }
 *   | { kind: "capsule", halfHeight: number, radius: number }
 *   | { kind: "hull", vertices: Vec3[], faces: number[][] }
 *   | { kind: "mesh" | "curved", vertices: Vec3[], triangles: number[][] }
 *   | { kind: "wire", vertices: Vec3[], edges: number[][] }
 *   | { kind: "halfSpace", normal: Vec3 }} Shape
 *
 * @typedef {{ shape: number, pose: number[] }} Collider
 *
 * @typedef {object} Track
 * @property {boolean} fixed
 * @property {Collider[]} colliders
 * @property {number} firstFrame
 * @property {number} lastFrame
 * @property {number[]} start
 * @property {number} positionUnit
 * @property {number} rotationUnit
 *
 * @typedef {object} Contents
 * @property {string} title
 * @property {string} caption
 * @property {2 | 3} dimension
 * @property {number[]} times
 * @property {Shape[]} shapes
 * @property {Track[]} tracks
 */

/**
 * @param {string} base64
 * @returns {Promise<{ contents: Contents, motion: Uint8Array }>}
 */
export async function unpack(base64) {
  const binary = atob(base64);
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index);

  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = bytes.indexOf(0);
  return { contents: JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), motion: bytes.subarray(end + 1) };
}
