// The sheet that slides over the table.

import * as bridge from "./bridge.js";
import { byId, element } from "./dom.js";
import { showOffer } from "./offers.js";
import { replayOf } from "./replay.js";
import { button, harmless, hold, offer as putOn, uncover } from "./taps.js";

const [backdrop, sheet] = [byId("backdrop"), byId("sheet")];
/** @type {Element | null} */
let opener = null;

export const openSheet = () => (backdrop.hidden ? undefined : sheet.dataset.kind);

export function closeSheet() {
  if (backdrop.hidden) return;
  backdrop.hidden = true;
  byId("table").removeAttribute("aria-hidden");
  if (opener instanceof HTMLElement) opener.focus();
  bridge.showBack(false);
  uncover();
}

export function listenForClosing() {
  harmless(byId("close-sheet"), closeSheet);
  harmless(byId("sheet-turn"), closeSheet);
  bridge.on("back_button_pressed", closeSheet);
  addEventListener("keydown", ({ key }) => key === "Escape" && closeSheet());
  byId("table").addEventListener("focusin", () => backdrop.hidden || sheet.focus());
}

/**
 * @param {string} kind
 * @param {string} title
 * @param {Node[]} children
 */
export function show(kind, title, children) {
  if (backdrop.hidden) opener = document.activeElement;
  sheet.dataset.kind = kind;
  byId("sheet-title").textContent = title;
  byId("sheet-body").replaceChildren(...children);
  byId("sheet-body").scrollTop = 0;
  backdrop.hidden = false;
  sheet.focus();
  byId("table").setAttribute("aria-hidden", "true");
  // The second half of the tap that opened it must not close it.
  putOn(backdrop, "close", closeSheet);
  hold(backdrop, "");
  bridge.showBack(true);
}

/**
 * @param {HTMLElement} node
 * @param {Offer} offer
 * @param {Table} table
 * @param {App} app
 */
export function offerOnSheet(node, offer, table, app) {
  /** @type {App["choose"]} */
  const choose = (...chosen) => (closeSheet(), app.choose(...chosen));
  node.className = `do-${offer.do}`;
  showOffer(node, offer, table, choose);
  if (offer.do === "react") harmless(node, () => choose(offer, table));
  if (offer.isOn) node.setAttribute("aria-pressed", "true");
  return node;
}

/**
 * @param {Sheet} frame
 * @param {Table} table
 * @param {App} app
 */
export function showSheet({ sheet: kind, title, blocks = [], offers = [], buttons = [], tables = [], replay }, table, app) {
  /** @param {string[]} runs */
  const line = (runs) => element("div", "", ...runs.map((run, at) => (at % 2 ? element("b", "", run) : inked(run))));
  const keys = [
    ...offers.map((offer) => offerOnSheet(button("", "", () => {}), offer, table, app)),
    ...buttons.map(({ label, sheet: next, number }) => button(label, "", () => app.read(next, number))),
    ...tables.map((each) => tableKey(each, app)),
  ];
  const text = blocks.map((lines) => element("section", "", ...lines.map(line)));
  const row = keys.length ? [element("div", "keys", ...keys)] : [];
  show(kind, title, replay ? [...row, ...replayOf(replay), ...text] : [...text, ...row]);
  if (kind === "log") byId("sheet-body").scrollTop = byId("sheet-body").scrollHeight;
}

/**
 * @param {NonNullable<Sheet["tables"]>[number]} table
 * @param {App} app
 */
function tableKey({ id, label, note, names, isShown }, app) {
  const node = button(note ? `${label} · ${note}` : label, "", () => (closeSheet(), app.watch(id)));
  node.append(element("small", "", names));
  node.setAttribute("aria-current", String(isShown));
  return node;
}

/** @param {string} text */
function inked(text) {
  return element("span", "", ...text.split(/(\w+[♥♦])/).map((part, at) => (at % 2 ? element("span", "red", part) : part)));
}
