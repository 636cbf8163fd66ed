// A message's inline keyboard.

import { element } from "./dom.js";
import { readLink } from "./links.js";

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export function emptyKeyboard() {
  return element("div", {
    className: "keyboard",
    role: "group",
    ariaLabel: "Buttons",
    tabIndex: -1,
    onkeydown: moveByArrows,
  });
}

export function keyboardRows(rows, onPress, onLink) {
  return rows.map((row) =>
    element("div", { className: "row" }, ...row.map((button) => key(button, onPress, onLink))),
  );
}

function key({ text, style, callback_data: data, url, web_app: app }, onPress, onLink) {
  const link = app ? { kind: "startapp", url: app.url } : readLink(url);
  const properties = { className: style ?? "", disabled: !data && !link, value: data ?? "" };
  const button = element("button", properties, text);
  button.onclick = async () => {
    button.ariaBusy = "true";
    button.dataset.pressed = "";
    await (link ? onLink(link) : onPress(data));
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
