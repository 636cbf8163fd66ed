// The slider. One amount serves every move that has a range, each within its own limits.

import { button, element } from "./dom.js";
import { number, words } from "./words.js";

const ROUND = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

/** Round amounts that grow by about a quarter, so that small bets are as easy to pick as large. */
function stops(ranges) {
  const ends = ranges.flatMap(({ low, high }) => [low, high]);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const amounts = new Set(ends);
  for (let power = 1; power < high; power *= 10) {
    for (const factor of ROUND) amounts.add(Math.round(factor * power));
  }
  return [...amounts].filter((amount) => low <= amount && amount <= high).sort((a, b) => a - b);
}

/** `1000`, `1,000`, `1 000`, `1k` or `1.5k`. */
function typedAmount(text) {
  const thousands = /^\s*(\d+(?:[.,]\d+)?)\s*[kк]\s*$/i.exec(text);
  if (thousands) return Math.round(1000 * thousands[1].replace(",", "."));
  return Number(text.replace(/[.,]\d\d?$/, "").replace(/\D/g, ""));
}

export function amountPicker(ranges, onChange) {
  const amounts = stops(ranges);
  const slider = element("input", { type: "range", min: 0, max: amounts.length - 1, value: 0 });
  const field = element("input", { type: "text", inputMode: "numeric", maxLength: 17, enterKeyHint: "done" });
  let amount;

  function choose(wanted, isTyping = false) {
    amount = Math.min(Math.max(wanted, amounts[0]), amounts.at(-1));
    slider.value = amounts.findIndex((each) => each >= amount);
    slider.setAttribute("aria-valuetext", number(amount));
    slider.style.setProperty("--filled", `${(100 * slider.value) / slider.max}%`);
    if (!isTyping) field.value = number(amount);
    onChange(amount);
  }

  const less = button("−", "step", () => choose(amounts.filter((each) => each < amount).at(-1) ?? amount));
  const more = button("+", "step", () => choose(amounts.find((each) => each > amount) ?? amount));
  slider.oninput = () => choose(amounts[slider.value]);
  field.oninput = () => choose(typedAmount(field.value), true);
  field.onfocus = () => field.select();
  field.onblur = () => choose(amount);
  field.addEventListener("keydown", ({ key }) => key === "Enter" && slider.focus());
  const labels = [[less, words.less], [more, words.more], [slider, words.amount], [field, words.amount]];
  for (const [node, label] of labels) node.setAttribute("aria-label", label);
  choose(amounts[0]);
  return [less, slider, more, field];
}
