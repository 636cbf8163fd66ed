// The sheet that slides over the table: the menu, the rules, the last hand and the places.

import * as bridge from "./bridge.js";
import { button, byId, element } from "./dom.js";
import { words } from "./words.js";

const sheet = byId("sheet");
export const closeSheet = () => sheet.close();
export const closePlaces = () => sheet.dataset.kind === "places" && closeSheet();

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

const closing = (act) => () => {
  closeSheet();
  act();
};

function inked(text) {
  const parts = text.split(/(\w+[♥♦])/).map((part, at) => (at % 2 ? element("span", { className: "red" }, part) : part));
  return element("span", {}, ...parts);
}

export function showSheet({ sheet: kind, title, blocks, button: offer }, order) {
  const line = (runs) => element("div", {}, ...runs.map((run, at) => (at % 2 ? element("b", {}, run) : inked(run))));
  const children = blocks.map((lines) => element("section", {}, ...lines.map(line)));
  if (offer) children.push(button(offer.label, "", closing(() => order({ do: offer.do, hand: offer.hand }))));
  show(kind, title, children);
}

export function showMenu(table, me, order, read) {
  const warning = element("p", { className: "warning" });
  warning.setAttribute("role", "alert");
  const leave = () => {
    const holdsCards = !table.isResult && table.seats.some((s) => s.id === me.seat && s.isDealt && !s.isOut);
    if (holdsCards && !warning.textContent) warning.textContent = words.leaving;
    else closing(() => order({ do: "leave" }))();
  };
  const items = [
    button(words.rules, "", () => read("rules")),
    button(words.lastHand, "", () => read("last")),
    me.isSeated && !me.isAway && button(words.sitOut, "", closing(() => order({ do: "sit_out" }))),
    me.isAway && button(words.join, "", closing(() => order({ do: "join" }))),
    button(words.back, "", bridge.close),
    me.isSeated && warning,
    me.isSeated && button(words.leave, "danger", leave),
    table.seal && element("p", { className: "seal" }, `🔒 ${table.seal}`),
  ];
  show("menu", words.menu, items.filter(Boolean));
}
