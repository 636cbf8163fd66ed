// What this browser remembers. Where it forbids storage, that lasts as long as the page.

/** @type {Map<string, unknown>} */
const kept = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    const text = localStorage.getItem(`seka ${name}`);
    if (text !== null) return JSON.parse(text);
  } catch {
    // What is kept here must do.
  }
  return /** @type {T} */ (kept.get(name) ?? otherwise);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  kept.set(name, value);
  try {
    localStorage.setItem(`seka ${name}`, JSON.stringify(value));
  } catch {
    // As above.
  }
}

/** @param {"sound" | "reactions" | "turnCards"} name */
export const isOn = (name) => recall(name, true);
