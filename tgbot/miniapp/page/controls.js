// The buttons under the thumb: only what the server has offered this reader.

import { amountPicker } from "./amounts.js";
import * as bridge from "./bridge.js";
import { button, byId, element, isNew } from "./dom.js";
import { toast } from "./notices.js";
import { DOUBLE_TAP_MS } from "./taps.js";
import { fill, moveLabel, words } from "./words.js";

// Moves in advance come under the thumb that has just moved, and are never urgent.
const ADVANCE_GUARD_MS = 1000;
const NEW_PRICE_GUARD_MS = 2000; // long enough to read why
// Giving up is on the left, staying in is in the middle, and paying more is on the right.
const ORDER = ["fold", "blind", "skip", "call", "all-in", "show", "declare", "compare", "bet", "raise"];
const LARGE_BLIND_SHARE = 5;

let guardedUntil = 0;
let mayProlongGuard = false;
let advancePrice = null; // of the call that is on offer in advance
let isRepriced = false; // the turn has come, and that call is not among its moves
let timedOut = false; // remembered after the frames have stopped saying so

const offersCall = (me, price) => me.moves?.some(([kind, low]) => kind === "call" && low === price);

export function drawControls(table, me, order) {
  const box = byId("controls");
  const offer = me.moves ? [table.step, me.moves] : me.advance ? ["advance", me.advance.call] : me.buttons;
  const isNewOffer = isNew(byId("buttons"), [offer, table.isOver, table.id]);
  const status = me.moves || me.advance ? "" : statusOf(table, me);
  if (!isNew(box, [offer, me.advance, table.isOver, table.id, status, me.isAway, words.advance])) return;
  const focused = box.contains(document.activeElement) && [...byId("buttons").children].indexOf(document.activeElement);
  const [upper, buttons] = me.moves
    ? turn(table, me, order)
    : me.advance
      ? inAdvance(table, me, order)
      : [caption(status), between(table, me, order)];
  byId("upper").replaceChildren(...upper);
  byId("buttons").replaceChildren(...buttons);
  if (isNewOffer) {
    guard(me.advance ? ADVANCE_GUARD_MS : DOUBLE_TAP_MS);
    mayProlongGuard = true;
    isRepriced = Boolean(advancePrice && me.moves && !offersCall(me, advancePrice));
    advancePrice = me.advance?.call;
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
const chipsOf = (table, me) => table.seats.find(({ id }) => id === me.seat).chips;
const isCostly = (amount, chips) => 2 * amount > chips;

function turn(table, me, order) {
  const chips = chipsOf(table, me);
  const moves = me.moves.map(([kind, low, high]) => ({ kind, low, high, amount: low }));
  moves.sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
  let warned = null;
  for (const move of moves) {
    move.node = button(moveLabel(move.kind, move.low), `move ${move.kind}`, () => {
      const { kind, amount } = move;
      const isLargeBlind = kind === "blind" && LARGE_BLIND_SHARE * amount > chips;
      const warning = isCostly(amount, chips) ? words.costly : isLargeBlind && words.unseen;
      if (!warning || warned === moveLabel(kind, amount)) return order({ do: "move", kind, amount });
      warned = moveLabel(kind, amount);
      toast(fill(warning, warned));
    });
  }
  const ranges = moves.filter(({ low, high }) => low < high);
  const choose = (amount) => {
    const labels = () => moves.map(({ node }) => node.textContent);
    for (const move of ranges) {
      move.amount = Math.min(Math.max(amount, move.low), move.high);
      move.node.textContent = moveLabel(move.kind, move.amount);
    }
    if (warned && !labels().includes(warned)) {
      warned = null;
      toast("");
    }
  };
  const upper = ranges.length ? amountPicker(ranges, choose) : caption(words.yourMove);
  return [upper, moves.map(({ node }) => node)];
}

function inAdvance(table, me, order) {
  const { folds, calls, call } = me.advance;
  const toggle = (label, isOn, onclick) => {
    const node = button(label, "toggle", onclick);
    node.setAttribute("aria-pressed", isOn);
    return node;
  };
  const buttons = [toggle(moveLabel("fold"), folds, () => order({ do: "auto_fold", yes: !folds }))];
  if (call !== null) {
    let mustAsk = !calls && isCostly(call, chipsOf(table, me));
    const choose = () => {
      if (mustAsk) {
        mustAsk = false;
        return toast(fill(words.costly, moveLabel("call", call)));
      }
      order({ do: "auto_call", yes: !calls, amount: call });
    };
    buttons.push(toggle(moveLabel("call", call), calls, choose));
  }
  return [me.isAway ? [button(words.join, "back-in", () => order({ do: "join" }))] : caption(words.advance), buttons];
}

function statusOf(table, me) {
  const mover = !table.isResult && table.seats.find((seat) => seat.isAwaited);
  timedOut = !me.isSeated && (timedOut || me.hasTimedOut);
  if (table.isOver) return "";
  if (!me.isSeated) return timedOut ? words.timedOut : words.watching;
  return mover ? fill(words.toMove, mover.name) : "";
}

function between(table, me, order) {
  if (table.isOver) return [button(words.back, "main", bridge.close)];
  return (me.buttons ?? []).map(({ label, isMain, ...deed }) =>
    button(label, isMain ? "main" : deed.do, () => order(deed)),
  );
}
