// The running clock. Only the server's counts: this one shows it.

import { byId } from "./dom.js";
import { duration, fill, words } from "./words.js";

const TICK_MS = 200;
const HURRY_SHARE = 0.25;

let clock = null;
setInterval(tick, TICK_MS);

export function setClock(table, serverNow) {
  const isPause = !table.seats.some((seat) => seat.isAwaited);
  const ends = table.clock && performance.now() / 1000 + table.clock.ends - serverNow;
  clock = table.clock && { ends, seconds: table.clock.seconds, isPause };
  for (const badge of document.querySelectorAll(".seat .badge.time")) {
    badge.classList.remove("time");
    delete badge.dataset.time;
  }
  tick();
}

function tick() {
  const left = clock ? Math.max(0, clock.ends - performance.now() / 1000) : 0;
  const share = clock?.seconds ? Math.min(1, left / clock.seconds) : 1;
  byId("felt").style.setProperty("--left", share);
  byId("felt").classList.toggle("hurry", share < HURRY_SHARE);
  byId("pause").textContent = clock?.isPause && left ? fill(words.next, duration(left)) : "";
  if (!clock) return;
  for (const badge of document.querySelectorAll(".seat.awaited:not(.showing) .badge")) {
    badge.classList.add("time");
    badge.dataset.time = left > 99 ? duration(left) : Math.ceil(left);
  }
}
