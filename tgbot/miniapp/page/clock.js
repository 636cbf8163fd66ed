// The running clock. Only the server's counts: this one shows it.

import { byId } from "./dom.js";
import { duration, fill, words } from "./words.js";

const TICK_MS = 200;
const HURRY_SHARE = 0.25;

let clock = null;
let turn = null; // "move" or "answer" while the table waits for the player
setInterval(tick, TICK_MS);

export function setClock({ table, me, now }) {
  const isPause = !table.seats.some((seat) => seat.isAwaited);
  const ends = table.clock && performance.now() / 1000 + table.clock.ends - now;
  clock = table.clock && { ends, seconds: table.clock.seconds, isPause };
  turn = me.isAwaited && (me.moves ? "move" : "answer");
  tick();
}

function tick() {
  const left = clock ? Math.max(0, clock.ends - performance.now() / 1000) : 0;
  const share = clock?.seconds ? Math.min(1, left / clock.seconds) : 1;
  const time = clock ? duration(left) : "";
  const yours = turn ? [words.yourMove, time].filter(Boolean).join(" · ") : "";
  byId("felt").style.setProperty("--left", share);
  byId("felt").classList.toggle("hurry", share < HURRY_SHARE);
  write(byId("sheet-turn"), yours);
  write(byId("pause"), turn === "answer" ? yours : clock?.isPause && left ? fill(words.next, time) : "");
  for (const node of document.querySelectorAll(".seat .time")) write(node, node.closest(".moving") ? time : "");
}

function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
