// The player's own cards. The server sends them after a tap, or once no blind is at stake.

import { backs, faces, spoken } from "./cards.js";
import { byId, element, isNew } from "./dom.js";
import { fit } from "./fit.js";
import { turnOver } from "./motion.js";
import { harmless, offer } from "./taps.js";
import { fill, words } from "./words.js";

/** @type {number | undefined} */
let coveredIn; // the hand in which the player has turned them face down again

/**
 * @param {Table} table
 * @param {Me} me
 * @param {App} app
 */
export function drawHand(table, me, app) {
  const seat = table.seats.find(({ id }) => id === me.seat);
  const node = byId("hand");
  node.hidden = !seat || me.isBlind === undefined;
  if (!seat || node.hidden) return;
  const hand = seat.shown ?? (coveredIn === table.serial ? undefined : me.hand);
  node.classList.toggle("out", Boolean(seat.isOut));
  node.classList.toggle("winner", Boolean(seat.isWinner));
  const look = () => app.choose({ do: "look", label: "" }, table);
  const turn = () => {
    coveredIn = hand ? table.serial : undefined;
    drawHand(table, me, app);
  };
  // Cards that have just turned up must not be put down by a tap that was meant to lift them.
  if (hand && !seat.shown) offer(node, `cover ${table.serial}`, turn);
  else if (me.hand || seat.shown) harmless(node, turn);
  else if (me.isBlind) offer(node, `look ${table.id} ${table.hand}`, look);
  else harmless(node, look);
  if (isNew(byId("own-cards"), hand?.cards ?? null)) {
    byId("own-cards").replaceChildren(...(hand ? faces(hand) : backs()));
    if (hand) turnOver(byId("own-cards"));
  }
  const prompt = me.isBlind && !me.hand ? words.lookBlind : words.look;
  const worth = hand ? [element("b", "", String(hand.points)), hand.worth] : [prompt.replace(" (", "\n(")];
  byId("worth").replaceChildren(...worth);
  fit(byId("worth"), hand?.worth ?? prompt);
  byId("hand-name").textContent = hand ? `${spoken(hand)}. ${seat.shown ? "" : words.hide}` : prompt;
}

/**
 * How good the cards are, unless they are face down.
 * @param {Table} table
 * @param {Me} me
 */
export const strength = (table, me) =>
  me.hand && coveredIn !== table.serial && !table.isResult ? fill(words.beats, me.beats ?? 0) : "";
