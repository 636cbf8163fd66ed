// What one message shows, but for its keyboard.

import { element } from "./dom.js";
import { formatted } from "./entities.js";

const CLOCK = new Intl.DateTimeFormat([], { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

export function bubbleParts(message, handlers) {
  const { replyTo, photo, file } = message;
  if (message.isNotice) return [message.text];
  const text = element(
    "div",
    { className: "text", dir: "auto" },
    ...formatted(message.text, message.entities, handlers),
    element("time", { ariaHidden: "true" }, CLOCK.format(message.date * 1000)),
  );
  return [
    element("b", { className: "sender" }, message.sender),
    replyTo && quote(replyTo),
    photo && picture(photo, message.text),
    file && download(file),
    text,
    element("button", {
      className: "answer",
      ariaLabel: `Reply to ${message.sender}`,
      title: "Reply",
      onclick: () => handlers.onReply(message),
    }),
  ].filter(Boolean);
}

export function avatar(message) {
  return message.fromBot
    ? element("img", { className: "avatar", src: "/icon.svg", alt: "" })
    : element("span", { className: "avatar", ariaHidden: "true" }, [...message.sender][0]);
}

function quote({ sender, text }) {
  return element("div", { className: "quote" }, element("b", {}, sender), element("span", {}, text));
}

function picture({ url, width, height }, caption) {
  const image = element("img", { src: url, width, height, alt: caption.split("\n")[0] || "Picture" });
  return element("a", { className: "photo", href: url, target: "_blank" }, image);
}

function download({ url, name, bytes }) {
  return element(
    "a",
    { className: "file", href: url, download: name },
    element("span", { className: "arrow", ariaHidden: "true" }, "↓"),
    element("b", {}, name),
    element("small", {}, `${(bytes / 1024).toFixed(1)} KB`),
  );
}
