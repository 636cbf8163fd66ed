// The sheet that slides over the table: the menu, the rules, the last hand and the places.

import * as bridge from "./bridge.js";
import { button, byId, element } from "./dom.js";
import { asking } from "./offers.js";
import { words } from "./words.js";

const sheet = byId("sheet");
export const closeSheet = () => sheet.close();
export const closePlaces = () => sheet.dataset.kind === "places" && closeSheet();
export const withdrawCallMe = () => sheet.querySelector(".call-me")?.remove();

sheet.onclose = () => bridge.showBack(false);
sheet.addEventListener("click", ({ target }) => target === sheet && closeSheet());
byId("close-sheet").onclick = byId("sheet-turn").onclick = closeSheet;
bridge.on("back_button_pressed", closeSheet);

function show(kind, title, children) {
  sheet.dataset.kind = kind;
  byId("sheet-title").textContent = title;
  byId("sheet-body").replaceChildren(...children);
  byId("sheet-body").scrollTop = 0;
  if (!sheet.open) sheet.showModal();
  bridge.showBack(true);
}

const closing = (choose) => (offer) => {
  closeSheet();
  choose(offer);
};

function inked(text) {
  const parts = text.split(/(\w+[♥♦])/).map((part, at) => (at % 2 ? element("span", { className: "red" }, part) : part));
  return element("span", {}, ...parts);
}

export function showSheet({ sheet: kind, title, blocks, button: offer }, choose) {
  const line = (runs) => element("div", {}, ...runs.map((run, at) => (at % 2 ? element("b", {}, run) : inked(run))));
  const children = blocks.map((lines) => element("section", {}, ...lines.map(line)));
  if (offer) children.push(button(offer.label, "", () => closing(choose)(offer)));
  show(kind, title, children);
}

export function showMenu(table, { menu: offers = [], callLink }, choose, read) {
  const warning = element("p", { className: "warning" });
  warning.setAttribute("role", "alert");
  const warn = (text) => (warning.textContent = text);
  const buttons = offers.map((offer) => button(offer.label, `do-${offer.do}`, asking(offer, warn, closing(choose))));
  const leave = buttons.find((node) => node.matches(".do-leave"));
  const items = [
    button(words.rules, "", () => read("rules")),
    button(words.lastHand, "", () => read("last")),
    ...buttons.filter((node) => node !== leave),
    callLink && button(words.callMe, "call-me", () => closing(bridge.askForCalls)(callLink)),
    button(words.back, "", bridge.close),
    leave && warning,
    leave,
    table.seal && element("p", { className: "seal" }, `🔒 ${table.seal}`),
  ];
  show("menu", words.menu, items.filter(Boolean));
}
