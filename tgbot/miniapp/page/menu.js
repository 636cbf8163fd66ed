// The menu. It follows the table while it is open, so Leave warns of a hand that is dealt meanwhile.

import * as bridge from "./bridge.js";
import { byId, element, write } from "./dom.js";
import { isOn, remember } from "./memory.js";
import { closeSheet, offerOnSheet, show } from "./sheets.js";
import { button, harmless } from "./taps.js";
import { words } from "./words.js";

const SWITCHES = /** @type {const} */ (["sound", "reactions", "turnCards"]);
const SHEETS = { rules: "rules", standings: "standings", lastHand: "last", pastHands: "hands" };
const OWN_PLACES = ["leave", "close", "play_on"]; // Any other action is about sitting out or coming back.

/**
 * @param {Table} table
 * @param {Me} me
 * @param {App} app
 */
export function showMenu(table, me, app) {
  const sheets = Object.entries(SHEETS).map(([word, sheet]) => button(words[word], "", () => app.read(sheet)));
  const ways = [button(words.home, "", () => app.go("home")), button(words.back, "", bridge.close)];
  const switches = SWITCHES.map((name) => {
    const node = button(words[name], "toggle", () => {
      remember(name, !isOn(name));
      node.setAttribute("aria-pressed", String(isOn(name)));
      app.report();
    });
    node.setAttribute("aria-pressed", String(isOn(name)));
    return node;
  });
  /** @param {string[]} ids */
  const blanks = (...ids) => ids.map((id) => Object.assign(button("", "", () => {}), { id: `menu-${id}` }));
  show("menu", words.menu, [
    element("div", "keys", ...sheets, ...ways),
    ...switches,
    element("div", "keys", ...blanks("callMe", "invite", "presence", ...OWN_PLACES)),
    element("details", "seal", element("summary", "", `🔒 ${words.seal}`), element("p", "")),
  ]);
  redrawMenu(table, me, app);
}

/**
 * @param {Table} table
 * @param {Me} me
 * @param {App} app
 */
export function redrawMenu(table, { menu = [], callLink, inviteLink }, app) {
  /** @type {[string, string | undefined, (link: string) => void][]} */
  const links = [["callMe", callLink, bridge.askForCalls], ["invite", inviteLink, bridge.open]];
  for (const [word, link, follow] of links) {
    const node = byId(`menu-${word}`);
    node.hidden = !link;
    write(node, words[word]);
    if (link) harmless(node, () => (closeSheet(), follow(link)));
  }
  for (const id of ["presence", ...OWN_PLACES]) {
    const offer = menu.find((each) => id === (OWN_PLACES.includes(each.do) ? each.do : "presence"));
    byId(`menu-${id}`).hidden = !offer;
    if (offer) offerOnSheet(byId(`menu-${id}`), offer, table, app);
  }
  const seal = /** @type {HTMLElement} */ (byId("sheet").querySelector(".seal"));
  seal.hidden = !table.seal;
  write(/** @type {Element} */ (seal.lastElementChild), table.seal ?? "");
}
