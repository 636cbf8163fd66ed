// The player's own cards. The server sends them only after a tap.

import { backs, faces, spoken } from "./cards.js";
import { byId, element, isNew } from "./dom.js";
import { turnOver } from "./motion.js";
import { fill, words } from "./words.js";

let coveredIn = null; // the hand in which the player has turned them face down again

export function drawHand(table, me, choose) {
  const seat = table.seats.find(({ id }) => id === me.seat);
  const node = byId("hand");
  node.hidden = !("isBlind" in me);
  if (node.hidden) return;
  const hand = seat.shown ?? (coveredIn !== table.serial && me.hand);
  node.classList.toggle("out", Boolean(seat.isOut));
  node.classList.toggle("winner", Boolean(seat.isWinner));
  node.onclick = () => {
    if (!me.hand && !seat.shown) return choose({ do: "look" });
    coveredIn = hand ? table.serial : null;
    drawHand(table, me, choose);
  };
  if (isNew(byId("own-cards"), hand?.cards ?? null)) {
    byId("own-cards").replaceChildren(...(hand ? faces(hand) : backs()));
    if (hand) turnOver(byId("own-cards"));
  }
  const prompt = me.isBlind && !me.hand ? words.lookBlind : words.look;
  const worth = hand ? [element("b", {}, hand.points), hand.worth] : [prompt.replace(" (", "\n(")];
  byId("worth").replaceChildren(...worth);
  node.setAttribute("aria-label", hand ? `${spoken(hand)}. ${seat.shown ? "" : words.hide}` : prompt);
}

/** How good the cards are, unless they are face down. */
export const strength = (table, me) =>
  me.hand && coveredIn !== table.serial && !table.isResult ? fill(words.beats, me.beats) : "";
