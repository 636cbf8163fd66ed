// Keeps the focus on the buttons while the bot edits, replaces and deletes them.

let place = null;

// "Call 20" and "Call 40" are the same button to whoever is on it.
const kindOf = (button) => button.textContent.replace(/[\d,.\s]+/g, "");

document.addEventListener("focusin", ({ target }) => {
  if (target.closest("dialog") || target === place?.keyboard) return;
  const keyboard = target.closest(".keyboard");
  place = keyboard && { keyboard, label: target.textContent, kind: kindOf(target) };
});

export function restoreFocus() {
  if (!place || document.querySelector("dialog[open]")) return;
  if (document.activeElement.matches(".keyboard button")) return;
  const isLive = place.keyboard.isConnected && place.keyboard.hasChildNodes();
  const keyboard = isLive
    ? place.keyboard
    : [...document.querySelectorAll(".keyboard:not(:empty)")].at(-1);
  const buttons = isLive ? [...keyboard.querySelectorAll("button")] : [];
  // Never on a different button: a second Enter must not make a move that nobody chose.
  const target =
    buttons.find((button) => button.textContent === place.label) ??
    buttons.find((button) => kindOf(button) === place.kind) ??
    keyboard;
  if (target === keyboard) place.kind = place.label = null;
  target?.focus({ preventScroll: true });
}
