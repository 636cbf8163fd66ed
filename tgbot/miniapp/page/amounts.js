// The slider. One amount serves every move that has a range, each within its own limits.

import { byId } from "./dom.js";
import { fit } from "./fit.js";
import { toast, withdraw } from "./notices.js";
import { harmless, isStray } from "./taps.js";
import { fill, number, words } from "./words.js";

const ROUND = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const field = /** @type {HTMLInputElement} */ (byId("amount"));

/**
 * Round amounts that grow by about a quarter, so that small bets are as easy to pick as large.
 * @param {Offer[]} ranges
 */
function stops(ranges) {
  const ends = ranges.flatMap(({ low = 0, high = 0 }) => [low, high]);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const amounts = new Set(ends);
  for (let power = 1; power < high; power *= 10) {
    for (const factor of ROUND) amounts.add(Math.round(factor * power));
  }
  return [...amounts].filter((amount) => low <= amount && amount <= high).sort((a, b) => a - b);
}

/** @type {(text: string, amount: number | null) => void} */
let onReading = () => {};

/**
 * The server has read what was typed.
 * @param {string} text
 * @param {number | null} amount
 */
export const takeAmount = (text, amount) => onReading(text, amount);

/**
 * Start afresh, at the least amount.
 * @param {Offer[]} ranges
 * @param {App} app
 * @param {(amount: number, whyNot?: string) => void} onChange It is told if the amount cannot be played yet.
 */
export function resetPicker(ranges, app, onChange) {
  const amounts = stops(ranges);
  const last = amounts.length - 1;
  const spans = ranges.map(({ label, low = 0, high = 0 }) => fill(label, `${number(low)}–${number(high)}`));
  const misfit = fill(words.fits, spans.join(", "));
  let amount = amounts[0];
  let typed = /** @type {number | null | undefined} */ (amount); // undefined until it has been read

  /** A tap must not play an amount that its player has typed over. */
  function settle() {
    const isHeld = typed === undefined || typed === null || typed < amounts[0];
    field.setAttribute("aria-invalid", String(typed !== undefined && typed !== amount));
    onChange(amount, isHeld ? (typed === undefined ? words.changed : misfit) : undefined);
  }

  /** @param {number} wanted */
  function choose(wanted, isTyping = false) {
    amount = Math.min(Math.max(wanted, amounts[0]), amounts[last]);
    const at = amounts.findIndex((each) => each >= amount);
    slider.value = String(at);
    slider.setAttribute("aria-valuetext", number(amount));
    slider.style.setProperty("--filled", `${(100 * at) / last}%`);
    if (!isTyping) field.value = number((typed = amount));
    if (typed === amount) withdraw(misfit);
    settle();
  }

  /** @param {number} wanted */
  const slide = (wanted) => choose(isStray() ? amount : wanted);

  slider.max = String(last);
  fit(field, number(amounts[last]));
  harmless(byId("less"), () => slide(amounts.filter((each) => each < amount).pop() ?? amount));
  harmless(byId("more"), () => slide(amounts.find((each) => each > amount) ?? amount));
  slider.oninput = () => slide(amounts[Number(slider.value)]);
  field.oninput = () => {
    typed = undefined;
    if (!app.readAmount(field.value)) return (toast(words.offline), choose(amount));
    settle();
  };
  onReading = (text, read) => {
    if (text !== field.value) return;
    typed = read;
    choose(read ?? amount, true);
    if (read !== null && read > amount) toast(misfit);
  };
  field.onfocus = () => field.select();
  field.onblur = () => {
    if (typed === amount) choose(amount);
    else if (typed !== undefined) toast(misfit);
  };
  field.onkeydown = ({ key }) => (key === "Enter" ? slider.focus() : undefined);
  const labels = { less: words.less, more: words.more, slider: words.amount, amount: words.amount };
  for (const [id, label] of Object.entries(labels)) byId(id).setAttribute("aria-label", label);
  choose(amount);
}
