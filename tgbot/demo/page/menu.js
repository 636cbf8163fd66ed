// The bot's commands, offered above the text box.

import { element } from "./dom.js";

export function createMenu(root, input) {
  const menu = root.querySelector(".menu");
  menu.id = `${root.id}-menu`;
  input.setAttribute("aria-controls", menu.id);
  let chosen = -1;

  const isMenuOpen = () => !menu.hidden;
  const chosenCommand = () => menu.children[chosen]?.dataset.command;

  function showMenu(commands, prefix, onPick) {
    const fitting = Object.entries(commands).filter(([name]) => name.startsWith(prefix));
    fill(fitting.map(([name, description]) => option(name, description, onPick)));
  }

  function hideMenu() {
    fill([]);
  }

  function moveInMenu(step) {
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
      { id: `${menu.id}-${name}`, role: "option", onclick: () => onPick(command) },
      element("b", {}, command),
      element("span", {}, description),
    );
    node.dataset.command = command;
    return node;
  }

  // The text box closes the menu when it loses the focus, which would swallow the click.
  for (const node of [menu, root.querySelector(".show-menu")]) {
    node.onmousedown = (event) => event.preventDefault();
  }

  return { isMenuOpen, chosenCommand, showMenu, hideMenu, moveInMenu };
}
