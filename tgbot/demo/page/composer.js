// The text box, and the message that it answers: one that was picked, or the bot's question.

import { createMenu } from "./menu.js";

/** `send(text, replyTo)` resolves to whether the message went. */
export function createComposer(root, send, follow) {
  const part = (name) => root.querySelector(`.${name}`);
  const input = root.querySelector("input");
  const { chosenCommand, hideMenu, isMenuOpen, moveInMenu, showMenu } = createMenu(root, input);
  const dismissed = new Set();
  let commands = {};
  let question = null;
  let picked = null;

  function draw(chat, me) {
    commands = chat.commands;
    input.placeholder = `Message as ${me}`;
    part("start").hidden = chat.isStarted && !chat.isBlocked;
    part("start").textContent = chat.isBlocked ? "Restart" : "Start";
    part("composer").hidden = !part("start").hidden;
    drawMenuButton(chat.menuButton ?? {});
    if (!chat.messages.some((message) => message.id === picked?.id)) picked = null;

    const newest = chat.messages.findLast((message) => message.asks.includes(me));
    const isAnswered = chat.messages.some(
      (message) => message.sender === me && message.replyTo?.id === newest?.id,
    );
    const key = newest && `${me} ${newest.id} ${newest.date}`;
    ask(newest && !isAnswered && !dismissed.has(key) ? { ...newest, key } : null);
  }

  function drawMenuButton({ text = "", web_app: app }) {
    const button = part("menu-button");
    button.hidden = !app;
    if (button.textContent !== text) button.textContent = text;
    button.onclick = () => follow({ kind: "startapp", url: app.url });
  }

  function replyTo(message) {
    picked = message;
    drawReply();
    input.focus();
  }

  function forgetReply() {
    picked = null;
    drawReply();
  }

  function ask(message) {
    const isNew = message && message.key !== question?.key;
    question = message;
    if (isNew) picked = null;
    drawReply();
    if (isNew) input.focus();
  }

  function drawReply() {
    const message = picked ?? question;
    part("reply").hidden = !message;
    if (!message) return;
    part("reply-sender").textContent = `Reply to ${message.sender}`;
    part("reply-text").textContent = message.text;
  }

  function cancelReply() {
    if (question) dismissed.add(question.key);
    picked = null;
    ask(null);
    input.focus();
  }

  async function submit(text) {
    hideMenu();
    if (!text.trim()) return;
    input.value = "";
    const hasGone = await send(text, (picked ?? question)?.id);
    if (hasGone) forgetReply();
    else input.value ||= text;
  }

  part("composer").onsubmit = (event) => {
    event.preventDefault();
    submit(chosenCommand() ?? input.value);
  };

  part("cancel-reply").onclick = cancelReply;
  part("start").onclick = () => send("/start");

  part("show-menu").onclick = () => {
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

  return { draw, replyTo, forgetReply };
}
