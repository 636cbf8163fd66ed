// A tap means what was under the finger when it came down, and it counts or says why not.
// Only a button that has just come, or changed its meaning or its price, makes the finger wait.

import * as bridge from "./bridge.js";
import { element } from "./dom.js";
import { toast } from "./notices.js";
import { words } from "./words.js";

const SETTLE_MS = 800; // longer than a double tap, or the time that it takes to stop one's thumb
const SLIP_PX = 30;

/**
 * @typedef {object} Slot
 * @property {string | null} meaning None for a button that can do no harm, and so never waits.
 * @property {() => void} act
 * @property {number} since
 * @property {string} why What a tap is told while it waits.
 */

/** @type {WeakMap<Element, Slot>} */
const slots = new WeakMap();
/** @type {{ slot: Slot, node: Element, why: string | null, x: number, y: number } | null} */
let aim = null;
let hasActed = false; // so the click that follows is the same tap
let uncoveredAt = -Infinity;
let playedAt = -Infinity;

/**
 * For a button that plays something.
 * @param {Element} node
 * @param {string} meaning
 * @param {() => void} act
 * @param {string} [heirOf] An earlier meaning, for which this one is as good.
 */
export function offer(node, meaning, act, heirOf) {
  const old = slots.get(node);
  if (old && (old.meaning === meaning || old.meaning === heirOf)) slots.set(node, { ...old, meaning, act });
  else {
    slots.set(node, { meaning, act, since: 0, why: "" });
    hold(node, words.changed);
  }
}

/**
 * @param {Element} node
 * @param {() => void} act
 */
export function harmless(node, act) {
  slots.set(node, { meaning: null, act, since: 0, why: "" });
}

/**
 * Make a button wait from now. A tap meanwhile is told `why`.
 * @param {Element} node
 * @param {string} why
 */
export function hold(node, why) {
  const slot = slots.get(node);
  if (!slot) return;
  slots.set(node, { ...slot, since: performance.now(), why });
  // A style sheet dims it for as long. Its two names for that take turns, so that it starts afresh.
  node.setAttribute("data-settling", node.getAttribute("data-settling") === "a" ? "b" : "a");
}

/** Something that lay over the buttons has gone. */
export function uncover() {
  uncoveredAt = performance.now();
}

const isJustUncovered = () => performance.now() - uncoveredAt < SETTLE_MS;

/** For a control that the browser works. A finger that may have been meant for what has gone is told so. */
export function isStray() {
  if (!isJustUncovered()) return false;
  refuse(words.changed);
  return true;
}

/**
 * @param {string} label
 * @param {string} className
 * @param {() => void} act
 * @param {string} [meaning] Unless it is harmless.
 */
export function button(label, className, act, meaning) {
  const node = element("button", className, label);
  node.setAttribute("type", "button");
  if (meaning) offer(node, meaning, act);
  else harmless(node, act);
  return node;
}

export function listenForTaps() {
  addEventListener("pointerdown", (event) => {
    hasActed = false;
    aim = event.isPrimary && event.button === 0 ? aimAt(event) : aim;
  });
  addEventListener("pointercancel", () => (aim = null));
  addEventListener("pointerup", (event) => {
    if (!aim || !event.isPrimary) return;
    const isNear = Math.hypot(event.clientX - aim.x, event.clientY - aim.y) < SLIP_PX;
    hasActed = true;
    if (isNear || aim.node.contains(document.elementFromPoint(event.clientX, event.clientY))) fire(aim);
    aim = null;
  });
  // A browser follows a touch with a mouse's events, on whatever is there by then: the slider, say.
  addEventListener("touchend", (event) => {
    if (!hasActed || !isJustUncovered() || !event.cancelable) return;
    event.preventDefault();
    hasActed = false;
  });
  // From a keyboard or a screen reader.
  addEventListener("click", (event) => {
    const found = !hasActed && aimAt(event);
    hasActed = false;
    if (found) fire(found);
  });
  addEventListener("keydown", (event) => {
    hasActed = false;
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

/** @param {MouseEvent} event */
function aimAt({ target, clientX: x, clientY: y }) {
  const tapped = /** @type {Element} */ (target);
  const node = tapped.closest("button, #felt") ?? tapped;
  const slot = slots.get(node);
  if (!slot) return null;
  const why = performance.now() - slot.since < SETTLE_MS ? slot.why : isJustUncovered() ? words.changed : null;
  return { slot, node, why: slot.meaning === null ? null : why, x, y };
}

/** @param {{ slot: Slot, node: Element, why: string | null }} tap */
function fire({ slot, node, why }) {
  if (why === null) {
    if (slot.meaning !== null && node.matches("button")) hold(node, words.twice);
    if (slot.meaning !== null) playedAt = performance.now();
    slot.act();
  } else if (why) {
    // It may be half of a double tap, whose other half must not count either.
    if (why === words.changed) hold(node, words.twice);
    refuse(why);
  }
}

/** @param {string} why */
function refuse(why) {
  toast(why === words.changed && performance.now() - playedAt < SETTLE_MS ? words.twice : why);
  bridge.buzz("error");
}
