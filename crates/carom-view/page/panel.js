// The heading, the counts, and the switches of the overlays.

import { create, element, onKey, setText, toggle } from "#dom";
import { ASLEEP, AWAKE } from "#motion";

/** These need nothing from the program or the recording. */
const ALWAYS_THERE = ["sleep", "names", "marks"];

/** In a window that is narrower than this many pixels, the panel would cover the action. */
const ROOM_FOR_PANEL = 900;

/** With its margin, as `page.css` has it. */
const WIDTH = 284;

export class Panel {
  #switches = [...element("layers", HTMLElement).querySelectorAll("input")];
  #shown;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#shown = toggle("more", onChange);
    for (const input of this.#switches) input.onchange = onChange;
    const flips = this.#switches.slice(0, 10).map((input, index) => [String((index + 1) % 10), () => input.click()]);
    onKey({ ...Object.fromEntries(flips), p: () => element("more", HTMLButtonElement).click() });
  }

  /** Opens it if there is room. @param {string[]} layers To switch on. */
  unfold(layers) {
    this.#shown.isOn = innerWidth >= ROOM_FOR_PANEL;
    for (const input of this.#switches) input.checked ||= layers.includes(input.name);
  }

  get isShown() {
    return this.#shown.isOn;
  }

  /** The width that it takes from the picture, in picture heights. In a narrow window it lies over it. */
  get covered() {
    return this.isShown && innerWidth >= ROOM_FOR_PANEL ? WIDTH / innerHeight : 0;
  }

  /** Those that are switched on. */
  get layers() {
    return this.#switches.filter((input) => input.checked && !input.disabled).map((input) => input.name);
  }

  /** @param {import("#format").Opening} opening */
  open({ title, caption, dimension, layers, scenes = [], hasDynamics }) {
    document.title = title ? `${title} · carom` : "carom";
    Object.assign(document.body.dataset, { dimension, dynamics: Boolean(hasDynamics) });
    setText("title", title);
    setText("caption", caption);
    for (const input of this.#switches) input.disabled = ![...ALWAYS_THERE, ...layers].includes(input.name);

    const chooser = element("scenes", HTMLSelectElement);
    chooser.replaceChildren(...scenes.map((scene) => create("option", "", scene)));
    chooser.selectedIndex = scenes.indexOf(title);
    element("chooser", HTMLElement).hidden = !scenes.length;
  }

  /** @param {import("#format").Snapshot} snapshot */
  show({ tracks, states, notes }) {
    element("panel", HTMLElement).hidden = !this.isShown;
    const movable = states.filter((_, track) => tracks[track].role !== "fixed");
    setText("awake", movable.filter((state) => state === AWAKE).length);
    setText("asleep", movable.filter((state) => state === ASLEEP).length);
    setText("broken", notes.broken ? `Marks left out for not being finite: ${notes.broken}` : "");
  }
}
