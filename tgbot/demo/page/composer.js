// The text box, and the reply that the bot may ask for.

import { byId } from "./dom.js";
import { chosenCommand, hideMenu, isMenuOpen, moveInMenu, showMenu } from "./menu.js";

const input = byId("text");
const dismissed = new Set();
let commands = {};
let question = null;
let send;

/** `onSend(text, replyTo)` resolves to whether the message went. */
export function startComposer(onSend) {
  send = onSend;
}

export function drawComposer(chat, me) {
  commands = chat.people.find((person) => person.name === me).commands;
  input.placeholder = `Message as ${me}`;

  const newest = chat.messages.findLast((message) => message.asks.includes(me));
  const isAnswered = chat.messages.some(
    (message) => message.sender === me && message.replyTo?.id === newest?.id,
  );
  const key = newest && `${me} ${newest.id} ${newest.date}`;
  ask(newest && !isAnswered && !dismissed.has(key) ? { ...newest, key } : null);
}

function ask(message) {
  const isNew = message && message.key !== question?.key;
  question = message;
  byId("reply").hidden = !message;
  if (!isNew) return;
  byId("reply-sender").textContent = `Reply to ${message.sender}`;
  byId("reply-text").textContent = message.text;
  input.focus();
}

function cancelReply() {
  if (question) dismissed.add(question.key);
  ask(null);
  input.focus();
}

async function submit(text) {
  hideMenu();
  if (!text.trim()) return;
  input.value = "";
  const hasGone = await send(text, question?.id);
  if (!hasGone) input.value ||= text;
}

byId("composer").onsubmit = (event) => {
  event.preventDefault();
  submit(chosenCommand() ?? input.value);
};

byId("cancel-reply").onclick = cancelReply;

byId("show-menu").onclick = () => {
  input.focus();
  if (isMenuOpen()) hideMenu();
  else showMenu(commands, "", submit);
};

input.onblur = hideMenu;

input.oninput = () => {
  const typed = /^\/(\w*)$/.exec(input.value);
  if (typed) showMenu(commands, typed[1].toLowerCase(), submit);
  else hideMenu();
};

input.onkeydown = (event) => {
  if (event.key === "Escape") {
    if (isMenuOpen()) hideMenu();
    else cancelReply();
  } else if (isMenuOpen() && ["ArrowDown", "ArrowUp"].includes(event.key)) {
    event.preventDefault();
    moveInMenu(event.key === "ArrowDown" ? 1 : -1);
  } else if (event.key === "Tab" && !event.shiftKey && chosenCommand()) {
    // Enter sends a command as it is; Tab leaves room for what follows it.
    event.preventDefault();
    input.value = `${chosenCommand()} `;
    hideMenu();
  }
};
