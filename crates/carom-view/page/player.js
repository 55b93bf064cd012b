// The clock of a replay, and its controls.

import { element, setText } from "#dom";
import { clamp } from "#math";

/** How long the last frame stays before the replay starts again, in seconds. */
const FINAL_PAUSE = 2;

export class Player {
  #times;
  #onChange;
  #time = 0;
  #playing = false;
  #button = element("play", HTMLButtonElement);
  #scrubber = element("scrubber", HTMLInputElement);
  #speed = element("speed", HTMLSelectElement);
  /** The frame to show, with a fraction between two. */
  moment = 0;

  /**
   * Plays at once, unless the address ends in `#step=N` or the user has asked for less motion.
   * @param {number[]} times Of each frame, in seconds.
   * @param {() => void} onChange
   */
  constructor(times, onChange) {
    this.#times = times;
    this.#onChange = onChange;
    this.#scrubber.max = String(times.length - 1);
    this.#scrubber.oninput = () => this.#pauseAt(this.#scrubber.valueAsNumber);
    this.#button.onclick = () => this.#toggle();
    addEventListener("keydown", (event) => this.#handleKey(event));

    const step = /^#step=(\d+)$/.exec(location.hash)?.[1];
    this.#pauseAt(Number(step ?? 0));
    if (!step && !matchMedia("(prefers-reduced-motion)").matches) this.#toggle();
  }

  /** Lets time pass, if it is playing. @param {number} seconds */
  advance(seconds) {
    if (!this.#playing) return;
    const times = this.#times;
    const last = times.length - 1;
    this.#time += seconds * (this.moment < last ? Number(this.#speed.value) : 1);
    if (this.#time > times[last] + FINAL_PAUSE) this.#time = this.moment = 0;

    let frame = Math.floor(this.moment);
    while (frame < last && times[frame + 1] <= this.#time) frame++;
    this.#show(frame < last ? frame + (this.#time - times[frame]) / (times[frame + 1] - times[frame]) : last);
  }

  #toggle() {
    if (this.#playing) return this.#pauseAt(Math.round(this.moment));
    if (this.moment === this.#times.length - 1) this.#pauseAt(0);
    this.#playing = this.#times.length > 1;
    this.#show(this.moment);
  }

  /** @param {number} frame */
  #pauseAt(frame) {
    this.#playing = false;
    this.#show(clamp(frame, 0, this.#times.length - 1));
    this.#time = this.#times[this.moment];
  }

  /** @param {number} moment */
  #show(moment) {
    const frame = Math.round(moment);
    this.moment = moment;
    this.#scrubber.valueAsNumber = frame;
    this.#button.setAttribute("aria-label", this.#playing ? "Pause" : "Play");
    setText("step", frame);
    setText("time", `${this.#times[frame].toFixed(2)} s`);
    this.#onChange();
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    const { key, target } = event;
    const isForControl = target === this.#speed || (key === " " && target instanceof HTMLButtonElement);
    if (isForControl || event.ctrlKey || event.metaKey || event.altKey) return;

    const [frame, stride] = [Math.round(this.moment), event.shiftKey ? 10 : 1];
    const jump = { ArrowLeft: frame - stride, ArrowRight: frame + stride, Home: 0, End: Infinity }[key];
    if (jump !== undefined) this.#pauseAt(jump);
    else if (key === " ") this.#toggle();
    else return;
    event.preventDefault();
  }
}
