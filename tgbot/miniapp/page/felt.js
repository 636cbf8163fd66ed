// Draws one view of the table.

import { setClock } from "./clock.js";
import { drawControls } from "./controls.js";
import { byId, element, isNew, write } from "./dom.js";
import { fit } from "./fit.js";
import { drawHand, strength } from "./hand.js";
import { redrawMenu } from "./menu.js";
import { tellNews } from "./news.js";
import { drawSeats } from "./seats.js";
import { closeSheet, openSheet } from "./sheets.js";
import { fill, words } from "./words.js";

const LAST_RESULT_MS = 3000; // before the summary covers it
const GIVING_WAY_MS = 300;
const MANY_NOTES = 3;
const MANY_LETTERS = 120;

/** @type {boolean | undefined} */
let hasSummary;
let summaryTimer = 0;

/**
 * @param {Table} table
 * @param {Me} me
 * @param {Table} present The table that `me` was made for. The felt may be a few moves behind it.
 * @param {App} app
 */
export function drawFelt(table, me, present, app) {
  write(byId("title"), table.title);
  write(byId("venue"), table.venue);
  const about = table.trouble ? [...(table.about ?? []).slice(0, 1), table.trouble] : (table.about ?? []);
  if (isNew(byId("about"), about)) byId("about").replaceChildren(...about.map((text) => element("div", "", text)));
  drawSeats(table, me);
  drawHand(table, me, app);
  drawMiddle(table, me);
  setClock(table, me);
  drawControls({ ...present, seats: table.seats }, me, app);
  tellNews(table, me);
  if (openSheet() === "menu") redrawMenu(present, me, app);
  if (!table.hasSummary && openSheet() === "summary") closeSheet();
  if (!table.hasSummary) clearTimeout(summaryTimer);
  else if (!hasSummary) sumUp(app, hasSummary === undefined ? 0 : LAST_RESULT_MS);
  hasSummary = Boolean(table.hasSummary);
}

/**
 * Nobody has asked for the summary, so it waits for whatever they have.
 * @param {App} app
 * @param {number} delayMs
 */
function sumUp(app, delayMs) {
  summaryTimer = setTimeout(() => (app.isFree() ? app.read("summary") : sumUp(app, GIVING_WAY_MS)), delayMs);
}

/**
 * @param {Table} table
 * @param {Me} me
 */
function drawMiddle(table, me) {
  byId("pot").hidden = table.bank === undefined;
  write(byId("bank"), fill(words.bank, table.bank ?? 0));
  write(byId("stake"), table.isResult ? "" : fill(words.stake, table.stake ?? 0));
  fit(byId("pot"), byId("bank").textContent ?? "");
  const hint = me.hint ?? (me.moves && strength(table, me));
  if (!isNew(byId("notes"), [table.notes, hint])) return;
  const notes = [...table.notes.map((text) => element("p", "", text)), ...(hint ? [element("p", "hint", hint)] : [])];
  byId("notes").replaceChildren(...notes);
  byId("middle").classList.toggle("wordy", notes.length >= MANY_NOTES || table.notes.join().length > MANY_LETTERS);
}
