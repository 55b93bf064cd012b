// Selecting a body, and in a live world dragging it and throwing balls: by pointer, and by keyboard.

import { element, notify, onKey } from "#dom";
import { add, inverseTransform, mix, scale, subtract, transform } from "#math";
import { poseOf, trackOf } from "#motion";

/**
 * @typedef {import("#math").Vec3} Vec3
 * @typedef {import("#gestures").Place} Place
 */

/** How far a key moves the hand, in picture heights. @type {Record<string, Place>} */
const NUDGES = { i: [0, -0.03], j: [-0.03, 0], k: [0, 0.03], l: [0.03, 0] };

/** A thrown ball's radius, by half the height of the picture. */
const BALL_SIZE = 0.055;

export class Hand {
  #view;
  #inspector;
  #live;
  #canTouch;
  /** `point` is in the body's frame. @type {{ body: string, point: Vec3, target: Vec3 } | undefined} */
  #hold;
  /** The step at which the program was last told of it. */
  #toldAt = NaN;
  /** What the pointer went down on. @type {ReturnType<import("#view").View["pick"]>} */
  #pressed;
  /** Where the pointer is, if it is over the picture. @type {Place | undefined} */
  #hover;

  /**
   * @param {import("#view").View} view
   * @param {import("#inspector").Inspector} inspector
   * @param {import("#live").Live | undefined} live
   * @param {() => boolean} canTouch Whether the picture shows a live world's present.
   */
  constructor(view, inspector, live, canTouch) {
    this.#view = view;
    this.#inspector = inspector;
    this.#live = live;
    this.#canTouch = canTouch;
    element("throw", HTMLButtonElement).onclick = () => this.#throwAt(view.camera.middle);
    onKey({
      ...Object.fromEntries(Object.entries(NUDGES).map(([key, way]) => [key, () => this.#nudge(way)])),
      Enter: () => inspector.select(view.pick(view.camera.middle)?.track.id),
      t: () => this.#throwAt(this.#hover ?? view.camera.middle),
    });
    addEventListener("keyup", ({ key }) => Object.hasOwn(NUDGES, key.toLowerCase()) && this.letGo());
    addEventListener("blur", () => this.letGo());
  }

  /** @param {Place | undefined} place */
  hover(place) {
    this.#hover = place;
  }

  /** Gives whether a drag from here moves a body, and not the camera. @param {Place} place */
  press(place) {
    this.#pressed = this.#view.pick(place);
    this.#view.stopFraming();
    return this.#pressed !== undefined && this.#canMove(this.#pressed.track);
  }

  click() {
    this.#inspector.select(this.#pressed?.track.id);
  }

  /** @param {Place} place */
  drag(place) {
    if (!this.#pressed) return;
    const { track, pose, point } = this.#pressed;
    const target = this.#view.pointAt(place, point);
    this.#pull({ body: track.id, point: inverseTransform(pose, point), target });
  }

  letGo() {
    if (this.#hold) this.#live?.send({ do: "release" });
    this.#hold = undefined;
    this.#view.redraw();
  }

  /**
   * Keeps hold, though the program may have rolled back or gone on from a pause, and gives the line to draw.
   * @param {import("#format").Snapshot} snapshot
   */
  keepHold(snapshot) {
    const track = trackOf(snapshot, this.#hold?.body);
    if (!this.#hold || track < 0) return undefined;
    if (snapshot.status.step !== this.#toldAt) this.#live?.send({ do: "pull", ...this.#hold });
    this.#toldAt = snapshot.status.step;
    return [transform(poseOf(snapshot, track), this.#hold.point), this.#hold.target];
  }

  /** Any shape of a scene may be its floor, so one must be selected first. @param {import("#format").Track} track */
  #canMove({ id, role }) {
    return this.#canTouch() && (role === "dynamic" || (role === "posed" && id === this.#inspector.selected));
  }

  /** @param {{ body: string, point: Vec3, target: Vec3 }} hold */
  #pull(hold) {
    this.#hold = hold;
    this.#live?.send({ do: "pull", ...hold });
    this.#view.stopFraming();
    this.#inspector.following.isOn = false;
    this.#view.redraw();
  }

  /** @param {Place} way */
  #nudge(way) {
    const [view, { snapshot }] = [this.#view, this.#view];
    const track = snapshot ? trackOf(snapshot, this.#inspector.selected) : -1;
    if (!snapshot || track < 0 || !this.#canMove(snapshot.tracks[track])) return;
    const from = this.#hold?.target ?? poseOf(snapshot, track).slice(0, 3);
    const target = add(from, subtract(view.pointAt(way, from), view.pointAt([0, 0], from)));
    this.#pull({ body: snapshot.tracks[track].id, point: [0, 0, 0], target });
  }

  /** From below the eye, or in 2D from the nearer upper corner. @param {Place} place */
  #throwAt(place) {
    const [view, { camera }] = [this.#view, this.#view];
    if (!this.#live?.history?.opening.hasDynamics) return;
    if (!this.#canTouch()) return notify("The picture is in the past. Press End to throw a ball.");
    const [to, radius] = [view.pick(place)?.point ?? view.pointAt(place), BALL_SIZE * camera.halfHeight];
    const side = 0.45 * camera.aspect;
    const from = camera.isFlat
      ? view.pointAt([place[0] > camera.middle[0] ? side - camera.covered : -side, -0.45])
      : add(mix(view.eye, to, 0.25), scale(camera.axes.up, -3 * radius));
    this.#live.send({ do: "throw", from, to, radius });
    view.stopFraming();
  }
}
