// Everything that the page asks of its server.

import { readLink } from "./links.js";

const RETRY_MS = 2000;

export function followChat(onChat, onOffline) {
  const socket = new WebSocket(`ws://${location.host}/feed`);
  socket.onmessage = (event) => onChat(JSON.parse(event.data));
  socket.onclose = () => {
    onOffline();
    setTimeout(() => followChat(onChat, onOffline), RETRY_MS);
  };
}

// A place is `{ person, private }`: who acts, and in which of their two chats.
export const say = (place, text, replyTo) => post("/say", { ...place, text, replyTo });
export const launch = (place, url, theme) => post("/launch", { ...place, url, theme });
export const share = (person, to, text) => post("/say", { person, to, text });
export const block = (person, isBlocked) => post("/block", { person, isBlocked });
export const allowWriting = (person) => post("/allow", { person });
export const chatter = (person) => post("/chatter", { person });

export async function press(place, message, data) {
  const { url, ...answer } = await post("/press", { ...place, message, data });
  return { ...answer, link: readLink(url ?? "") };
}

/** Fails with a sentence that is fit to show. */
async function post(path, body) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The demo has stopped, so that was not sent.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
