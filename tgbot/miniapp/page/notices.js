// What the page tells its player beside the table, in sight or through a screen reader.

import { byId, element } from "./dom.js";

const TOAST_MS = 4000;
const MOST_SPOKEN = 12;

let toastTimer = 0;
let bannerTimer = 0;

/** @param {string} text */
export function toast(text) {
  clearTimeout(toastTimer);
  byId("toast").textContent = text;
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), TOAST_MS);
}

/**
 * Takes a toast away once it is no longer true.
 * @param {string | null} text
 */
export function withdraw(text) {
  if (byId("toast").textContent === text) toast("");
}

/**
 * @param {string | null} text
 * @param {number} [delayMs] For trouble that is mostly mended at once, and then needs no word.
 */
export function banner(text, delayMs = 0) {
  const node = byId("banner");
  node.textContent = text;
  if (text && delayMs) bannerTimer ||= setTimeout(() => (node.hidden = false), delayMs);
  else {
    clearTimeout(bannerTimer);
    bannerTimer = 0;
    node.hidden = !text;
  }
}

/** @param {string} text */
export function speak(text) {
  const log = byId("spoken");
  log.append(element("p", "", text));
  if (log.children.length > MOST_SPOKEN) log.firstChild?.remove();
}
