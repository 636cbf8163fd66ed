// The running clock. Only the server's counts: this one shows it.

import { byId, write } from "./dom.js";
import { duration, fill, words } from "./words.js";

const TICK_MS = 200;
const HURRY_SHARE = 0.25;

/** @type {{ ends: number, seconds: number, isPause: boolean } | undefined} */
let clock;
let turn = ""; // "move" or "answer" while the table waits for the player
let hasStatus = false; // which says more to its reader than when the next hand comes
let offset = 0; // from the server's time to this page's, in seconds

setInterval(tick, TICK_MS);

/** @param {View} frame As it arrives, which may be before it is shown. */
export function noteTime({ now }) {
  offset = performance.now() / 1000 - now;
}

/**
 * @param {Table} table
 * @param {Me} me
 */
export function setClock(table, me) {
  const isPause = !table.seats.some((seat) => seat.isAwaited);
  clock = table.clock && { ends: table.clock.ends + offset, seconds: table.clock.seconds, isPause };
  turn = me.isAwaited ? (me.moves ? "move" : "answer") : "";
  hasStatus = Boolean(me.status);
  tick();
}

function tick() {
  const left = clock ? Math.max(0, clock.ends - performance.now() / 1000) : 0;
  const share = clock?.seconds ? Math.min(1, left / clock.seconds) : 1;
  const time = clock ? duration(left) : "";
  const yours = turn ? [words.yourMove, time].filter(Boolean).join(" · ") : "";
  const pause = turn === "answer" ? yours : clock?.isPause && left && !hasStatus ? fill(words.next, time) : "";
  byId("felt").style.setProperty("--left", String(share));
  byId("felt").classList.toggle("hurry", share < HURRY_SHARE);
  write(byId("sheet-turn"), yours);
  write(byId("pause"), pause);
  byId("sheet-turn").hidden = !yours;
  byId("status").hidden = Boolean(pause);
  document.querySelectorAll(".seat").forEach((seat) => {
    const isTimed = seat.classList.contains("moving") && Boolean(time);
    write(/** @type {Element} */ (seat.querySelector(".time")), isTimed ? time : "");
    seat.classList.toggle("timed", isTimed);
  });
}
