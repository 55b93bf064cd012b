// Text in the picture: the names of bodies, and the user's labels.

import { create, element } from "#dom";
import { nameOf } from "#format";
import { mix, transform } from "#math";
import { boundsOf } from "#focus";
import { ABSENT, poseOf } from "#motion";

/** @typedef {import("#format").Label} Label */

/** Of the labels that fall into one cell of this many pixels, only the first is shown. */
const CELL = [72, 20];

const [NAME_COLOR, MOST_LABELS] = [[241, 244, 251], 300];

/**
 * @param {import("#format").Snapshot} snapshot
 * @param {import("#view").View} view
 * @param {import("#renderer").Options} options
 */
export function showLabels(snapshot, view, { layers, selected }) {
  const { tracks, states, notes } = snapshot;
  /** A level's parts all have their origin in one place. @type {(track: number) => Label} */
  const tag = (track) => {
    const [first] = tracks[track].colliders;
    const middle = first ? transform(first.pose, mix(...boundsOf(first.shape), 0.5)) : [0, 0, 0];
    return { position: transform(poseOf(snapshot, track), middle), text: nameOf(tracks[track]), color: NAME_COLOR };
  };
  const isNamed = (/** @type {number} */ track) => tracks[track].name !== undefined && states[track] !== ABSENT;
  const labels = [
    ...(selected < 0 ? [] : [tag(selected)]),
    ...(layers.includes("marks") ? notes.labels : []),
    ...(layers.includes("names") ? [...tracks.keys()].filter(isNamed).map(tag) : []),
  ];

  /** @type {Map<string, HTMLElement>} */
  const cells = new Map();
  for (const { position, text, color } of labels) {
    const pixel = view.pixelOf(position);
    const cell = String(pixel?.map((value, axis) => Math.round(value / CELL[axis])));
    if (!pixel || cells.has(cell)) continue;
    const label = create("span", "", text);
    Object.assign(label.style, { left: `${pixel[0]}px`, top: `${pixel[1]}px`, color: `rgb(${color})` });
    if (cells.set(cell, label).size === MOST_LABELS) break;
  }
  element("labels", HTMLElement).replaceChildren(...cells.values());
}
