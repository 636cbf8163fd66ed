// The buttons under the thumb: only what the server has offered this player.

import { amountPicker } from "./amounts.js";
import * as bridge from "./bridge.js";
import { button, byId, element, isNew } from "./dom.js";
import { toast } from "./notices.js";
import { asking, labelOf, warningOf } from "./offers.js";
import { DOUBLE_TAP_MS } from "./taps.js";
import { fill, words } from "./words.js";

// Moves in advance come under the thumb that has just moved, and are never urgent.
const ADVANCE_GUARD_MS = 1000;
const NEW_PRICE_GUARD_MS = 2000; // long enough to read why
// Giving up is on the left, staying in is in the middle, and paying more is on the right.
const ORDER = ["fold", "blind", "skip", "call", "all-in", "show", "declare", "compare", "bet", "raise"];

let guardedUntil = 0;
let mayProlongGuard = false;
let advancePrice = null; // of the call that is on offer in advance
let isRepriced = false; // the turn has come, and that call is not among its moves
let timedOut = false; // remembered after the frames have stopped saying so

export const callInAdvance = (me) => me.advance?.find(({ low }) => low);
const offersCall = (me, price) => me.moves?.some(({ value, low }) => value === "call" && low === price);

export function drawControls(table, me, choose) {
  const box = byId("controls");
  const offer = me.moves ?? (me.advance ? ["advance", callInAdvance(me)?.low] : me.buttons);
  const isNewOffer = isNew(byId("buttons"), [offer, table.isOver, table.id]);
  const status = me.moves || me.advance ? "" : statusOf(table, me);
  if (!isNew(box, [offer, me.advance, table.isOver, table.id, status, me.menu, words.advance])) return;
  const focused = box.contains(document.activeElement) && [...byId("buttons").children].indexOf(document.activeElement);
  const [upper, buttons] = me.moves
    ? turn(me, choose)
    : me.advance
      ? inAdvance(me, choose)
      : [caption(status), between(table, me, choose)];
  byId("upper").replaceChildren(...upper);
  byId("buttons").replaceChildren(...buttons);
  if (isNewOffer) {
    guard(me.advance ? ADVANCE_GUARD_MS : DOUBLE_TAP_MS);
    mayProlongGuard = true;
    isRepriced = Boolean(advancePrice && me.moves && !offersCall(me, advancePrice));
    advancePrice = callInAdvance(me)?.low;
  }
  if (focused !== false) ((!isNewOffer && buttons[focused]) || box).focus();
}

/** New buttons wait, so a tap that was meant for the old ones does nothing. */
function guard(milliseconds) {
  guardedUntil = Math.max(guardedUntil, performance.now() + milliseconds);
  byId("buttons").inert = true;
  setTimeout(() => (byId("buttons").inert = performance.now() < guardedUntil), milliseconds + 5);
}

// A tap on dimmed buttons may be half of a double tap, so they must not light up for the other half.
// That holds once, or whoever keeps tapping would never get to move.
byId("controls").onclick = ({ target }) => {
  if (target.id !== "controls" || !byId("buttons").inert || !mayProlongGuard) return;
  mayProlongGuard = false;
  guard(isRepriced ? NEW_PRICE_GUARD_MS : DOUBLE_TAP_MS);
  if (isRepriced) toast(words.callOff);
};

const caption = (text) => [element("p", {}, text)];

function turn(me, choose) {
  const offers = [...me.moves].sort((a, b) => ORDER.indexOf(a.value) - ORDER.indexOf(b.value));
  let [picked, warned] = [0, null];
  const cost = ({ low = 0, high = 0 }) => Math.min(Math.max(picked, low), high);
  const label = (offer) => labelOf(offer, cost(offer));
  const buttons = offers.map((offer) =>
    button(label(offer), `move ${offer.value}`, () => {
      const warning = warningOf(offer, cost(offer));
      if (!warning || warned === label(offer)) return choose(offer, cost(offer));
      warned = label(offer);
      toast(warning);
    }),
  );
  const pick = (amount) => {
    picked = amount;
    offers.forEach((offer, at) => (buttons[at].textContent = label(offer)));
    if (warned && !offers.map(label).includes(warned)) {
      warned = null;
      toast("");
    }
  };
  const ranges = offers.filter(({ low, high }) => low < high);
  return [ranges.length ? amountPicker(ranges, pick) : caption(words.yourMove), buttons];
}

function inAdvance(me, choose) {
  const buttons = me.advance.map((offer) => {
    const node = button(labelOf(offer), "toggle", asking(offer, toast, choose));
    node.setAttribute("aria-pressed", Boolean(offer.isOn));
    return node;
  });
  const wayBack = me.menu.find(({ isMain }) => isMain);
  return [wayBack ? [button(wayBack.label, "back-in", () => choose(wayBack))] : caption(words.advance), buttons];
}

function statusOf(table, me) {
  const mover = !table.isResult && table.seats.find((seat) => seat.isAwaited);
  timedOut = !me.isSeated && (timedOut || me.hasTimedOut);
  if (table.isOver) return "";
  if (!me.isSeated) return timedOut ? words.timedOut : words.watching;
  return mover ? fill(words.toMove, mover.name) : "";
}

function between(table, me, choose) {
  if (table.isOver) return [button(words.back, "main", bridge.close)];
  return (me.buttons ?? []).map((offer) =>
    button(labelOf(offer), offer.isMain ? "main" : `do-${offer.do}`, asking(offer, toast, choose)),
  );
}
