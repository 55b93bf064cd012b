// The time of a step by stage, over the last seconds, and the counters.

import { create, element, setText } from "#dom";

const COLORS = ["#7b61ff", "#f0508c", "#ffc83d", "#4fdc9a", "#1fb8e6", "#aab6d3"];

/** The frames that the chart has room for. */
const SPAN = 240;

/** The share of the steps that must fit. One hiccup of the machine should not flatten all others. */
const FITTING = 0.98;

/** @type {(timings?: [string, number][]) => number} */
const totalOf = (timings = []) => timings.reduce((sum, [, time]) => sum + time, 0);

/** @param {number} milliseconds */
const spell = (milliseconds) => milliseconds.toFixed(milliseconds < 10 ? 2 : 1);

/** @type {(frames: import("#format").Frames, frame: number) => void} */
export function showProfile(frames, frame) {
  const { timings = [], counters = [] } = frames.statusOf(frame);
  setText("total", `${spell(totalOf(timings))} ms`);
  fill("stages", timings.map(([stage, time]) => [stage, spell(time)]), COLORS);
  fill("counters", counters.map(([name, count]) => [name, count.toLocaleString("en-US")]));
  drawChart(frames, frame);
}

/** @type {(id: string, rows: string[][], colors?: string[]) => void} */
function fill(id, rows, colors) {
  element(id, HTMLElement).replaceChildren(...rows.map(([name, value], index) => {
    const dot = create("i", "");
    dot.style.background = colors?.[index] ?? "";
    return create("li", "", ...(colors ? [dot] : []), name, create("output", "", value));
  }));
}

/** @type {(frames: import("#format").Frames, shown: number) => void} */
function drawChart(frames, shown) {
  const canvas = element("chart", HTMLCanvasElement);
  const [pen, { width, height }] = [canvas.getContext("2d"), canvas];
  if (!pen) return;
  const last = Math.min(frames.last, shown + SPAN / 2);
  const first = Math.max(frames.first, last - SPAN + 1);
  const steps = Array.from({ length: last - first + 1 }, (_, index) => frames.statusOf(first + index).timings ?? []);
  const totals = new Float64Array(steps.map(totalOf)).sort();
  const top = roundUp(totals[Math.floor(FITTING * (totals.length - 1))] || 1);
  /** @param {number} frame */
  const xOf = (frame) => ((frame - last + SPAN - 1) * width) / SPAN;

  pen.clearRect(0, 0, width, height);
  steps.forEach((timings, index) => {
    let y = height;
    timings.forEach(([, time], stage) => {
      pen.fillStyle = COLORS[stage];
      pen.fillRect(xOf(first + index), y, width / SPAN, (-height * time) / top);
      y -= (height * time) / top;
    });
  });
  pen.fillStyle = "#fff";
  if (shown < frames.last) pen.fillRect(xOf(shown), 0, width / SPAN, height);
  setText("ceiling", `${Number(top.toPrecision(2))} ms`);
}

/** To a round number that leaves a little room above it. @param {number} value */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(1.2 * value));
  return power * ([1.5, 2, 3, 5, 7].find((factor) => factor * power >= 1.2 * value) ?? 10);
}
