// Moves the camera by mouse, touch and keyboard.

/** @type {Record<string, (camera: import("#camera").Camera) => void>} */
const KEYS = {
  a: (camera) => camera.drag(0.04, 0),
  d: (camera) => camera.drag(-0.04, 0),
  w: (camera) => camera.drag(0, 0.04),
  s: (camera) => camera.drag(0, -0.04),
  "+": (camera) => camera.zoom(1.2, 0, 0),
  "=": (camera) => camera.zoom(1.2, 0, 0),
  "-": (camera) => camera.zoom(1 / 1.2, 0, 0),
  f: (camera) => camera.reset(),
};

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("#camera").Camera} camera
 * @param {() => void} onMove
 */
export function steerCamera(canvas, camera, onMove) {
  /** Where each pointer that is down was last seen. @type {Map<number, number[]>} */
  const pointers = new Map();

  /** From the center, in picture heights. @param {MouseEvent} event */
  const placeOf = ({ clientX, clientY }) => {
    const { clientWidth: width, clientHeight: height } = canvas;
    return [(clientX - width / 2) / height, (clientY - height / 2) / height];
  };

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.oncontextmenu = (event) => event.preventDefault();

  canvas.onpointermove = (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = placeOf(event);
    const [x, y] = [to[0] - from[0], to[1] - from[1]];
    const otherFinger = [...pointers.values()].find((place) => place !== from);
    if (otherFinger) {
      const [before, after] = [from, to].map((at) => Math.hypot(at[0] - otherFinger[0], at[1] - otherFinger[1]));
      camera.pan(x / 2, y / 2);
      if (before > 0) camera.zoom(after / before, 0, 0);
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
    const [x, y] = placeOf(event);
    camera.zoom(Math.exp(-0.0015 * pixels), x, y);
    onMove();
  }, { passive: false });

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(KEYS, event.key)) return;
    KEYS[event.key](camera);
    onMove();
  });
}
