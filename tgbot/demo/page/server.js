// Everything that the page asks of its server.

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
export const press = (place, message, data) => post("/press", { ...place, message, data });
export const launch = (place, message, theme) => post("/launch", { ...place, message, theme });
export const chatter = (person) => post("/chatter", { person });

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
