// The bot's answers to a press: an alert that waits for OK, or a toast that passes.

import { byId, element } from "./dom.js";
import { plain } from "./entities.js";
import { restoreFocus } from "./focus.js";

const TOAST_MS = 2000;
const MS_PER_LETTER = 40;
const dialog = byId("alert");
let toastTimer;

export function showAlert(title, text) {
  hideToast();
  byId("alert-title").textContent = title;
  byId("alert-text").replaceChildren(...plain(text));
  if (!dialog.open) dialog.showModal();
}

export function showToast(text) {
  hideToast();
  byId("toast").append(element("p", {}, ...plain(text)));
  toastTimer = setTimeout(hideToast, TOAST_MS + MS_PER_LETTER * text.length);
}

export function hideToast() {
  clearTimeout(toastTimer);
  byId("toast").replaceChildren();
}

byId("close-alert").onclick = () => dialog.close();
dialog.onclose = restoreFocus;
