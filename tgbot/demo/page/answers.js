// What comes up over the chats: an alert that waits for OK, a toast that passes, or a choice.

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

/** Resolves to the option that is picked, or to "" if none is. */
export function choose(title, options) {
  const chooser = byId("chooser");
  const pick = (label, value) => element("button", { onclick: () => chooser.close(value) }, label);
  chooser.ariaLabel = title;
  chooser.replaceChildren(element("p", {}, title), ...options.map((each) => pick(each, each)), pick("Cancel", ""));
  chooser.returnValue = "";
  chooser.showModal();
  return new Promise((resolve) => (chooser.onclose = () => resolve(chooser.returnValue)));
}

byId("close-alert").onclick = () => dialog.close();
dialog.onclose = restoreFocus;
