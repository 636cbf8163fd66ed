// The list of messages. Only what changed is redrawn, so selections and the focus stay put.

import { avatar, bubbleParts } from "./bubble.js";
import { element } from "./dom.js";
import { emptyKeyboard, keyboardRows } from "./keyboard.js";

export function createMessages(list, handlers) {
  const drawn = new Map();

  function draw(chat, me) {
    const ids = new Set(chat.messages.map((message) => message.id));
    for (const [id, view] of drawn) {
      if (!ids.has(id)) forget(id, view);
    }
    chat.messages.forEach((message, index) => {
      const view = drawn.get(message.id) ?? add(message);
      const { keyboard, ...content } = message;
      redraw(view.bubble, content, () => bubbleParts(message, handlers));
      const onPress = (data) => handlers.onPress(message, data);
      redraw(view.keyboard, keyboard, () => keyboardRows(keyboard, onPress, handlers.onLink));

      const { classList, dataset } = view.article;
      classList.toggle("mine", message.sender === me);
      classList.toggle("calling", !chat.isPrivate && message.buzzes.includes(me));
      classList.toggle("sounded", message.sounds.includes(me));
      classList.toggle("notice", message.isNotice);
      classList.toggle("wide", Boolean(keyboard.length || message.photo));
      classList.toggle("first", chat.messages[index - 1]?.sender !== message.sender);
      classList.toggle("last", chat.messages[index + 1]?.sender !== message.sender);
      dataset.colour = chat.people.findIndex((person) => person.name === message.sender);
    });
  }

  /** Another chat, or a demo that is started again, has other messages under the same ids. */
  function forgetAll() {
    for (const [id, view] of drawn) forget(id, view);
  }

  function forget(id, view) {
    view.article.remove();
    drawn.delete(id);
  }

  function add(message) {
    const bubble = element("div", { className: "bubble" });
    const keyboard = emptyKeyboard();
    const article = element("article", {}, avatar(message), bubble, keyboard);
    list.append(article);
    drawn.set(message.id, { article, bubble, keyboard });
    return drawn.get(message.id);
  }

  return { draw, forgetAll };
}

const sources = new WeakMap();

function redraw(node, source, children) {
  const json = JSON.stringify(source);
  if (sources.get(node) === json) return;
  sources.set(node, json);
  node.replaceChildren(...children());
}
