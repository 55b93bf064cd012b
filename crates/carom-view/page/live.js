// The connection to a running program. `src/live/protocol.rs` is its other end.

import { notify } from "#dom";
import { readPacket } from "#format";
import { History } from "#history";

/** The updates that may be on their way. The program sends no more until one is taken, so a slow page misses frames. */
const WINDOW = 4;

/** In milliseconds. */
const RETRY_AFTER = 1000;

export class Live {
  /** A new one for each world that is shown. @type {History | undefined} */
  history;
  isConnected = false;
  /** As the program has it, or is about to. */
  pace = { paused: false, speed: 1 };
  /** Whether the last frame came after all that was asked of the pace. */
  isSettled = true;
  /** When the last step came, and how long after the one before, in milliseconds. */
  arrival = { time: 0, gap: 0 };
  onUpdate = () => {};
  /** @type {WebSocket | undefined} */
  #socket;
  #room = 0;
  #sent = 0;
  #lastPaceCommand = 0;
  #watched = "";
  /** @type {Uint8Array} */
  #lastPacket = new Uint8Array();

  constructor() {
    this.#connect();
    document.addEventListener("visibilitychange", () => this.#offerRoom());
  }

  /** @param {{ do: string } & Record<string, unknown>} command */
  send(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(command));
    if (command.do !== "ready") this.#sent++;
  }

  /** @param {"pause" | "resume" | "step"} action */
  control(action) {
    this.#setPace({ do: action }, { paused: action !== "resume" });
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.#setPace({ do: "speed", speed }, { speed });
  }

  /** Asks for these overlays, and for the details of a body. @type {(layers: string[], body?: string) => void} */
  watch(layers, body) {
    const watched = JSON.stringify([layers, body]);
    if (watched !== this.#watched) this.send({ do: "watch", layers, body });
    this.#watched = watched;
  }

  /** @type {(command: { do: string, speed?: number }, change: Partial<Live["pace"]>) => void} */
  #setPace(command, change) {
    this.send(command);
    Object.assign(this.pace, change);
    [this.#lastPaceCommand, this.isSettled] = [this.#sent, false];
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/live`));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      [this.#room, this.#sent, this.#lastPaceCommand] = [WINDOW, 0, 0];
      this.#offerRoom();
    };
    socket.onmessage = ({ data }) => this.#receive(new Uint8Array(data));
    socket.onclose = () => {
      this.isConnected = false;
      this.onUpdate();
      setTimeout(() => this.#connect(), RETRY_AFTER);
    };
  }

  /** A hidden tab asks for nothing, and so costs the program nothing. */
  #offerRoom() {
    for (; this.#room > 0 && !document.hidden; this.#room--) this.send({ do: "ready" });
  }

  /** @param {Uint8Array} packet */
  #receive(packet) {
    const { json, marks, motion } = readPacket(packet);
    if (json.opening) [this.history, this.#watched] = [new History(json.opening), ""];
    const [before, now] = [this.history?.last, performance.now()];
    this.history?.add(json, marks, motion);
    if (this.history?.last !== before) this.arrival = { time: now, gap: now - this.arrival.time };

    this.isConnected = true;
    this.isSettled = json.obeyed >= this.#lastPaceCommand;
    if (this.isSettled) this.pace = { paused: json.status.paused, speed: json.status.speed };
    if (json.refusal) notify(json.refusal);
    this.#room++;
    this.#offerRoom();

    // A paused world is sent again and again, in case its program edits it.
    const last = this.#lastPacket;
    const isSame = !json.opening && packet.length === last.length && packet.every((byte, at) => byte === last[at]);
    this.#lastPacket = packet;
    if (!isSame || !this.history?.isStill) this.onUpdate();
  }
}
