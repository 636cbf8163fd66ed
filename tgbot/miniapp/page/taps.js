// The second half of a double tap does nothing, whatever has come under the thumb meanwhile.

export const DOUBLE_TAP_MS = 800; // as in the chat
const THUMB_PX = 40;

let last = null;

export function guardTaps() {
  addEventListener("click", swallowSecond, true);
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
}

function swallowSecond(event) {
  const { timeStamp, clientX, clientY, detail: isByPointer, target } = event;
  if (!isByPointer || target.closest(".step, input")) return;
  const isNear = last && Math.hypot(clientX - last.clientX, clientY - last.clientY) < THUMB_PX;
  if (isNear && timeStamp - last.timeStamp < DOUBLE_TAP_MS) event.stopPropagation();
  else last = { timeStamp, clientX, clientY };
}
