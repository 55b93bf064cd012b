// The card of the selected body.

import { create, element, onKey, setText, toggle } from "#dom";
import { nameOf } from "#format";
import { ABSENT, ASLEEP, poseOf, trackOf } from "#motion";

/**
 * @typedef {import("#format").Snapshot} Snapshot
 *
 * @typedef {object} Collider
 * @property {string} shape
 * @property {boolean} [sensor]
 * @property {number | null} [material]
 * @property {number} [density]
 * @property {number} [friction]
 * @property {number} [restitution]
 *
 * @typedef {object} Details What a live program tells of a body. `src/subject/` writes it.
 * @property {string} userData
 * @property {Collider[]} colliders
 * @property {number} [unitsPerMeter]
 * @property {number | null} [mass]
 * @property {number[]} [velocity]
 * @property {number[]} [spin]
 * @property {{ other: string, points: number, force: number }[]} [contacts]
 * @property {{ other: string, kind: string, force: number }[]} [joints]
 * @property {number} [colliderCount]
 * @property {number} [contactCount]
 * @property {number} [jointCount]
 */

const FIGURES = new Intl.NumberFormat("en-US", {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

/** @type {(value?: number) => string} */
const spell = (value = 0) => FIGURES.format(value);

/** @param {number[]} vector */
const spellAll = (vector) => vector.map((value) => value.toFixed(2).replace(/^-(0\.00)$/, "$1")).join("  ");

export class Inspector {
  /** The id of a body. @type {string | undefined} */
  selected;
  /** Whether the camera is to stay on it. */
  following;
  #card = element("card", HTMLElement);
  #onChange;
  /** @type {Snapshot | undefined} */
  #snapshot;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.following = toggle("follow", onChange);
    element("deselect", HTMLButtonElement).onclick = () => this.select(undefined);
    onKey({
      Escape: () => this.select(undefined),
      n: () => this.#selectNext(1),
      N: () => this.#selectNext(-1),
      c: () => element("follow", HTMLButtonElement).click(),
    });
  }

  /** @param {string | undefined} id */
  select(id) {
    this.selected = id;
    this.following.isOn &&= id !== undefined;
    this.#onChange();
  }

  /** @type {(snapshot: Snapshot, dimension: 2 | 3) => void} */
  show(snapshot, dimension) {
    this.#snapshot = snapshot;
    const index = trackOf(snapshot, this.selected);
    this.#card.hidden = index < 0;
    if (index < 0) return;

    const track = snapshot.tracks[index];
    const details = snapshot.status.details?.find(([id]) => id === track.id)?.[1];
    const traits = [track.role, snapshot.states[index] === ASLEEP && "asleep", track.name && `id ${track.id}`];
    setText("name", nameOf(track));
    setText("traits", traits.filter(Boolean).join(" · "));
    const unit = details?.unitsPerMeter === 1 ? "m" : "";
    const facts = [row("position", spellAll(poseOf(snapshot, index).slice(0, dimension)), unit)];
    element("facts", HTMLElement).replaceChildren(...facts, ...(details ? describe(details, snapshot) : []));
  }

  /** @param {1 | -1} direction */
  #selectNext(direction) {
    if (!this.#snapshot) return;
    const { tracks, states } = this.#snapshot;
    const ids = tracks.filter((_, index) => states[index] !== ABSENT).map((track) => track.id);
    const at = ids.indexOf(this.selected ?? "");
    this.select(ids.at(at < 0 ? Math.min(direction, 0) : (at + direction) % ids.length));
  }
}

/** @type {(name: string, ...value: string[]) => HTMLElement} */
function row(name, ...value) {
  return create("li", "", create("span", "", name), create("output", "", value.join(" ").trim()));
}

/** @type {(details: Details, snapshot: Snapshot) => HTMLElement[]} */
function describe(details, snapshot) {
  const { userData, unitsPerMeter = 1, mass, velocity, spin, colliders, contacts, joints } = details;
  /** @param {string} id */
  const other = (id) => nameOf(snapshot.tracks[trackOf(snapshot, id)] ?? { id });
  /** @param {number} force */
  const newtons = (force) => `${spell(force / unitsPerMeter)} N`;
  return [
    velocity && row("velocity", spellAll(velocity), unitsPerMeter === 1 ? "m/s" : "/s"),
    spin && row("spin", spellAll(spin), "rad/s"),
    mass && row("mass", spell(mass), "kg"),
    userData !== "0" && row("user data", userData),
    section("Colliders", colliders.map(describeCollider), details.colliderCount),
    contacts && section("Contacts", contacts.map((it) => {
      return [row(other(it.other), `${it.points} ${it.points === 1 ? "point" : "points"} ·`, newtons(it.force))];
    }), details.contactCount),
    joints && section("Joints", joints.map((it) => {
      return [row(other(it.other), `${it.kind.toLowerCase()} ·`, newtons(it.force))];
    }), details.jointCount),
  ].flat().filter((item) => item instanceof HTMLElement);
}

/** @param {Collider} collider */
function describeCollider({ shape, sensor, material, density, friction, restitution }) {
  if (sensor || density === undefined) return [row(shape, sensor ? "sensor" : "")];
  const rows = [row(shape, spell(density), "kg/m³"), row("friction", spell(friction))];
  rows.push(row("restitution", spell(restitution)));
  return typeof material === "number" ? [...rows, row("material", String(material))] : rows;
}

/** @type {(title: string, items: HTMLElement[][], count?: number) => HTMLElement[]} */
function section(title, items, count = items.length) {
  const heading = create("li", "heading", title, create("output", "", spell(count)));
  return [heading, ...items.flat(), ...(count > items.length ? [row(`and ${spell(count - items.length)} more`)] : [])];
}
