// Wires the page together. It draws a frame, and hands back the offer that is tapped.

import * as bridge from "./bridge.js";
import { setClock } from "./clock.js";
import { callInAdvance, drawControls } from "./controls.js";
import { byId, element } from "./dom.js";
import { drawHand, strength } from "./hand.js";
import { Line } from "./line.js";
import { tellNews } from "./news.js";
import { banner, cover, toast, withdraw } from "./notices.js";
import { drawSeats } from "./seats.js";
import { closePlaces, showMenu, showSheet, withdrawCallMe } from "./sheets.js";
import { guardTaps } from "./taps.js";
import { fill, learn, words } from "./words.js";

const LAST_SHOWDOWN_MS = 4000; // before a tournament's places cover it

let view = null;
let start = bridge.startParameter;
let isMinimised = false;
let trouble = null;
let lastNote = null; // what a tap has led to, which the next hand outdates
let confirmed = null; // the turn that this socket has told the server it has drawn

const frames = {
  words: learnWords,
  view: show,
  sheet: (sheet) => showSheet(sheet, choose),
  done({ refusal, note }) {
    byId("controls").setAttribute("aria-busy", "false");
    if (refusal) bridge.buzz("error");
    lastNote = note;
    if (refusal || note) toast(refusal ?? note);
    else withdraw(words.queued);
  },
  goodbye({ text, close, isFinal }) {
    trouble = text;
    if (isFinal || !view) cover(text, [[close, bridge.close]]);
  },
  choice: ({ text, tables }) => cover(text, tables.map((table) => [table.label, () => goTo(table.start)])),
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
  if (before && before.table.serial !== table.serial) withdraw(lastNote);
  byId("cover").hidden = true;
  byId("table").hidden = false;
  byId("title").textContent = table.title;
  byId("about").replaceChildren(...(table.about ?? []).map((text) => element("div", {}, text)));
  drawSeats(table, me);
  drawHand(table, me, choose);
  drawMiddle(table, me);
  setClock(frame);
  drawControls(table, me, choose);
  tellNews(before, frame);
  if (me.isAwaited && confirmed !== `${table.id} ${table.step}`) {
    confirmed = `${table.id} ${table.step}`;
    line.report();
  }
  if (!me.callLink) withdrawCallMe();
  if (!table.hasPlaces) closePlaces();
  else if (!before?.table.hasPlaces) {
    setTimeout(() => view.table.hasPlaces && read("places"), before ? LAST_SHOWDOWN_MS : 0);
  }
}

/** Whether the player had ticked a call, and that turn now has another price. */
function isCallOff(before, { table, me }) {
  const ticked = callInAdvance(before.me);
  const paid = table.seats.find(({ id }) => id === me.seat)?.paid;
  const isSameTurn = ticked?.isOn && before.table.serial === table.serial && ticked.step === paid;
  return isSameTurn && (me.moves || (me.advance && callInAdvance(me)?.low !== ticked.low));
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

function choose(offer, amount = offer.low) {
  // A tick that waited for the connection would neither show nor be able to be taken back.
  const isRefused = !line.isOpen && !line.pending && view.me.advance?.some((each) => each.do === offer.do);
  if (!line.isOpen) toast(isRefused ? words.offline : words.queued);
  if (line.pending || isRefused) return;
  if (line.isOpen) toast("");
  byId("controls").setAttribute("aria-busy", "true");
  const { do: action, value, step, hand = view.table.hand } = offer;
  line.tap({ do: action, table: view.table.id, hand, step, value, amount });
}

const read = (sheet) => (line.isOpen ? line.ask({ is: "read", sheet }) : toast(words.offline));

byId("open-last").onclick = () => read("last");
byId("open-menu").onclick = () => showMenu(view.table, view.me, choose, read);
document.addEventListener("visibilitychange", () => line.report(true));
bridge.on("visibility_changed", ({ is_visible: isVisible }) => {
  isMinimised = !isVisible;
  line.report(true);
});

guardTaps();
bridge.start();
line.connect();
