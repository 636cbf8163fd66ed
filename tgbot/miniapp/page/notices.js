// What the page tells its player beside the table, in sight or through a screen reader.

import { button, byId, element } from "./dom.js";

const TOAST_MS = 4000;
const BANNER_DELAY_MS = 1200; // Most drops are mended sooner, and need no word.
const MOST_SPOKEN = 12;

let toastTimer, bannerTimer;

export function toast(text) {
  clearTimeout(toastTimer);
  byId("toast").textContent = text;
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), TOAST_MS);
}

/** Takes a toast away once it is no longer true. */
export function withdraw(text) {
  if (byId("toast").textContent === text) toast("");
}

export function banner(text) {
  if (text) {
    byId("banner").textContent = text;
    bannerTimer ??= setTimeout(() => (byId("banner").hidden = false), BANNER_DELAY_MS);
  } else {
    clearTimeout(bannerTimer);
    bannerTimer = null;
    byId("banner").hidden = true;
  }
}

export function speak(text) {
  const log = byId("spoken");
  log.append(element("p", {}, text));
  if (log.children.length > MOST_SPOKEN) log.firstChild.remove();
}

/** In place of the table. `choices` are pairs of a label and what it does. */
export function cover(text, choices) {
  banner(null);
  byId("sheet").close();
  byId("table").hidden = true;
  byId("cover").hidden = false;
  byId("cover-text").textContent = text;
  byId("cover-buttons").replaceChildren(...choices.map(([label, act]) => button(label, "main", act)));
}
