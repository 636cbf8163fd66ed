// Wires the page together. It draws the frames that come, and hands back the offer that is tapped.

/// <reference path="frames.d.ts" />

import { takeAmount } from "./amounts.js";
import * as bridge from "./bridge.js";
import { noteTime } from "./clock.js";
import { callInAdvance } from "./controls.js";
import { cover, showHome, showTable } from "./cover.js";
import { byId } from "./dom.js";
import { drawFelt } from "./felt.js";
import { showFlashes } from "./flashes.js";
import { Line } from "./line.js";
import { isOn, recall, remember } from "./memory.js";
import { showMenu } from "./menu.js";
import { banner, toast, withdraw } from "./notices.js";
import { Playback } from "./playback.js";
import { noteSeal } from "./seals.js";
import { listenForClosing, openSheet, showSheet } from "./sheets.js";
import { startSound } from "./sounds.js";
import { button, harmless, listenForTaps } from "./taps.js";
import { learn, words } from "./words.js";

const BRIEF_DROP_MS = 1200;
const WAKING_MS = 5000; // for an answer, after the page has been out of sight
const LOOK_AGAIN_MS = 5000; // at the home screen, or while the player vouches for this page

/** @type {View | null} */
let view = null;
let start = bridge.startParameter;
/** @type {string | undefined} */
let wish;
let isMinimised = false;
/** @type {string | null} */
let trouble = null;
/** @type {string | null} */
let lastNote = null; // what a tap has led to, which the next hand outdates
let confirmed = ""; // the turn that this socket has told the server it has drawn
let isUnbroken = false; // whether `view` came by this socket
let isReading = false; // a sheet that has yet to come
let lookAgain = 0;
const secret = recall("secret", "") || crypto.getRandomValues(new Uint32Array(4)).join("-");
remember("secret", secret);

/** @type {App} */
const app = {
  choose(offer, table, amount = offer.low) {
    const { do: action, value, step, hand = table.hand } = offer;
    const choice = { do: action, table: table.id, hand, step, value, amount };
    // A turn takes one move, so another must not be promised behind it.
    const same = action === "move" ? { do: action, table: table.id, step } : choice;
    const isUnderWay = line.pending.some((tap) => JSON.stringify({ ...tap, ...same }) === JSON.stringify(tap));
    // A tick that waited for the connection would neither show nor be able to be taken back.
    if (!line.isOpen && action.startsWith("auto")) return toast(words.offline);
    if (isUnderWay) return toast(words.underWay);
    toast(line.isOpen ? "" : words.queued);
    byId("controls").setAttribute("aria-busy", "true");
    line.tap(choice);
  },
  read(sheet, number) {
    if (!line.isOpen) return toast(words.offline);
    isReading = true;
    line.ask({ is: "read", sheet, number });
  },
  isFree: () => line.isOpen && !isReading && !openSheet(),
  watch(table) {
    if (!line.isOpen) return toast(words.offline);
    if (view?.me.isAwaited && table !== view.table.id) return toast(words.yourMove);
    line.ask({ is: "watch", table });
  },
  readAmount(text) {
    if (line.isOpen) line.ask({ is: "amount", text });
    return line.isOpen;
  },
  go(place, wished) {
    if (line.pending.length) return toast(words.underWay);
    clearTimeout(lookAgain);
    [start, wish, view] = [place, wished, null];
    playback.reset();
    line.connect();
  },
  report: () => line.report(),
};

const playback = new Playback((table, me, present) => drawFelt(table, me, present, app));

const line = new Line({
  hello: () => ({ initData: bridge.initData, start, wish, secret, watches: view?.table.id, looked: view?.me.hand ? view.table.serial : 0 }),
  state: () => ({ isVisible: !document.hidden && !isMinimised, turnsCards: isOn("turnCards") }),
  isPlayer: () => !view || Boolean(view.me.isSeated),
  isAwaited: () => Boolean(view?.me.isAwaited),
  frame: hear,
  silent: () => banner(words.connecting),
  lost() {
    if (isUnbroken && line.pending.length && !trouble) toast(words.queued);
    else if (isReading) toast(words.offline);
    [confirmed, isUnbroken, isReading] = ["", false, false];
    if (view) banner(trouble ?? words.connecting, BRIEF_DROP_MS);
    else if (wish) toast(words.connecting);
  },
});

