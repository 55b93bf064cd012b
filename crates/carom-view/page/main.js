// The page. A replay or a live program gives frames, the player picks one, and the view and the panels show it.

import { showProfile } from "#chart";
import { element, onKey, returnFocusTo, setText } from "#dom";
import { steerCamera } from "#gestures";
import { Hand } from "#hand";
import { Inspector } from "#inspector";
import { showLabels } from "#labels";
import { Live } from "#live";
import { trackOf } from "#motion";
import { Panel } from "#panel";
import { Player } from "#player";
import { openReplay } from "#replay";
import { View } from "#view";

/** @typedef {import("#format").Frames} Frames */

/** The most time that passes between two pictures, in seconds. A tab that was hidden goes on where it was. */
const LONGEST_TICK = 0.25;

async function start() {
  // Nothing is drawn while nothing changes.
  let stale = true;
  const redraw = () => void (stale = true);

  const recording = element("recording", HTMLScriptElement).text;
  document.body.dataset.source = recording ? "replay" : "live";
  const [view, panel, inspector] = [new View(!recording, redraw), new Panel(redraw), new Inspector(redraw)];
  // Only now that the shaders are compiled, since a program may start when it is watched.
  const live = recording ? undefined : new Live();
  /** @type {Frames} */
  let frames = live ? await connect(live, redraw) : await openReplay(recording);
  const player = new Player(frames, live, redraw);
  const hand = new Hand(view, inspector, live, () => player.isFollowing);
  steerCamera(view, hand);
  returnFocusTo(view.canvas);
  panel.open(frames.opening);
  view.open(frames, false);
  if (live || frames.opening.layers.length) panel.unfold(live ? [] : frames.opening.layers);

  for (let before = await nextPicture(), now = before; ; before = now, now = await nextPicture()) {
    if (live?.history && live.history !== frames) {
      const [old, { opening }] = [frames.opening, live.history];
      const isRestart = old.title === opening.title && old.dimension === opening.dimension;
      frames = live.history;
      panel.open(opening);
      view.open(frames, isRestart);
      player.follow(frames);
      if (!isRestart) inspector.select(undefined);
    }
    const seconds = Math.min((now - before) / 1000, LONGEST_TICK);
    player.advance(seconds);
    view.advance(frames, seconds);
    if (!stale) continue;
    stale = false;

    const [snapshot, { layers }] = [frames.at(player.moment), panel];
    const selected = trackOf(snapshot, inspector.selected);
    const options = { layers, selected, leash: hand.keepHold(snapshot) };
    live?.watch(layers.filter((layer) => frames.opening.layers.includes(layer)), inspector.selected);
    if (inspector.following.isOn && selected >= 0) view.centerOn(snapshot, selected);
    view.camera.covered = panel.covered;
    view.draw(snapshot, options);
    showLabels(snapshot, view, options);
    inspector.show(snapshot, frames.opening.dimension);
    panel.show(snapshot);
    player.show();
    if (panel.isShown && frames.opening.hasDynamics) showProfile(frames, Math.ceil(player.moment));
  }
}

/** @returns {Promise<number>} */
const nextPicture = () => new Promise(requestAnimationFrame);

/** Waits for the first frame. @type {(live: Live, redraw: () => void) => Promise<Frames>} */
async function connect(live, redraw) {
  const [restart, scenes] = [element("restart", HTMLButtonElement), element("scenes", HTMLSelectElement)];
  restart.onclick = () => live.send({ do: "restart" });
  scenes.onchange = () => live.send({ do: "choose", scene: scenes.selectedIndex });
  onKey({ r: () => restart.click() });
  element("speed", HTMLSelectElement).querySelector("[value='2']")?.remove();
  live.onUpdate = redraw;

  setText("notice", "Waiting for the program to show its world…");
  while (!live.history) await nextPicture();
  setText("notice", "");
  return live.history;
}

start().catch((error) => {
  setText("failure", `This world cannot be shown: ${error.message}`);
  element("failure", HTMLElement).hidden = false;
  console.error(error);
});
