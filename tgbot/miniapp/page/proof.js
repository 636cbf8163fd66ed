// Checks a hand's proof, by the steps in docs/fair-deal.md.

const FIRST_DECK = ["6♣", ...[..."♠♥♦♣"].flatMap((suit) => "7 8 9 10 J Q K A".split(" ").map((rank) => rank + suit))];
const CARD = /^(?:[2-9JQKA]|10)[♠♥♦♣]$/;

/**
 * @param {Proof} proof
 * @param {string[][]} told The cards that each seat is said to have shown.
 */
export async function holds(proof, told) {
  try {
    const opened = proof.seats.map((seat) => seat.cards.map(({ card }) => card));
    /** @param {string[][]} hands */
    const text = (hands) => hands.map((cards) => [...cards].sort().join()).join(";");
    return text(opened) === text(told) && (await isSound(proof, opened));
  } catch {
    return false; // A field is missing, or is not what it should be.
  }
}

/**
 * @param {Proof} proof
 * @param {string[][]} opened
 */
async function isSound({ format, game, deck: named, digest, seed, hashes, words, seats }, opened) {
  const isFirst = format === "seka-proof-1" && game === undefined && named === undefined;
  if (!isFirst && !(format === "seka-proof-2" && /^[a-z0-9]+$/.test(game ?? ""))) return false;
  const deck = isFirst ? FIRST_DECK : (named ?? []);
  const cards = opened.flat();
  const fits =
    [deck, hashes, cards].every((list) => new Set(list).size === list.length) &&
    deck.every((card) => CARD.test(card)) &&
    cards.every((card) => deck.includes(card)) &&
    opened.every(({ length }) => length === 0 || length === 3) &&
    words.every((word) => !word.includes("\n")) &&
    hashes.length === deck.length &&
    seats.length >= 2 &&
    3 * seats.length <= deck.length;
  if (!fits) return false;
  const heading = isFirst ? [] : utf8(`${[game, ...deck].join(" ")}\n`);
  if ((await sha256([...heading, ...hashes.flatMap((hash) => bytes(hash, 32))])) !== digest) return false;
  const key = await crypto.subtle.importKey("raw", new Uint8Array(bytes(digest, 32)), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const cuts = new Uint8Array(utf8(words.map((word) => `${word}\n`).join("")));
  if (hex(await crypto.subtle.sign("HMAC", key, cuts)) !== seed) return false;
  const order = dealingOrder(seed, deck.length);
  const checks = seats.flatMap((seat, s) =>
    seat.cards.map(async ({ card, salt }, c) => (await sha256([...bytes(salt, 16), ...utf8(card)])) === hashes[order[3 * s + c]]),
  );
  return (await Promise.all(checks)).every(Boolean);
}

/**
 * @param {string} seed
 * @param {number} size
 */
function dealingOrder(seed, size) {
  const order = [...Array(size).keys()];
  for (let i = size - 1, n = BigInt(`0x${seed}`); i > 0; n /= BigInt(i + 1), i--) {
    const j = Number(n % BigInt(i + 1));
    [order[i], order[j]] = [order[j], order[i]];
  }
  return order;
}

/** @param {string} text */
const utf8 = (text) => [...new TextEncoder().encode(text)];

/** @param {ArrayBuffer} buffer */
const hex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {number[]} data */
const sha256 = async (data) => hex(await crypto.subtle.digest("SHA-256", new Uint8Array(data)));

/**
 * @param {string} text
 * @param {number} size
 */
function bytes(text, size) {
  if (text.length !== 2 * size || /[^0-9a-f]/.test(text)) throw new RangeError("not hex of the right length");
  return [...Array(size).keys()].map((at) => parseInt(text.slice(2 * at, 2 * at + 2), 16));
}
