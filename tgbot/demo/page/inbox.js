// The newest thing that a friend has shared with this person. It shows as a notification would.

import { byId } from "./dom.js";
import { formatted } from "./entities.js";

const seen = new Set();

export function drawInbox({ name, inbox }, onLink) {
  const node = byId("inbox");
  const message = inbox.at(-1);
  const key = message && `${name} ${message.id} ${message.date}`;
  node.hidden = !message || seen.has(key);
  if (node.hidden || node.dataset.key === key) return;
  node.dataset.key = key;

  function dismiss() {
    seen.add(key);
    node.hidden = true;
  }
  function follow(link) {
    dismiss();
    onLink(link);
  }
  byId("inbox-sender").textContent = `${message.sender} sent you`;
  byId("inbox-text").replaceChildren(...formatted(message.text, message.entities, { onLink: follow }));
  byId("close-inbox").onclick = dismiss;
}
