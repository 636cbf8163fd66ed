// Wires the page together. It knows chats, messages and buttons, and nothing of the game.

import { hideToast, showAlert, showToast } from "./answers.js";
import { drawBuzzes, forgetBuzzes, markRead, noticeBuzzes } from "./buzzing.js";
import { drawComposer, forgetReply, replyTo, startComposer } from "./composer.js";
import { byId, element } from "./dom.js";
import "./enter.js";
import { restoreFocus } from "./focus.js";
import { drawMessages, forgetMessages } from "./messages.js";
import { openApp, showApp } from "./miniapp.js";
import { follow, scrollToNewest } from "./scrolling.js";
import { chatter, followChat, press, say } from "./server.js";

let world;
// Kept in the address, so each tab is its own person and stays so when reloaded.
const [person, chatName] = location.hash.slice(1).split("/");
let place = { person, private: chatName === "private" };

function receive(newest) {
  if (!byId("offline").hidden) {
    forgetMessages();
    forgetBuzzes();
  }
  byId("offline").hidden = true;
  if (!world) introduce(newest);
  world = newest;
  noticeBuzzes(world, place);
  draw();
}

function introduce({ people }) {
  const names = people.map((each) => each.name);
  if (!names.includes(place.person)) place.person = names[0];
  for (const name of names) {
    const radio = element("input", { id: `person-${name}`, type: "radio", name: "person" });
    radio.onchange = () => go({ person: name });
    byId("people").append(element("label", {}, radio, name));
  }
}

function go(change) {
  if (!world) return;
  const wasPrivate = place.private;
  place = { ...place, ...change };
  history.replaceState(null, "", `#${place.person}${place.private ? "/private" : ""}`);
  hideToast();
  forgetReply();
  markRead(place);
  if (wasPrivate || place.private) {
    forgetMessages();
    scrollToNewest();
  }
  draw();
}

function openChat() {
  const { people, messages } = world;
  const me = people.find(({ name }) => name === place.person);
  const chat = place.private ? me.private : { messages, commands: me.commands, isStarted: true };
  return { ...chat, people, isPrivate: place.private };
}

function draw() {
  const chat = openChat();
  byId("title").textContent = place.private ? `@${world.bot}` : world.title;
  byId(`person-${place.person}`).checked = true;
  byId(place.private ? "in-private" : "in-group").checked = true;
  byId("chatter").hidden = byId("hint").hidden = place.private;
  showApp(place.person);
  drawMessages(chat, place.person, { onCommand: send, onPress, onReply: replyTo });
  drawComposer(chat, place.person);
  drawBuzzes(world, place);
  restoreFocus();
  follow();
}

/** Resolves to whether the request went. */
async function attempt(request) {
  scrollToNewest();
  try {
    await request;
    return true;
  } catch (error) {
    showToast(error.message);
    return false;
  }
}

const send = (text, parent) => attempt(say(place, text, parent));

async function onPress(message, { data, link }) {
  if (link?.kind === "startapp") return attempt(openApp(place, message.id));
  if (link) return followLink(link);
  const presser = place.person;
  try {
    const { text, alert } = await press(place, message.id, data);
    if (presser !== place.person || !text) return;
    if (alert) showAlert(`Only ${presser} sees this`, text);
    else showToast(text);
  } catch (error) {
    showToast(error.message);
  }
}

async function followLink({ bot, kind, word = "" }) {
  if (bot !== world.bot) return showToast("That link leads out of the demo.");
  go({ private: kind !== "startgroup" });
  if (kind) await send(`/start${place.private ? "" : `@${bot}`} ${word}`);
}

function look() {
  markRead(place);
  if (world) drawBuzzes(world, place);
}

byId("in-group").onchange = () => go({ private: false });
byId("in-private").onchange = () => go({ private: true });
byId("chatter").onclick = () => attempt(chatter(place.person));
byId("start").onclick = () => send("/start");
for (const node of [byId("scroller"), byId("composer")]) {
  node.addEventListener("pointerdown", look);
  node.addEventListener("keydown", look);
}

startComposer(send);
followChat(receive, () => (byId("offline").hidden = false));
