// The bot's commands, offered above the text box.

import { byId, element } from "./dom.js";

const menu = byId("menu");
const input = byId("text");
let chosen = -1;

export const isMenuOpen = () => !menu.hidden;
export const chosenCommand = () => menu.children[chosen]?.dataset.command;

export function showMenu(commands, prefix, onPick) {
  const fitting = Object.entries(commands).filter(([name]) => name.startsWith(prefix));
  fill(fitting.map(([name, description]) => option(name, description, onPick)));
}

export function hideMenu() {
  fill([]);
}

export function moveInMenu(step) {
  const count = menu.children.length;
  chosen = chosen < 0 && step < 0 ? count - 1 : (chosen + step + count) % count;
  [...menu.children].forEach((each, index) => (each.ariaSelected = String(index === chosen)));
  input.setAttribute("aria-activedescendant", menu.children[chosen].id);
  menu.children[chosen].scrollIntoView({ block: "nearest" });
}

function fill(options) {
  chosen = -1;
  menu.replaceChildren(...options);
  menu.hidden = !options.length;
  input.ariaExpanded = String(isMenuOpen());
  input.removeAttribute("aria-activedescendant");
}

function option(name, description, onPick) {
  const command = `/${name}`;
  const node = element(
    "div",
    { id: `command-${name}`, role: "option", onclick: () => onPick(command) },
    element("b", {}, command),
    element("span", {}, description),
  );
  node.dataset.command = command;
  return node;
}

// The text box closes the menu when it loses the focus, which would swallow the click.
for (const node of [menu, byId("show-menu")]) node.onmousedown = (event) => event.preventDefault();
