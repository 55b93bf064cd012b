// Finds the page's elements, and fills in their text.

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
