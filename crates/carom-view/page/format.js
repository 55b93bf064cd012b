// What a replay and a live viewer both send. `src/format.rs` writes it, and documents the fields.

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
 * @typedef {object} Track
 * @property {string} id
 * @property {string} [name]
 * @property {"fixed" | "kinematic" | "dynamic" | "posed"} role
 * @property {number} height
 * @property {{ shape: Shape, pose: number[], sensor?: boolean }[]} colliders
 * @property {number[]} start
 * @property {number} positionUnit
 * @property {number} rotationUnit
 *
 * @typedef {"box" | "line" | "arrow" | "point"} Stroke
 * @typedef {{ layer: string, stroke: Stroke, origin: Vec3, offset: number, count: number }} Run
 * @typedef {{ position: Vec3, text: string, color: number[] }} Label
 * @typedef {{ runs: Run[], labels: Label[], islands: number | null, broken: number, bytes: Uint8Array }} Notes
 *
 * @typedef {object} Opening What holds for as long as one world is shown.
 * @property {string} title
 * @property {string} caption
 * @property {2 | 3} dimension
 * @property {string[]} layers The overlays that there are.
 * @property {string[]} [scenes]
 * @property {boolean} [hasDynamics]
 *
 * @typedef {object} Status A replay knows only the first two.
 * @property {number} step
 * @property {number} time
 * @property {[string, number][]} [timings]
 * @property {[string, number][]} [counters]
 * @property {[string, import("#inspector").Details][]} [details]
 *
 * @typedef {object} Snapshot The world at one moment.
 * @property {Track[]} tracks The same array for as long as they are the same.
 * @property {Float64Array} poses For each track, a position and a quaternion.
 * @property {Uint8Array} states For each track, `ABSENT`, `AWAKE` or `ASLEEP`.
 * @property {Notes} notes
 * @property {Status} status
 *
 * @typedef {object} Frames What the player moves through: a replay, or the last seconds of a live world.
 * @property {Opening} opening
 * @property {number} first
 * @property {number} last
 * @property {(frame: number) => Status} statusOf
 * @property {(moment: number) => Snapshot} at A frame, or a blend of two. The next call may overwrite it.
 */

/** @type {Notes} */
export const NO_NOTES = { runs: [], labels: [], islands: null, broken: 0, bytes: new Uint8Array() };

/** @param {Uint8Array} packet */
export function readPacket(packet) {
  const end = packet.indexOf(0);
  const json = JSON.parse(new TextDecoder().decode(packet.subarray(0, end)));
  const motionStart = end + 1 + json.motionOffset;
  return { json, marks: packet.subarray(end + 1, motionStart), motion: packet.subarray(motionStart) };
}

/** Puts shapes in the place of their numbers. @type {(tracks: Track[], shapes: Map<unknown, Shape>) => void} */
export function linkShapes(tracks, shapes) {
  for (const collider of tracks.flatMap((track) => track.colliders)) {
    collider.shape = /** @type {Shape} */ (shapes.get(collider.shape));
  }
}

/** @param {Track} track */
export const nameOf = ({ name, id, role }) => name ?? `${role === "posed" ? "collider" : "body"} ${id}`;