/** @param {Frame} frame */
function hear(frame) {
  if (line.isOpen) banner(null);
  switch (frame.is) {
    case "words":
      return learnWords(frame);
    case "view":
      return show(frame);
    case "sheet":
      isReading = false;
      if (frame.sheet === "summary" && !view?.table.hasSummary) return; // A rematch has overtaken it.
      return view && showSheet(frame, view.table, app);
    case "amount":
      return takeAmount(frame.text, frame.amount);
    case "done":
      return tellOutcome(frame.refusal, frame.note);
    case "home":
      showHome(frame, app);
      return goAgainSoon("home");
    case "go":
      if (frame.link) bridge.open(frame.link);
      if (frame.note) toast(frame.note);
      return app.go(frame.start);
    case "goodbye": {
      const { text, close, link, confirm = "", isFinal } = frame;
      const vouching = link ? [button(confirm, "main", () => bridge.open(link))] : [];
      trouble = text;
      if (isFinal || !view) cover(text, [...vouching, button(close, link ? "" : "main", bridge.close)]);
      return link && goAgainSoon(start);
    }
  }
}

/** @param {string} place */
function goAgainSoon(place) {
  lookAgain = setTimeout(() => (document.hidden ? goAgainSoon(place) : app.go(place)), LOOK_AGAIN_MS);
}

/** @param {Words} frame */
function learnWords(frame) {
  learn(frame);
  const labels = {
    "open-log": words.log,
    "open-menu": words.menu,
    "open-tables": words.tables,
    "open-react": words.react,
    "close-sheet": words.close,
  };
  for (const [id, label] of Object.entries(labels)) {
    byId(id).title = label;
    byId(id).setAttribute("aria-label", label);
  }
}

/** @param {View} frame */
function show(frame) {
  const { table, me } = frame;
  if (view && isCallOff(view, frame)) toast(words.callOff);
  if (view && view.table.serial !== table.serial) withdraw(lastNote);
  noteSeal(table, isUnbroken);
  [view, trouble, isUnbroken] = [frame, null, true];
  showTable();
  noteTime(frame);
  playback.add(frame);
  showFlashes(table);
  if (me.isAwaited && confirmed !== `${table.id} ${table.step}`) {
    confirmed = `${table.id} ${table.step}`;
    line.report();
  }
}

/**
 * @param {string | null} refusal
 * @param {string | null} note
 */
function tellOutcome(refusal, note) {
  byId("controls").setAttribute("aria-busy", String(line.pending.length > 0));
  if (refusal) bridge.buzz("error");
  lastNote = note;
  if (refusal || note) toast(refusal ?? note ?? "");
  else [words.queued, words.underWay].forEach(withdraw);
}

/**
 * Whether the player had ticked a call, and that turn now has another price.
 * @param {View} before
 * @param {View} after
 */
function isCallOff(before, { table, me }) {
  const ticked = callInAdvance(before.me);
  const paid = table.seats.find(({ id }) => id === me.seat)?.paid;
  const isSameTurn = ticked?.isOn && before.table.serial === table.serial && ticked.step === paid;
  return isSameTurn && (me.moves || (me.advance && callInAdvance(me)?.low !== ticked.low));
}

harmless(byId("open-log"), () => app.read("log"));
harmless(byId("open-tables"), () => app.read("tables"));
harmless(byId("open-rules"), () => app.read("rules"));
harmless(byId("open-react"), () => app.read("react"));
harmless(byId("open-menu"), () => view && showMenu(view.table, view.me, app));
document.addEventListener("visibilitychange", () => line.report(WAKING_MS));
bridge.on("visibility_changed", ({ is_visible: isVisible }) => {
  isMinimised = !isVisible;
  line.report(WAKING_MS);
});
bridge.on("write_access_requested", ({ status }) => status === "allowed" && toast(words.called));
listenForTaps();
listenForClosing();
startSound();
bridge.start();
line.connect();
