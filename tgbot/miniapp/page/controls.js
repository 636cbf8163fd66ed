// The four buttons under the thumb: only what the server has offered, and each kind in its own slot.

import { resetPicker } from "./amounts.js";
import * as bridge from "./bridge.js";
import { byId, isNew, write } from "./dom.js";
import { meaningOf, showOffer } from "./offers.js";
import { harmless, offer as putOn } from "./taps.js";
import { fill, words } from "./words.js";

// Giving up is on the left, then staying in, then ending the hand, and paying more is on the right.
/** @type {Record<string, number>} */
const SLOTS = { fold: 0, auto: 0, skip: 1, call: 1, auto_call: 1, "all-in": 1, show: 1, blind: 2, declare: 2, compare: 2, bet: 3, raise: 3 };
/** @type {Record<string, string | undefined>} */
const IN_ADVANCE = { fold: "auto", call: "auto_call" };

const nodes = /** @type {HTMLElement[]} */ ([...byId("buttons").children]);
let picked = 0;
/** @type {string | undefined} */
let whyNot;
let redraw = () => {};
let timedOut = false; // remembered after the frames have stopped saying so

/** @param {Me} me */
export const callInAdvance = (me) => me.advance?.find(({ low }) => low);

/**
 * @param {Table} table
 * @param {Me} me
 * @param {App} app
 */
export function drawControls(table, me, app) {
  const hadFocus = byId("controls").contains(document.activeElement);
  const ranges = me.moves?.filter(({ low = 0, high = 0 }) => low < high) ?? [];
  redraw = () => drawButtons(table, me, app);
  if (isNew(byId("picker"), [ranges, words.amount]) && ranges.length) {
    resetPicker(ranges, app, (amount, why) => (([picked, whyNot] = [amount, why]), redraw()));
  }
  byId("picker").hidden = !ranges.length;
  byId("upper").hidden = Boolean(ranges.length);
  redraw();
  drawUpper(table, me, app);
  drawHint(table, me, app);
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  if (hadFocus && !focused?.offsetParent) byId("controls").focus();
}

/**
 * @param {Table} table
 * @param {Me} me
 * @param {App} app
 */
function drawButtons(table, me, app) {
  const row = me.buttons ?? [];
  // Show cards keeps clear of Fold's place, as it comes straight after a fold.
  const [show, others] = row[0]?.do === "show" ? [row.slice(0, 1), row.slice(1)] : [[], row];
  const slotted = me.moves ?? me.advance ?? (others.length ? undefined : show);
  const placed = slotted ? inSlots(slotted) : [...others.slice(0, 1), ...show, ...others.slice(1)];
  const where = slotted ? "" : `row of ${placed.length}`;
  const paid = table.seats.find(({ id }) => id === me.seat)?.paid;
  nodes.forEach((node, at) => {
    const offer = placed[at];
    node.hidden = !offer;
    if (!offer) return putOn(node, "", () => {});
    const { low = 0, high = low } = offer;
    // Someone who reaches for a move in advance means the same move if their turn comes first.
    const tick = IN_ADVANCE[offer.value ?? ""];
    const heirOf = tick && meaningOf({ ...offer, do: tick, value: "on", step: paid }, table, where);
    const amount = Math.min(Math.max(picked, low), high);
    showOffer(node, offer, table, app.choose, { amount, where, heirOf, whyNot: low < high ? whyNot : undefined });
    node.className = me.moves ? `move ${offer.value}` : me.advance ? "toggle" : offer.isMain ? "main" : `do-${offer.do}`;
    node.classList.toggle("wide", Boolean(slotted) && !me.advance && at === 1 && !placed[2]);
    if (me.advance) node.setAttribute("aria-pressed", String(Boolean(offer.isOn)));
    else node.removeAttribute("aria-pressed");
  });
  byId("buttons").className = slotted ? "slots" : "";
  // A tap on a button that has just gone lands here.
  putOn(byId("buttons"), placed.map((offer) => offer && meaningOf(offer, table, where)).join(), () => {});
}

/** @param {Offer[]} offers */
function inSlots(offers) {
  /** @type {(Offer | undefined)[]} */
  const placed = nodes.map(() => undefined);
  for (const offer of offers) {
    const own = SLOTS[offer.do === "move" ? (offer.value ?? "") : offer.do];
    placed[placed[own] ? placed.lastIndexOf(undefined) : own] = offer;
  }
  return placed;
}

/**
 * @param {Table} table
 * @param {Me} me
 * @param {App} app
 */
function drawUpper(table, me, app) {
  const aside = byId("aside");
  const wayBack = me.advance && me.menu?.find(({ isMain }) => isMain);
  const { inviteLink, ownTable, coach } = me;
  /** @type {(label: string, act: () => void) => void} */
  const link = (label, act) => (write(aside, label), harmless(aside, act));
  aside.hidden = false;
  write(byId("open-rules"), words.rules);
  // Alone in a club, a friend is needed sooner than the rules, which the menu has too.
  const invitation = table.seats.length < 2 && inviteLink;
  byId("invite").hidden = !invitation;
  write(byId("invite"), words.invite);
  if (invitation) harmless(byId("invite"), () => bridge.open(invitation));
  byId("open-rules").hidden = Boolean(invitation || !me.isSeated || table.hand || table.clock || table.label);
  if (wayBack) showOffer(aside, wayBack, table, app.choose);
  else if (ownTable && !me.isParting) link(words.ownTable, () => app.watch(ownTable));
  else if (table.isOver) link(words.home, () => app.go("home"));
  else if (me.mayChooseGame) link(`🎲 ${words.game}`, () => app.read("games"));
  else if (coach?.do === "review" && me.isSeated && !me.isParting) showOffer(aside, coach, table, app.choose);
  else aside.hidden = true;
  byId("open-tables").hidden = !table.label;
  byId("open-react").hidden = !me.isSeated;
  write(byId("status"), aside.hidden ? statusOf(table, me) : "");
}

/**
 * It is in the header, since one's turn leaves no room under the thumb.
 * @param {Table} table
 * @param {Me} me
 * @param {App} app
 */
function drawHint(table, { coach }, app) {
  const node = byId("ask-hint");
  node.hidden = coach?.do !== "hint";
  if (!coach || node.hidden) return;
  node.title = coach.label;
  node.setAttribute("aria-label", coach.label);
  harmless(node, () => app.choose(coach, table));
}

/**
 * @param {Table} table
 * @param {Me} me
 */
function statusOf(table, me) {
  const mover = !table.isResult && table.seats.find((seat) => seat.isAwaited);
  timedOut = !me.isSeated && (timedOut || Boolean(me.hasTimedOut));
  if (me.moves || me.advance) return me.moves ? words.yourMove : words.advance;
  if (me.status || me.isParting) return me.status ?? "";
  if (!me.isSeated) return timedOut ? words.timedOut : words.watching;
  return mover ? fill(words.toMove, mover.name) : "";
}
