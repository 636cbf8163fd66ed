// What has changed between two frames: animate it, say it, and buzz for the player's turn.

import * as bridge from "./bridge.js";
import { spoken } from "./cards.js";
import { byId } from "./dom.js";
import { deal, slideChips } from "./motion.js";
import { speak } from "./notices.js";
import { seatNode } from "./seats.js";
import { closeSheet } from "./sheets.js";
import { fill, words } from "./words.js";

const BETWEEN_MOVES_MS = 180;
const SHOWDOWN_MS = 600;

export function tellNews(before, { table, me }) {
  const old = before?.table.id === table.id ? before.table : null;
  const isSameHand = old?.serial === table.serial;
  if (old && !isSameHand) deal();
  let delay = 0;
  for (const seat of table.seats) {
    const was = isSameHand && old.seats.find(({ id }) => id === seat.id);
    if (old && (seat.paid ?? 0) > (was?.paid ?? 0)) {
      slideChips(seatNode(seat.id), byId("pile"), was ? 3 : 1, was ? delay : 0);
      if (was) delay += BETWEEN_MOVES_MS;
    }
    if (was && seat.shown && !was.shown) speak(`${seat.name}: ${spoken(seat.shown)}`);
    if (was && seat.note && (seat.note !== was.note || seat.paid !== was.paid)) speak(`${seat.name}: ${seat.note}`);
  }
  if (old && table.isPaid && !(isSameHand && old.isPaid)) {
    for (const { id } of table.seats.filter((seat) => seat.isWinner)) {
      slideChips(byId("pile"), seatNode(id), 7, delay + SHOWDOWN_MS);
    }
  }
  if (table.notes.join() !== old?.notes.join()) table.notes.forEach(speak);
  if (me.hand && !before?.me.hand) speak(spoken(me.hand));
  if (table.step === old?.step) return;
  const mover = !table.isResult && table.seats.find((seat) => seat.isAwaited);
  if (me.isAwaited) {
    if (old) closeSheet(); // It would hide the buttons while the clock runs.
    bridge.buzz("warning");
    speak(words.yourMove);
  } else if (mover) speak(fill(words.toMove, mover.name));
}
