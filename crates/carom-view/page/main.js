// The replay page. A recording gives snapshots, the player picks one, and the renderer draws it through the camera.

import { Camera } from "#camera";
import { element, setText } from "#dom";
import { findFocus } from "#focus";
import { steerCamera } from "#gestures";
import { ASLEEP, AWAKE, Motion } from "#motion";
import { Player } from "#player";
import { unpack } from "#recording";
import { Renderer } from "#renderer";

/** The most time that passes between two pictures, in seconds. A tab that was hidden goes on where it was. */
const LONGEST_TICK = 0.25;

async function start() {
  const { contents, motion: bytes } = await unpack(element("recording", HTMLScriptElement).text);
  showHeading(contents);
  const canvas = element("picture", HTMLCanvasElement);
  const motion = new Motion(bytes, contents.tracks, contents.times.length);
  const focus = findFocus(contents, motion);
  const camera = new Camera(focus, contents.dimension);
  let renderer = new Renderer(canvas, contents, focus);

  // Nothing is drawn while nothing changes.
  let stale = true;
  const redraw = () => void (stale = true);
  const player = new Player(contents.times, redraw);
  const isXRay = connectViewControls(canvas, camera, redraw);
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => {
    renderer = new Renderer(canvas, contents, focus);
    redraw();
  });

  for (let before = await nextPicture(), now = before; ; before = now, now = await nextPicture()) {
    player.advance(Math.min((now - before) / 1000, LONGEST_TICK));
    if (!stale) continue;
    stale = false;
    const snapshot = motion.at(player.moment);
    renderer.draw(snapshot, camera, isXRay());
    showCounts(contents, snapshot);
  }
}

/** @returns {Promise<number>} */
const nextPicture = () => new Promise(requestAnimationFrame);

/** @type {(canvas: HTMLCanvasElement, camera: Camera, redraw: () => void) => () => boolean} */
function connectViewControls(canvas, camera, redraw) {
  const xRay = element("x-ray", HTMLButtonElement);
  const isXRay = () => xRay.getAttribute("aria-pressed") === "true";
  xRay.onclick = () => {
    xRay.setAttribute("aria-pressed", String(!isXRay()));
    redraw();
  };
  element("fit", HTMLButtonElement).onclick = () => {
    camera.reset();
    redraw();
  };
  steerCamera(canvas, camera, redraw);
  addEventListener("resize", redraw);
  return isXRay;
}

/** @param {import("#recording").Contents} contents */
function showHeading({ title, caption, dimension }) {
  document.title = title ? `${title} · carom` : "carom";
  document.body.dataset.dimension = String(dimension);
  setText("title", title);
  setText("caption", caption);
}

/** @type {(contents: import("#recording").Contents, snapshot: import("#motion").Snapshot) => void} */
function showCounts({ tracks }, { states }) {
  const movable = states.filter((_, track) => !tracks[track].fixed);
  setText("awake", movable.filter((state) => state === AWAKE).length);
  setText("asleep", movable.filter((state) => state === ASLEEP).length);
}

start().catch((error) => {
  setText("failure", `This replay cannot be shown: ${error.message}`);
  element("failure", HTMLElement).hidden = false;
  console.error(error);
});
