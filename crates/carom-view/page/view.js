// The picture: a renderer and a camera that is kept on the action. Here all points are in the world's coordinates.

import { Camera } from "#camera";
import { element, onKey, toggle } from "#dom";
import { Framing, hasAction } from "#focus";
import { add, subtract } from "#math";
import { poseOf } from "#motion";
import { Renderer } from "#renderer";

/**
 * @typedef {import("#math").Vec3} Vec3
 * @typedef {import("#format").Snapshot} Snapshot
 * @typedef {import("#gestures").Place} Place
 */

/** The moments of a replay that are framed, as fractions of it. */
const MOMENTS = [0, 0.25, 0.5, 0.75, 1];

/** How often the camera looks for where a live world's action has gone, in seconds. */
const FRAMING_INTERVAL = 0.25;

export class View {
  canvas = element("picture", HTMLCanvasElement);
  camera = new Camera();
  /** The one that was last drawn. @type {Snapshot | undefined} */
  snapshot;
  #renderer = new Renderer(this.canvas);
  #xRay;
  /** @type {import("#renderer").Stage} */
  #stage = { dimension: 3, focus: new Framing().focus, heights: new Float64Array() };
  #framing = new Framing();
  #isLive;
  #isFraming = false;
  #sinceFraming = 0;
  /** Whether anything could move when the stage was set. */
  #hadAction = false;

  /**
   * @param {boolean} isLive
   * @param {() => void} redraw
   */
  constructor(isLive, redraw) {
    this.#isLive = isLive;
    this.redraw = redraw;
    this.#xRay = toggle("x-ray", redraw);
    element("fit", HTMLButtonElement).onclick = () => this.#fit();
    onKey({ f: () => this.#fit(), x: () => element("x-ray", HTMLButtonElement).click() });
    addEventListener("resize", redraw);
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.canvas.addEventListener("webglcontextrestored", () => {
      this.#renderer = new Renderer(this.canvas);
      redraw();
    });
  }

  get eye() {
    return add(this.camera.eye, this.#origin);
  }

  get #origin() {
    return this.#stage.focus.center;
  }

  /**
   * @param {import("#format").Frames} frames
   * @param {boolean} isRestart The camera then stays where the user has put it.
   */
  open(frames, isRestart) {
    const [{ dimension }, framing, oldOrigin] = [frames.opening, new Framing(), this.#origin];
    for (const fraction of this.#isLive ? [1] : MOMENTS) framing.include(frames.at(fraction * frames.last));
    const { tracks } = frames.at(frames.last);
    const heights = new Float64Array(tracks.filter(({ role }) => role !== "fixed").map(({ height }) => height)).sort();
    this.#stage = { dimension, focus: framing.focus, heights };
    [this.#framing, this.#hadAction, this.snapshot] = [framing, hasAction(tracks), undefined];

    if (isRestart && !this.#isFraming) {
      this.camera.target = add(this.camera.target, subtract(oldOrigin, this.#origin));
    } else {
      this.camera.isFlat = dimension === 2;
      this.#putCameraBack();
    }
  }

  /** Until the user takes over, the camera goes after a live world's action. */
  stopFraming() {
    this.#isFraming = false;
  }

  /** @type {(frames: import("#format").Frames, seconds: number) => void} */
  advance(frames, seconds) {
    if (!this.#isLive || !this.snapshot) return;
    this.#sinceFraming += seconds;
    if (this.#sinceFraming > FRAMING_INTERVAL) {
      this.#sinceFraming = 0;
      if (!this.#hadAction && hasAction(frames.at(frames.last).tracks)) this.open(frames, true);
      if (this.#isFraming && this.#hadAction && this.snapshot) this.#framing.follow(this.snapshot);
    }
    const { center, halfSize } = this.#framing.focus;
    if (this.#isFraming && this.camera.glide(subtract(center, this.#origin), halfSize, seconds)) this.redraw();
  }

  /** @type {(snapshot: Snapshot, track: number) => void} */
  centerOn(snapshot, track) {
    this.camera.target = subtract(poseOf(snapshot, track), this.#origin);
    this.stopFraming();
  }

  /** @type {(snapshot: Snapshot, options: import("#renderer").Options) => void} */
  draw(snapshot, options) {
    this.snapshot = snapshot;
    this.#renderer.draw(this.#stage, snapshot, this.camera, { ...options, xRay: this.#xRay.isOn });
  }

  /** The body that is seen at a place, and the point of it. @param {Place} place */
  pick(place) {
    const hit = this.#renderer.pick(place);
    if (!hit || !this.snapshot) return undefined;
    const [track, pose] = [this.snapshot.tracks[hit.track], poseOf(this.snapshot, hit.track)];
    return { track, pose, point: add(hit.point, this.#origin) };
  }

  /** What is seen at a place, as far away as `like` or else the target. @type {(place: Place, like?: Vec3) => Vec3} */
  pointAt(place, like) {
    return add(this.camera.pointAt(place, like ? subtract(like, this.#origin) : this.camera.target), this.#origin);
  }

  /** Nothing if the point is out of the picture. @param {Vec3} point */
  pixelOf(point) {
    const [{ clientWidth, clientHeight }, place] = [this.canvas, this.camera.placeOf(subtract(point, this.#origin))];
    if (!place || Math.abs(place[0]) > this.camera.aspect / 2 || Math.abs(place[1]) > 0.5) return undefined;
    return [clientWidth / 2 + place[0] * clientHeight, (0.5 + place[1]) * clientHeight];
  }

  #fit() {
    if (this.#isLive && this.snapshot) (this.#framing = new Framing()).include(this.snapshot);
    element("follow", HTMLButtonElement).setAttribute("aria-pressed", "false");
    this.#putCameraBack();
  }

  #putCameraBack() {
    const { center, halfSize } = this.#framing.focus;
    this.camera.frame(subtract(center, this.#origin), halfSize);
    this.#isFraming = this.#isLive;
    this.redraw();
  }
}
