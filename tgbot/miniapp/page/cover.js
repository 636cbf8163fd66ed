// What stands in place of the table: the home screen, or why there is none.

import * as bridge from "./bridge.js";
import { byId, element, isNew } from "./dom.js";
import { banner, toast } from "./notices.js";
import { closeSheet } from "./sheets.js";
import { button, uncover } from "./taps.js";
import { words } from "./words.js";

/**
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
export function cover(text, buttons) {
  banner(null);
  closeSheet();
  byId("table").hidden = true;
  byId("cover").hidden = false;
  byId("cover").className = "";
  byId("cover-text").textContent = text;
  if (isNew(byId("cover-buttons"), buttons.map((node) => node.textContent))) {
    byId("cover-buttons").replaceChildren(...buttons);
  }
}

export function showTable() {
  if (byId("cover").hidden) return;
  isNew(byId("cover-buttons"), null);
  byId("cover").hidden = true;
  byId("table").hidden = false;
  uncover();
}

/**
 * @param {Home} home
 * @param {App} app
 */
export function showHome({ tables, wishes, refusal, callLink }, app) {
  const places = tables.map(({ label, start, isTurn, note }) => {
    const node = button(label, "place", () => app.go(start));
    if (isTurn) node.append(element("b", "", words.yourMove));
    else node.append(element("small", "", note));
    return node;
  });
  const starts = wishes.map(([wish, label]) => button(label, "main", () => app.go("home", wish), wish));
  if (callLink) starts.unshift(button(`🔔 ${words.callMe}`, "", () => bridge.askForCalls(callLink)));
  cover(tables.length ? words.home : words.noTables, [...places, ...starts]);
  if (refusal) toast(refusal);
}
