// Wires the page together. It holds no rules: it draws a frame, and sends what is tapped.

import * as bridge from "./bridge.js";
import { setClock } from "./clock.js";
import { drawControls } from "./controls.js";
import { byId, element } from "./dom.js";
import { drawHand, strength } from "./hand.js";
import { Line } from "./line.js";
import { tellNews } from "./news.js";
import { banner, door, toast, withdraw } from "./notices.js";
import { drawSeats } from "./seats.js";
import { closePlaces, showMenu, showSheet } from "./sheets.js";
import { guardTaps } from "./taps.js";
import { fill, learn, words } from "./words.js";

const LAST_SHOWDOWN_MS = 4000; // before a tournament's places cover it

let view = null;
let start = bridge.startParameter;
let isMinimised = false;
let trouble = null;
let confirmed = null; // the turn that this socket has told the server it has drawn

const frames = {
  words: learnWords,
  view: show,
  sheet: (sheet) => showSheet(sheet, order),
  done({ refusal, note }) {
    byId("controls").setAttribute("aria-busy", "false");
    if (refusal) bridge.buzz("error");
    if (refusal || note) toast(refusal ?? note);
    else withdraw(words.queued);
  },
  goodbye({ text, close, isFinal }) {
    trouble = text;
    if (isFinal || !view) door(text, [[close, bridge.close]]);
  },
  choice: ({ text, tables }) => door(text, tables.map((table) => [table.label, () => goTo(table.start)])),
};

const line = new Line({
  hello: () => ({ initData: bridge.initData, start, looked: view?.me.hand ? view.table.serial : 0 }),
  isVisible: () => !document.hidden && !isMinimised,
  isPlayer: () => !view || Boolean(view.me.isSeated),
  frame: (frame) => frames[frame.is]?.(frame),
  lost() {
    confirmed = null;
    if (view) banner(trouble ?? words.connecting);
    if (line.pending && !trouble) toast(words.queued);
  },
});

function goTo(place) {
  start = place;
  line.connect();
}

function learnWords(frame) {
  learn(frame);
  const labels = { "open-last": words.lastHand, "open-menu": words.menu, "close-sheet": words.close };
  for (const [id, label] of Object.entries(labels)) {
    byId(id).title = label;
    byId(id).setAttribute("aria-label", label);
  }
}

function show(frame) {
  const before = view;
  const { table, me } = (view = frame);
  trouble = null;
  banner(null);
  if (before && isCallOff(before, frame)) toast(words.callOff);
  if (before && before.table.serial !== table.serial) withdraw(words.joined);
  byId("door").hidden = true;
  byId("table").hidden = false;
  byId("title").textContent = table.title;
  byId("about").replaceChildren(...(table.about ?? []).map((text) => element("div", {}, text)));
  drawSeats(table, me);
  drawHand(table, me, order);
  drawMiddle(table, me);
  setClock(frame);
  drawControls(table, me, order);
  tellNews(before, frame);
  if (me.isAwaited && confirmed !== `${table.id} ${table.step}`) {
    confirmed = `${table.id} ${table.step}`;
    line.report();
  }
  if (!table.hasPlaces) closePlaces();
  else if (!before?.table.hasPlaces) {
    setTimeout(() => view.table.hasPlaces && read("places"), before ? LAST_SHOWDOWN_MS : 0);
  }
}

const paidBy = ({ table, me }) => table.seats.find(({ id }) => id === me.seat)?.paid ?? 0;

/** Whether the reader had ticked a call, and that turn now has another price. */
function isCallOff(before, frame) {
  const { advance, moves } = frame.me;
  const isSameTurn = before.table.serial === frame.table.serial && paidBy(before) === paidBy(frame);
  const isRepriced = moves || (advance && advance.call !== before.me.advance?.call);
  return before.me.advance?.calls && isSameTurn && isRepriced;
}

function drawMiddle(table, me) {
  byId("pot").hidden = table.bank === undefined;
  byId("bank").textContent = fill(words.bank, table.bank ?? 0);
  byId("stake").textContent = table.isResult ? "" : fill(words.stake, table.stake ?? 0);
  const notes = table.notes.map((text) => element("p", {}, text));
  const hint = me.hint ?? (me.moves && strength(table, me));
  if (hint) notes.push(element("p", { className: "hint" }, hint));
  byId("notes").replaceChildren(...notes);
}

/** Returns whether it has been sent, or will be. */
function order(deed) {
  // A tick that waited for the connection would neither show nor be able to be taken back.
  const isRefused = !line.isOpen && !line.pending && deed.do.startsWith("auto_");
  if (!line.isOpen) toast(isRefused ? words.offline : words.queued);
  if (line.pending || isRefused) return false;
  const { id, hand, step } = view.table;
  if (line.isOpen) toast("");
  byId("controls").setAttribute("aria-busy", "true");
  line.order({ table: id, hand, step, paid: paidBy(view), ...deed });
  return true;
}

const read = (sheet) => (line.isOpen ? line.ask({ is: "read", sheet }) : toast(words.offline));

byId("open-last").onclick = () => read("last");
byId("open-menu").onclick = () => showMenu(view.table, view.me, order, read);
document.addEventListener("visibilitychange", () => line.report(true));
bridge.on("visibility_changed", ({ is_visible: isVisible }) => {
  isMinimised = !isVisible;
  line.report(true);
});

guardTaps();
bridge.start();
line.connect();
