// The slider. One amount serves every move that has a range, each within its own limits.

import { byId } from "./dom.js";
import { fit } from "./fit.js";
import { harmless } from "./taps.js";
import { number, words } from "./words.js";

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

/**
 * `1000`, `1,000`, `1 000`, `1k` or `1.5k`.
 * @param {string} text
 */
function typedAmount(text) {
  const thousands = /^\s*(\d+(?:[.,]\d+)?)\s*[kк]\s*$/i.exec(text);
  if (thousands) return Math.round(1000 * Number(thousands[1].replace(",", ".")));
  return Number(text.replace(/[.,]\d\d?$/, "").replace(/\D/g, ""));
}

/**
 * Start afresh, at the least amount.
 * @param {Offer[]} ranges
 * @param {(amount: number) => void} onChange
 */
export function resetPicker(ranges, onChange) {
  const amounts = stops(ranges);
  const last = amounts.length - 1;
  let amount = amounts[0];

  /** @param {number} wanted */
  function choose(wanted, isTyping = false) {
    amount = Math.min(Math.max(wanted, amounts[0]), amounts[last]);
    const at = amounts.findIndex((each) => each >= amount);
    slider.value = String(at);
    slider.setAttribute("aria-valuetext", number(amount));
    slider.style.setProperty("--filled", `${(100 * at) / last}%`);
    if (!isTyping) field.value = number(amount);
    onChange(amount);
  }

  slider.max = String(last);
  fit(field, number(amounts[last]));
  harmless(byId("less"), () => choose(amounts.filter((each) => each < amount).pop() ?? amount));
  harmless(byId("more"), () => choose(amounts.find((each) => each > amount) ?? amount));
  slider.oninput = () => choose(amounts[Number(slider.value)]);
  field.oninput = () => choose(typedAmount(field.value), true);
  field.onfocus = () => field.select();
  field.onblur = () => choose(amount);
  field.onkeydown = ({ key }) => (key === "Enter" ? slider.focus() : undefined);
  const labels = { less: words.less, more: words.more, slider: words.amount, amount: words.amount };
  for (const [id, label] of Object.entries(labels)) byId(id).setAttribute("aria-label", label);
  choose(amount);
}
