// One chat on the screen: its messages above its text box.

import { createComposer } from "./composer.js";
import { byId } from "./dom.js";
import { createMessages } from "./messages.js";
import { createScroller } from "./scrolling.js";

/** Each of the `actions` is told first whether it happened in the private chat. */
export function createPane(isPrivate, actions) {
  const root = byId("pane").content.firstElementChild.cloneNode(true);
  root.id = isPrivate ? "private" : "group";
  root.ariaLabel = isPrivate ? "Private chat" : "Group";
  root.querySelector(`.intro:not(.in-${root.id})`).remove();
  root.onpointerdown = root.onkeydown = () => actions.look(isPrivate);

  const send = (text, parent) => actions.send(isPrivate, text, parent);
  const follow = (link) => actions.follow(isPrivate, link);
  const scroller = createScroller(root);
  const composer = createComposer(root, send, follow);
  const messages = createMessages(root.querySelector(".messages"), {
    onCommand: send,
    onLink: follow,
    onPress: (message, data) => actions.press(isPrivate, message, data),
    onReply: composer.replyTo,
  });

  return {
    root,
    isPrivate,
    scrollToNewest: scroller.scrollToNewest,
    forgetReply: composer.forgetReply,
    clear() {
      messages.forgetAll();
      scroller.scrollToNewest();
    },
    draw(chat, me) {
      messages.draw(chat, me);
      composer.draw(chat, me);
      scroller.follow();
    },
  };
}
