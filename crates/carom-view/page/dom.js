// Finds and makes the page's elements, fills in their text, and listens to its keys.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${type.name} named ${id}`);
}

/** @type {(id: string, text: string | number) => void} */
export function setText(id, text) {
  element(id, HTMLElement).textContent = text.toLocaleString("en-US");
}

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export function create(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** A button that stays down. @type {(id: string, onChange: () => void) => { isOn: boolean }} */
export function toggle(id, onChange) {
  const button = element(id, HTMLButtonElement);
  const state = {
    get isOn() {
      return button.getAttribute("aria-pressed") === "true";
    },
    set isOn(isOn) {
      button.setAttribute("aria-pressed", String(isOn));
    },
  };
  button.onclick = () => {
    state.isOn = !state.isOn;
    onChange();
  };
  return state;
}

/**
 * Acts on keys, except those that are meant for the browser or for the control that has the focus.
 * @param {Record<string, (event: KeyboardEvent) => void>} actions
 */
export function onKey(actions) {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isPressable = target instanceof Element && target.matches("button, [type=checkbox]");
    const isForControl = target instanceof HTMLSelectElement || (isPressable && [" ", "Enter"].includes(key));
    if (isForControl || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, key)) return;
    event.preventDefault();
    actions[key](event);
  });
}

/** A control that was clicked would keep the focus, and take the next space for itself. @param {HTMLElement} home */
export function returnFocusTo(home) {
  let isByPointer = false;
  addEventListener("pointerdown", () => (isByPointer = true));
  addEventListener("keydown", () => (isByPointer = false));
  addEventListener("change", () => isByPointer && home.focus());
  addEventListener("click", ({ target }) => {
    if (isByPointer && target instanceof Element && target.closest("button")) home.focus();
  });
}

let noticeTimer = 0;

/** Shows a line for a few seconds. @param {string} text */
export function notify(text) {
  setText("notice", text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => setText("notice", ""), 5000);
}
