// Wires the page together. It knows chats, messages and buttons, and nothing of the game.

import { hideToast, showAlert, showToast } from "./answers.js";
import { drawComposer, startComposer } from "./composer.js";
import { byId, element } from "./dom.js";
import { restoreFocus } from "./focus.js";
import { drawMessages, forgetMessages } from "./messages.js";
import { follow, scrollToNewest } from "./scrolling.js";
import { followChat, press, say } from "./server.js";

let chat;
// Kept in the address, so each tab is its own person and stays so when reloaded.
let me = location.hash.slice(1);

function receive(newest) {
  if (!byId("offline").hidden) forgetMessages();
  byId("offline").hidden = true;
  if (!chat) introduce(newest);
  chat = newest;
  draw();
}

function introduce({ title, people }) {
  const names = people.map((person) => person.name);
  if (!names.includes(me)) me = names[0];
  byId("title").textContent = title;
  for (const name of names) {
    const radio = element("input", { type: "radio", name: "person", checked: name === me });
    radio.onchange = () => become(name);
    byId("people").append(element("label", {}, radio, name));
  }
}

function become(name) {
  me = name;
  history.replaceState(null, "", `#${name}`);
  hideToast();
  draw();
}

function draw() {
  drawMessages(chat, me, { onCommand: send, onPress });
  drawComposer(chat, me);
  restoreFocus();
  follow();
}

async function send(text, replyTo) {
  scrollToNewest();
  try {
    await say(me, text, replyTo);
    return true;
  } catch (error) {
    showToast(error.message);
    return false;
  }
}

async function onPress(message, data) {
  const presser = me;
  try {
    const { text, alert } = await press(presser, message.id, data);
    if (presser !== me || !text) return;
    if (alert) showAlert(`Only ${presser} sees this`, text);
    else showToast(text);
  } catch (error) {
    showToast(error.message);
  }
}

startComposer(send);
followChat(receive, () => (byId("offline").hidden = false));
