// Enter counts once, whether it is held down or struck twice. Otherwise it would close a warning
// unread, and then confirm the move that the warning was about.

const DOUBLE_MS = 800;
let pressedAt = -Infinity;

function guard(event) {
  const { key, target, timeStamp } = event;
  const isPress = key === "Enter" || (key === " " && !target.matches("input"));
  if (!isPress) {
    // Whoever has moved on to another button means to press it.
    pressedAt = -Infinity;
  } else if (event.repeat || timeStamp - pressedAt < DOUBLE_MS) {
    event.preventDefault();
    event.stopPropagation();
  } else if (target.matches(".keyboard button, dialog button")) {
    pressedAt = timeStamp;
  }
}

document.addEventListener("keydown", guard, { capture: true });
document.addEventListener("input", () => (pressedAt = -Infinity));
