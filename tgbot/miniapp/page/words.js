// The server's words for this reader, and filling in their blanks.

export let words = {};
let moves = {};
let separator = ",";

export function learn(frame) {
  ({ words, moves, separator } = frame);
  document.documentElement.lang = frame.language;
}

export const number = (value) => String(value).replace(/\B(?=(\d{3})+$)/g, separator);

export const fill = (text, value) =>
  text.replace(/\{\w+\}/, () => (typeof value === "number" ? number(value) : value));

export const moveLabel = (kind, amount) => fill(moves[kind], amount);

export function duration(seconds) {
  if (seconds > 7200) return fill(words.hours, Math.round(seconds / 3600));
  if (seconds > 99) return fill(words.minutes, Math.round(seconds / 60));
  return fill(words.seconds, Math.ceil(seconds));
}
