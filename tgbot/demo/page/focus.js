// Keeps the focus on the buttons while the bot edits, replaces and deletes them.

let place = null;
let newestKeyboards = new Map(); // by pane

// A button is still the same one when only a remark in brackets has changed.
const kindOf = (button) => button.textContent.replace(/\s|\(.*\)/g, "");

document.addEventListener("focusin", ({ target }) => {
  if (target.closest("dialog")) return;
  const keyboard = target.closest(".keyboard");
  place = keyboard && { pane: target.closest(".pane"), keyboard, button: target === keyboard ? null : target };
});

export function restoreFocus() {
  if (document.querySelector("dialog[open]")) return;
  const before = newestKeyboards;
  const filled = [...document.querySelectorAll(".keyboard:not(:empty)")];
  newestKeyboards = new Map(filled.map((keyboard) => [keyboard.closest(".pane"), keyboard]));
  if (!place) return;

  const { pane, keyboard, button } = place;
  const [previous, newest] = [before.get(pane), newestKeyboards.get(pane)];
  const isLive = keyboard.isConnected && keyboard.hasChildNodes();
  const same = isLive && button && sameButton(keyboard, button);
  // Never a different button: a second Enter must not make a move that nobody chose. The focus
  // rests on the keyboard as a whole instead, and from there follows the bot to its next one.
  const target = same || (isLive && newest === previous ? keyboard : newest);
  target?.focus({ preventScroll: true });
}

function sameButton(keyboard, old) {
  const buttons = [...keyboard.querySelectorAll("button")];
  // Once pressed, the same words with other data are the next turn's move.
  if ("pressed" in old.dataset) return buttons.find((button) => button.value === old.value);
  return (
    buttons.find((button) => button.textContent === old.textContent) ??
    buttons.find((button) => kindOf(button) === kindOf(old))
  );
}
