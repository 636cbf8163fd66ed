// The server's words for this player, and filling in their blanks.

/** @type {Record<string, string>} */
export let words = {};
let separator = ",";

/** @param {Words} frame */
export function learn(frame) {
  ({ words, separator } = frame);
  document.documentElement.lang = frame.language;
}

/** @param {number} value */
export const number = (value) => String(value).replace(/\B(?=(\d{3})+$)/g, separator);

/**
 * @param {string} text
 * @param {string | number} value
 */
export const fill = (text, value) =>
  text.replace(/\{\w+\}/, () => (typeof value === "number" ? number(value) : value));

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds > 7200) return fill(words.hours, Math.round(seconds / 3600));
  if (seconds > 99) return fill(words.minutes, Math.round(seconds / 60));
  return fill(words.seconds, Math.ceil(seconds));
}
