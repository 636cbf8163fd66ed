// What is shown for a moment and at once: a reaction at its seat, or cards from the last hand.

import { element } from "./dom.js";
import { isOn } from "./memory.js";
import { speak, toast } from "./notices.js";
import { seatNode } from "./seats.js";

const REACTION_MS = 3000;

/** @type {Set<string>} */
let seen = new Set();

/** @param {Table} table */
export function showFlashes({ flashes = [], seats }) {
  const known = seen;
  seen = new Set(flashes.map(({ at, seat }) => `${at} ${seat}`));
  for (const { at, seat, reaction, text } of flashes) {
    if (known.has(`${at} ${seat}`)) continue;
    if (text) toast(text);
    if (!reaction || !isOn("reactions")) continue;
    const bubble = element("span", "reaction", reaction);
    bubble.setAttribute("aria-hidden", "true");
    seatNode(seat)?.append(bubble);
    setTimeout(() => bubble.remove(), REACTION_MS);
    speak(`${seats.find(({ id }) => id === seat)?.name}: ${reaction}`);
  }
}
