// The seats round the felt. Play goes clockwise, and the player sits at the bottom.

import { backs, faces, spoken } from "./cards.js";
import { byId, element, isNew } from "./dom.js";
import { fit } from "./fit.js";
import { turnOver } from "./motion.js";
import { number, words } from "./words.js";

const MOST_SEATS = 11;
const MOST_A_SIDE = 3;
const LONG_WAGER = 10_000;
const PLATE_LETTERS = 11; // of chips and a note on one line
/** @type {Map<number, HTMLElement>} */
const nodes = new Map();

/** @param {number} id */
export const seatNode = (id) => nodes.get(id);

/**
 * @param {Table} table
 * @param {Me} me
 */
export function drawSeats(table, me) {
  const [nearest, ...others] = inOrder(table.seats, me.seat);
  const onTop = others.length && Math.max(2 - (others.length % 2), others.length - 2 * MOST_A_SIDE);
  const aSide = (others.length - onTop) / 2;
  const places = {
    left: others.slice(0, aSide),
    top: others.slice(aSide, aSide + onTop),
    right: others.slice(aSide + onTop),
    bottom: nearest ? [nearest] : [],
  };
  for (const id of nodes.keys()) if (!table.seats.some((seat) => seat.id === id)) nodes.delete(id);
  for (const [place, seats] of Object.entries(places)) {
    const wanted = seats.map((seat) => drawSeat(seat, seat.id === me.seat && me.isBlind !== undefined, !table.isResult));
    const { children } = byId(place);
    if (wanted.length !== children.length || wanted.some((node, at) => node !== children[at])) {
      byId(place).replaceChildren(...wanted);
    }
  }
  byId("felt").dataset.aSide = String(aSide);
}

/**
 * Those who have left keep their place until the hand ends, so newcomers may have to wait.
 * @param {Seat[]} seats
 * @param {number | undefined} mine
 */
function inOrder(seats, mine) {
  /** @param {Seat} seat */
  const rank = (seat) => (seat.isDealt ? 0 : seat.id === mine ? 1 : 2);
  const kept = [...seats].sort((a, b) => rank(a) - rank(b)).slice(0, MOST_SEATS);
  const drawn = seats.filter((seat) => kept.includes(seat));
  const first = Math.max(0, drawn.findIndex((seat) => seat.id === mine));
  return [...drawn.slice(first), ...drawn.slice(0, first)];
}

function newSeat() {
  /** @type {(name: string, ...children: Node[]) => HTMLElement} */
  const part = (name, ...children) => element("span", name, ...children);
  const plate = part("plate", element("bdi", "name"), part("chips"), part("bar"));
  const looks = part("looks", part("held"), part("note"), part("time"), plate, part("badge"), part("button"), part("wager"));
  looks.setAttribute("aria-hidden", "true");
  const node = element("div", "seat", looks, part("unseen"));
  node.setAttribute("role", "listitem");
  return node;
}

/**
 * @param {Seat} seat
 * @param {boolean} holdsOwnCards
 * @param {boolean} isBetting
 */
function drawSeat(seat, holdsOwnCards, isBetting) {
  const node = nodes.get(seat.id) ?? newSeat();
  nodes.set(seat.id, node);
  if (!isNew(node, [seat, holdsOwnCards, isBetting, words.dealer])) return node;
  /** @param {string} name */
  const part = (name) => /** @type {HTMLElement} */ (node.querySelector(`.${name}`));
  const shown = !holdsOwnCards && seat.shown;
  const { isAwaited: awaited, isOut: out, isWinner: winner, isDuelling: duelling } = seat;
  const crowded = shown && seat.note && (number(seat.chips) + seat.note).length > PLATE_LETTERS;
  const flags = { awaited, moving: awaited && isBetting, out, winner, duelling, showing: shown, crowded, noted: seat.note };
  for (const [name, isOn] of Object.entries(flags)) node.classList.toggle(name, Boolean(isOn));
  part("name").textContent = seat.isComputer ? `🤖 ${seat.name}` : seat.name;
  part("chips").textContent = number(seat.chips);
  part("note").textContent = seat.note ?? "";
  for (const name of ["chips", "note"]) fit(part(name));
  part("note").dataset.move = seat.move ?? "";
  part("wager").textContent = seat.bet ? number(seat.bet) : "";
  part("wager").classList.toggle("long", (seat.bet ?? 0) >= LONG_WAGER);
  part("badge").textContent = shown ? String(shown.points) : "";
  part("button").textContent = seat.isDealer ? words.dealer[0].toLocaleUpperCase() : "";
  const hasCards = seat.isDealt && !seat.isOut && !holdsOwnCards;
  if (isNew(part("held"), shown || hasCards || seat.name)) {
    part("held").replaceChildren(...(shown ? faces(shown) : hasCards ? backs() : [portrait(seat)]));
    if (shown) turnOver(part("held"));
  }
  const facts = [seat.name, number(seat.chips), seat.isDealer && words.dealer, seat.note];
  part("unseen").textContent = [...facts, seat.shown && spoken(seat.shown)].filter(Boolean).join(", ");
  return node;
}

/** @param {Seat} seat */
function portrait({ id, name }) {
  const initial = (name.match(/[\p{L}\p{N}]/u)?.[0] ?? "").toLocaleUpperCase();
  const node = element("span", "portrait", initial);
  node.style.setProperty("--hue", String((id * 137 + 70) % 360));
  return node;
}
