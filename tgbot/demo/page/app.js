// Wires the page together. It knows chats, messages and buttons, and nothing of the game.

import { choose, hideToast, showAlert, showToast } from "./answers.js";
import { drawBuzzes, forgetBuzzes, markRead, noticeBuzzes } from "./buzzing.js";
import { byId, element } from "./dom.js";
import "./enter.js";
import { restoreFocus } from "./focus.js";
import { drawInbox } from "./inbox.js";
import { closeApp, onAppLink, openApp, showApp } from "./miniapp.js";
import { createPane } from "./pane.js";
import { block, chatter, followChat, press, say, share } from "./server.js";

const THE_GROUP = "The group";
const wide = matchMedia("(min-width: 50rem)");
const actions = { send, follow, press: onPress, look };
const panes = [createPane(false, actions), createPane(true, actions)];

let world;
// Kept in the address, so each tab is its own person and stays so when reloaded.
const [person, chatName] = location.hash.slice(1).split("/");
let place = { person, private: chatName === "private" };

const at = (isPrivate) => ({ ...place, private: isPrivate });
const isShown = (isPrivate) => wide.matches || isPrivate === place.private;
const me = () => world.people.find(({ name }) => name === place.person);

function receive(newest) {
  if (!byId("offline").hidden) {
    for (const pane of panes) pane.clear();
    forgetBuzzes();
  }
  byId("offline").hidden = true;
  if (!world) introduce(newest);
  world = newest;
  noticeBuzzes(world, place.person, isShown);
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
  if (change.person) panes[1].clear();
  place = { ...place, ...change };
  history.replaceState(null, "", `#${place.person}${place.private ? "/private" : ""}`);
  hideToast();
  markRead(place.person, "inbox");
  for (const pane of panes) {
    pane.forgetReply();
    if (isShown(pane.isPrivate)) markRead(place.person, pane.root.id);
  }
  draw();
}

function draw() {
  const { people, messages, title, bot } = world;
  const { name, commands, private: own } = me();
  byId("title").textContent = wide.matches ? "Seka" : place.private ? `@${bot}` : title;
  byId("group-title").textContent = title;
  byId("private-title").textContent = `${name}'s private chat with @${bot}`;
  byId(`person-${name}`).checked = true;
  byId(place.private ? "in-private" : "in-group").checked = true;
  byId("block").hidden = !own.isStarted;
  byId("block").textContent = own.isBlocked ? "Unblock bot" : "Block bot";
  showApp(name);
  drawInbox(me(), (link) => follow(true, link));
  for (const pane of panes) {
    const { root, isPrivate } = pane;
    byId(`${root.id}-bar`).hidden = !isShown(isPrivate);
    if (!isShown(isPrivate)) {
      root.remove();
      pane.clear();
      continue;
    }
    if (!root.isConnected) byId("panes")[isPrivate ? "append" : "prepend"](root);
    const chat = isPrivate ? own : { messages, commands, isStarted: true };
    pane.draw({ ...chat, people, isPrivate }, name);
  }
  drawBuzzes(world, name, isShown);
  restoreFocus();
}

/** Resolves to whether the request went. */
async function attempt(isPrivate, request) {
  panes[Number(isPrivate)].scrollToNewest();
  try {
    await request;
    return true;
  } catch (error) {
    showToast(error.message);
    return false;
  }
}

function send(isPrivate, text, parent) {
  return attempt(isPrivate, say(at(isPrivate), text, parent));
}

async function onPress(isPrivate, message, data) {
  const presser = place.person;
  try {
    const { text, alert, link } = await press(at(isPrivate), message.id, data);
    if (presser !== place.person) return;
    if (link) await follow(isPrivate, link);
    if (text && alert) showAlert(`Only ${presser} sees this`, text);
    else if (text) showToast(text);
  } catch (error) {
    showToast(error.message);
  }
}

async function follow(isPrivate, { bot = world.bot, kind, word = "", url, text }) {
  if (bot !== world.bot) return showToast("That link leads out of the demo.");
  if (kind === "share") return passOn(text);
  if (kind === "startapp") return attempt(isPrivate, openApp(at(isPrivate), url));
  closeApp(place.person);
  go({ private: kind !== "startgroup" });
  if (kind) await send(place.private, `/start${place.private ? "" : `@${bot}`} ${word}`);
}

async function passOn(text) {
  const others = world.people.map(({ name }) => name).filter((name) => name !== place.person);
  const to = await choose("Share with", [...others, THE_GROUP]);
  if (!to) return;
  const isPublic = to === THE_GROUP;
  if (await (isPublic ? send(false, text) : attempt(true, share(place.person, to, text)))) {
    showToast(`Sent. Play as ${isPublic ? "someone else" : to} to open it.`);
  }
}

function look(isPrivate) {
  markRead(place.person, panes[Number(isPrivate)].root.id);
  drawBuzzes(world, place.person, isShown);
}

byId("in-group").onchange = () => go({ private: false });
byId("in-private").onchange = () => go({ private: true });
byId("chatter").onclick = () => attempt(false, chatter(place.person));
byId("block").onclick = () => attempt(true, block(place.person, !me().private.isBlocked));
wide.onchange = () => go({});

onAppLink((link) => follow(place.private, link));
followChat(receive, () => (byId("offline").hidden = false));
