// A message that would make someone's phone sound shakes their name, and marks it until they look.
// Any other leaves only a dot on the tab of its chat.

import { byId } from "./dom.js";

const SHAKE = { rotate: ["0deg", "-9deg", "9deg", "-9deg", "9deg", "0deg"] };
const TITLE = document.title;
const CHATS = ["group", "private", "inbox"];
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
const unread = new Set();
const buzzed = new Set();
let known = null;

const labelOf = (person) => byId(`person-${person}`).parentElement;

/** What was there when the page opened buzzes nobody. */
export function noticeBuzzes({ messages, people }, me, isShown) {
  const before = known;
  known = new Set();
  for (const { name, inbox, private: own } of people) {
    for (const [chat, list] of Object.entries({ group: messages, private: own.messages, inbox })) {
      const key = `${name} ${chat}`;
      const isOpen = name === me && !document.hidden && (chat === "inbox" || isShown(chat === "private"));
      for (const { id, sender, buzzes } of list) {
        known.add(`${key} ${id}`);
        if (!before || before.has(`${key} ${id}`) || sender === name) continue;
        if (!isOpen) unread.add(key);
        // In an open private chat every answer would buzz, and a phone does not do that.
        if (!buzzes.includes(name) || (isOpen && chat !== "group")) continue;
        buzzed.add(key);
        if (!isCalm.matches) labelOf(name).animate(SHAKE, { duration: 350, iterations: 2 });
      }
    }
  }
}

export function markRead(person, chat) {
  for (const marks of [unread, buzzed]) marks.delete(`${person} ${chat}`);
}

export function forgetBuzzes() {
  unread.clear();
  buzzed.clear();
  known = null;
}

export function drawBuzzes({ people }, me, isShown) {
  const waits = (person) => CHATS.some((chat) => buzzed.has(`${person} ${chat}`));
  for (const { name } of people) labelOf(name).classList.toggle("buzzed", waits(name));
  for (const chat of ["group", "private"]) {
    const { classList } = byId(`in-${chat}`).parentElement;
    const isAway = !isShown(chat === "private");
    classList.toggle("unread", isAway && unread.has(`${me} ${chat}`));
    classList.toggle("buzzed", isAway && buzzed.has(`${me} ${chat}`));
  }
  document.title = waits(me) ? `🔔 ${me} · ${TITLE}` : TITLE;
}
