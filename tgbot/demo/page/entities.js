// A message's text with its formatting. Telegram counts in UTF-16 units, as JavaScript does.

import { element } from "./dom.js";
import { readLink } from "./links.js";

const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
};
const LINKS = ["mention", "text_mention", "hashtag", "cashtag", "url", "text_link", "email"];

/** The entities come sorted by their start, outer ones first. */
export function formatted(text, entities, handlers) {
  const waiting = [...entities];

  function stretch(start, end) {
    const nodes = [];
    while (waiting.length && waiting[0].offset < end) {
      const entity = waiting.shift();
      const { offset, length } = entity;
      const stop = Math.min(offset + length, end);
      const node = wrapper(entity, text.slice(offset, stop), handlers);
      const inner = stretch(offset, stop);
      node.append(...(entity.date_time_format ? [readersTime(entity)] : inner));
      nodes.push(...plain(text.slice(start, offset)), node);
      start = stop;
    }
    return [...nodes, ...plain(text.slice(start, end))];
  }

  return stretch(0, text.length);
}

/** Telegram draws hearts and diamonds as red emoji; a browser leaves them black. */
export function plain(text) {
  return text
    .split(/([♥♦])/)
    .map((part, index) => (index % 2 ? element("span", { className: "red" }, part) : part));
}

function wrapper({ type, url }, text, { onCommand, onLink }) {
  const tappable = (onclick) => element("button", { className: "link command", onclick });
  const link = readLink(type === "url" ? text : url);
  if (link) return tappable(() => onLink(link));
  if (type === "bot_command" && onCommand) return tappable(() => onCommand(text));
  if (type === "spoiler") return unfolding("span", "spoiler");
  if (type === "expandable_blockquote") return unfolding("blockquote", "expandable");
  // Other links only look the part: the page leads nowhere else.
  if (LINKS.includes(type)) return element("span", { className: "link" });
  return element(TAGS[type] ?? "span");
}

const DATE_PARTS = {
  w: { weekday: "long" },
  d: { day: "numeric", month: "numeric", year: "2-digit" },
  D: { day: "numeric", month: "long", year: "numeric" },
  t: { hour: "numeric", minute: "2-digit" },
  T: { hour: "numeric", minute: "2-digit", second: "2-digit" },
};

/** A date with a format takes the place of its text, in the reader's own zone and language. */
function readersTime({ unix_time, date_time_format }) {
  const parts = [...date_time_format].map((letter) => DATE_PARTS[letter]);
  return new Date(1000 * unix_time).toLocaleString(undefined, Object.assign({}, ...parts));
}

/** Text that a tap shows in full, and another puts away. */
function unfolding(tag, className) {
  const node = element(tag, { className, role: "button", tabIndex: 0, ariaExpanded: "false" });
  node.onclick = (event) => {
    if (event.target.closest("button, [role=button]") !== node) return;
    node.ariaExpanded = String(node.ariaExpanded === "false");
  };
  node.onkeydown = (event) => {
    if (event.target !== node || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    node.click();
  };
  return node;
}
