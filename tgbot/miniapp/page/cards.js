// Our own deck. Suits are paths, since a phone may turn their characters into emoji.

import { drawing, element } from "./dom.js";
import { words } from "./words.js";

/** @type {Record<string, string>} */
const SUITS = {
  "♥": "M12 22C5 16.3 2 12.4 2 8.2 2 5.2 4.3 3 7.1 3 9.1 3 11 4.2 12 6.4 13 4.2 14.9 3 16.9 3 19.7 3 22 5.2 22 8.2 22 12.4 19 16.3 12 22Z",
  "♦": "M12 1Q16 7.3 20.8 12 16 16.7 12 23 8 16.7 3.2 12 8 7.3 12 1Z",
  "♠": "M12 1C6.5 6.7 2.5 9.6 2.5 13.600a4.6 4.6 0 0 0 8.4 2.6C10.7 19 9.8 21 8 22.8h8C14.2 21 13.3 19 13.1 16.200a4.6 4.6 0 0 0 8.4-2.6C21.5 9.6 17.5 6.7 12 1Z",
  "♣": "M8.6 9.600a4.7 4.7 0 1 1 6.8 0 4.7 4.7 0 1 1-2.3 6.4C13.3 19 14.2 21 16 22.8H8C9.8 21 10.7 19 10.9 16A4.7 4.7 0 1 1 8.6 9.6Z",
};
const STAR = "M0-8 2.3-2.8 8-2.4 3.7 1.4 5 7 0 4-5 7-3.7 1.4-8-2.4-2.3-2.8Z";

export const backs = () => [0, 1, 2].map(() => element("span", "card back"));

/** @param {Cards} hand */
export function faces({ cards, counting, joker }) {
  return cards.map((card, at) => {
    const [rank, suit] = [card.slice(0, -1), card.slice(-1)];
    const kinds = ["card face", "♥♦".includes(suit) && "red", joker[at] && "joker", !counting[at] && "idle"];
    const picture = drawing(
      "svg",
      { viewBox: "0 0 50 70", "aria-hidden": "true" },
      drawing("text", { x: rank === "10" ? 2 : 5, y: 27, class: rank === "10" ? "ten" : "" }, rank),
      drawing("path", { d: SUITS[suit], transform: "translate(9 33) scale(1.33)" }),
    );
    if (joker[at]) picture.append(drawing("path", { d: STAR, class: "star", transform: "translate(36 16) scale(1.25)" }));
    const node = element("span", kinds.filter(Boolean).join(" "), picture);
    node.dataset.card = card;
    return node;
  });
}

/** @param {Cards} hand */
export function spoken({ cards, joker, points, worth }) {
  const names = cards.map((card, at) => (joker[at] ? `${card} (${words.joker})` : card));
  return `${names.join(" ")}: ${points}, ${worth}`;
}
