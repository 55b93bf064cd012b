// The clock and its controls. A replay goes round. A live world is followed at its last frame, and pauses while the
// picture is in its past.

import { element, onKey, setText } from "#dom";
import { clamp } from "#math";

/** How long the last frame of a replay stays before it starts again, in seconds. */
const FINAL_PAUSE = 2;

export class Player {
  #frames;
  #live;
  #onChange;
  #playing = false;
  /** How long the last frame of a replay has been shown. */
  #rested = 0;
  #button = element("play", HTMLButtonElement);
  #scrubber = element("scrubber", HTMLInputElement);
  #speed = element("speed", HTMLSelectElement);
  /** The frame to show, with a fraction between two. */
  moment = 0;
  /** Whether it keeps up with a live world. */
  isFollowing = false;

  /**
   * A replay plays at once, unless the address ends in `#step=N` or the user has asked for less motion.
   * @param {import("#format").Frames} frames
   * @param {import("#live").Live | undefined} live
   * @param {() => void} onChange
   */
  constructor(frames, live, onChange) {
    this.#frames = frames;
    this.#live = live;
    this.#onChange = onChange;
    this.#scrubber.oninput = () => this.#goTo(this.#frames.first + this.#scrubber.valueAsNumber);
    this.#button.onclick = () => this.#toggle();
    this.#speed.onchange = () => live?.setSpeed(Number(this.#speed.value));
    element("next", HTMLButtonElement).onclick = () => this.#moveBy(1);
    onKey({
      " ": () => this.#toggle(),
      ArrowLeft: ({ shiftKey }) => this.#moveBy(shiftKey ? -10 : -1),
      ArrowRight: ({ shiftKey }) => this.#moveBy(shiftKey ? 10 : 1),
      Home: () => this.#goTo(0),
      End: () => this.#goTo(Infinity),
    });

    const step = /^#step=(\d+)$/.exec(location.hash)?.[1];
    if (live) this.follow(frames);
    else this.#goTo(Number(step ?? 0));
    if (!live && !step && !matchMedia("(prefers-reduced-motion)").matches) this.#toggle();
  }

  /** @param {import("#format").Frames} frames Of a live world. */
  follow(frames) {
    this.#frames = frames;
    [this.isFollowing, this.#playing] = [true, false];
    this.advance(0);
  }

  /** Lets time pass. @param {number} seconds */
  advance(seconds) {
    const [live, { first, last }, before] = [this.#live, this.#frames, this.moment];
    if (live && this.isFollowing) {
      // In slow motion the picture glides from one step to the next.
      const { pace, arrival } = live;
      const lag = pace.speed < 1 && !pace.paused ? 1 - (performance.now() - arrival.time) / arrival.gap : 0;
      this.moment = last - clamp(lag || 0, 0, 1);
    } else if (this.#playing) {
      this.#play(seconds);
    }
    this.moment = clamp(this.moment, first, last);
    if (this.moment !== before) this.#onChange();
  }

  /** Brings the controls up to date. */
  show() {
    const [live, { first, last }, frame] = [this.#live, this.#frames, Math.ceil(this.moment)];
    const { step, time } = this.#frames.statusOf(frame);
    this.#scrubber.max = String(last - first);
    this.#scrubber.valueAsNumber = frame - first;
    this.#scrubber.setAttribute("aria-valuetext", `step ${step}`);
    this.#button.setAttribute("aria-label", this.#isRunning() ? "Pause" : "Play");
    setText("step", step);
    setText("time", `${time.toFixed(2)} s`);
    if (!live) return;

    if (this.#speed.value !== String(live.pace.speed)) this.#speed.value = String(live.pace.speed);
    const present = !live.pace.paused ? "live" : live.isSettled ? "paused" : "pausing";
    const state = !live.isConnected ? "disconnected" : this.isFollowing ? present : "past";
    document.body.dataset.state = state;
    setText("state", state === "past" ? `${(this.#frames.statusOf(last).time - time).toFixed(2)} s ago` : state);
  }

  #isRunning() {
    return this.#live && this.isFollowing ? this.#live.isConnected && !this.#live.pace.paused : this.#playing;
  }

  /** @param {number} seconds */
  #play(seconds) {
    const frames = this.#frames;
    this.moment = Math.max(this.moment, frames.first);
    for (let left = seconds * Number(this.#speed.value); left > 0 && this.moment < frames.last; ) {
      const frame = Math.floor(this.moment);
      const length = Math.abs(frames.statusOf(frame + 1).time - frames.statusOf(frame).time);
      const rest = (frame + 1 - this.moment) * length;
      this.moment = left < rest ? this.moment + left / length : frame + 1;
      left -= rest;
    }
    this.#rested = this.moment < frames.last ? 0 : this.#rested + seconds;
    if (this.#live && this.moment === frames.last) {
      this.#live.control("resume");
      this.follow(frames);
      this.#onChange();
    } else if (this.#rested > FINAL_PAUSE) {
      this.moment = 0;
    }
  }

  #toggle() {
    const { last } = this.#frames;
    if (this.#live && this.isFollowing) this.#live.control(this.#isRunning() ? "pause" : "resume");
    else if (this.#playing) this.#goTo(Math.ceil(this.moment));
    else [this.#playing, this.moment] = [last > 0, this.moment === last && !this.#live ? 0 : this.moment];
    this.#onChange();
  }

  /** Past the last frame, a live world makes new steps. @param {number} count */
  #moveBy(count) {
    if (!this.isFollowing || count < 0) return this.#goTo(Math.ceil(this.moment) + count);
    for (let step = 0; step < count; step++) this.#live?.control("step");
    this.#onChange();
  }

  /** @param {number} frame */
  #goTo(frame) {
    const { first, last } = this.#frames;
    if (this.#live?.pace.paused === false) this.#live.control("pause");
    this.moment = clamp(frame, first, last);
    [this.isFollowing, this.#playing] = [this.#live !== undefined && this.moment === last, false];
    this.#onChange();
  }
}
