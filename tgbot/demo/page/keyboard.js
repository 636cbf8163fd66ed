// A message's inline keyboard.

import { element } from "./dom.js";

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
// The only links that lead anywhere here are those to the bot's own chats.
const BOT_LINK = /^https:\/\/t\.me\/(?<bot>\w+)(?:\?(?<kind>start|startgroup|startapp)(?:=(?<word>[\w-]*))?)?$/;

export function emptyKeyboard() {
  return element("div", {
    className: "keyboard",
    role: "group",
    ariaLabel: "Buttons",
    tabIndex: -1,
    onkeydown: moveByArrows,
  });
}

export function keyboardRows(rows, onPress) {
  return rows.map((row) =>
    element("div", { className: "row" }, ...row.map((button) => key(button, onPress))),
  );
}

function key({ text, style, callback_data: data, url, web_app: app }, onPress) {
  const link = app ? { kind: "startapp" } : BOT_LINK.exec(url ?? "")?.groups;
  const properties = { className: style ?? "", disabled: !data && !link, value: data ?? "" };
  const button = element("button", properties, text);
  button.onclick = async () => {
    button.ariaBusy = "true";
    button.dataset.pressed = "";
    await onPress({ data, link });
    button.ariaBusy = null;
  };
  return button;
}

function moveByArrows(event) {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const rows = [...event.currentTarget.children].map((row) => [...row.children]);
  const at = rows.findIndex((row) => row.includes(event.target));
  if (at < 0) return rows[0]?.[0].focus();
  const row = rows[at + step[0]];
  const column = rows[at].indexOf(event.target) + step[1];
  row?.[Math.min(column, row.length - 1)]?.focus();
}
