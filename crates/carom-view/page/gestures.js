// Moves the camera by mouse, touch and keyboard, and passes clicks and drags on a body to the hand.

import { onKey } from "#dom";

/** @typedef {number[]} Place In picture heights, to the right of the center and below it. */

/** A pointer that moves less than this between down and up has clicked, in picture heights. */
const CLICK_SLACK = 0.006;

/** @type {Record<string, (camera: import("#camera").Camera) => void>} */
const KEYS = {
  a: (camera) => camera.drag(0.04, 0),
  d: (camera) => camera.drag(-0.04, 0),
  w: (camera) => camera.drag(0, 0.04),
  s: (camera) => camera.drag(0, -0.04),
  "+": (camera) => camera.zoom(1.2),
  "=": (camera) => camera.zoom(1.2),
  "-": (camera) => camera.zoom(1 / 1.2),
};

/**
 * @param {import("#view").View} view
 * @param {import("#hand").Hand} hand
 */
export function steerCamera(view, hand) {
  const { canvas, camera } = view;
  const onMove = () => {
    view.stopFraming();
    view.redraw();
  };
  /** Where each pointer that is down was last seen. @type {Map<number, number[]>} */
  const pointers = new Map();
  /** Where the first went down, until it has moved. @type {Place | undefined} */
  let pressedAt;
  let isOnBody = false;

  /** @param {MouseEvent} event */
  const placeOf = ({ clientX, clientY }) => {
    const { clientWidth: width, clientHeight: height } = canvas;
    return [(clientX - width / 2) / height, (clientY - height / 2) / height];
  };

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    hand.letGo();
    pressedAt = pointers.size === 1 && event.button === 0 && !event.shiftKey ? placeOf(event) : undefined;
    isOnBody = pressedAt !== undefined && hand.press(pressedAt);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    if (pressedAt && event.type === "pointerup") hand.click();
    [pressedAt, isOnBody] = [undefined, false];
    hand.letGo();
  };
  canvas.onpointerleave = () => hand.hover(undefined);
  canvas.oncontextmenu = (event) => event.preventDefault();

  canvas.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), placeOf(event)];
    hand.hover(to);
    if (!from || (pressedAt && Math.hypot(to[0] - pressedAt[0], to[1] - pressedAt[1]) < CLICK_SLACK)) return;
    pressedAt = undefined;
    if (isOnBody) return hand.drag(to);

    const [x, y] = [to[0] - from[0], to[1] - from[1]];
    const otherFinger = [...pointers.values()].find((place) => place !== from);
    if (otherFinger) {
      const [before, after] = [from, to].map((at) => Math.hypot(at[0] - otherFinger[0], at[1] - otherFinger[1]));
      camera.pan(x / 2, y / 2);
      if (before > 0) camera.zoom(after / before);
    } else if (event.buttons === 1 && !event.shiftKey) {
      camera.drag(x, y);
    } else {
      camera.pan(x, y);
    }
    pointers.set(event.pointerId, to);
    onMove();
  };

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    camera.zoom(Math.exp(-0.0015 * pixels), placeOf(event));
    onMove();
  }, { passive: false });

  for (const [key, move] of Object.entries(KEYS)) {
    onKey({
      [key]() {
        move(camera);
        onMove();
      },
    });
  }
}
