// What has changed on the felt: animate it, sound it, say it, and buzz for the player's turn.

import * as bridge from "./bridge.js";
import { spoken } from "./cards.js";
import { byId } from "./dom.js";
import { deal, slideChips } from "./motion.js";
import { speak, toast } from "./notices.js";
import { seatNode } from "./seats.js";
import { closeSheet, openSheet } from "./sheets.js";
import { sound } from "./sounds.js";
import { offer } from "./taps.js";
import { fill, words } from "./words.js";

/** @type {{ table: Table, me: Me } | undefined} */
let before;
/** @type {Table | undefined} */
let seatedAt; // kept while the player looks at another

/**
 * @param {Table} table
 * @param {Me} me
 */
export function tellNews(table, me) {
  const old = before?.table.id === table.id ? before.table : undefined;
  // Skip is a step, but it leaves the turn where it was. Any move that passes it on and back is paid for.
  const isSameTurn = old?.serial === table.serial && old?.bank === table.bank && old?.isResult === table.isResult;
  const wasAwaited = old && before?.me.isAwaited && isSameTurn;
  if (old) tellOfSeats(old, table, me);
  if (table.notes.join() !== old?.notes.join()) table.notes.forEach(speak);
  if (me.hand && !before?.me.hand) speak(spoken(me.hand));
  const mover = !table.isResult && table.seats.find((seat) => seat.isAwaited);
  if (me.isAwaited && !wasAwaited) {
    if (before && openSheet()) {
      closeSheet(); // It would hide the buttons while the clock runs.
      offer(byId("felt"), `${table.id} ${table.step}`, () => {}); // A tap for the sheet lands here.
    }
    bridge.buzz("warning");
    sound("turn");
    speak(words.yourMove);
  } else if (mover && table.step !== old?.step) speak(fill(words.toMove, mover.name));
  tellOfMove(table, me);
  before = { table, me };
}

/**
 * @param {Table} table
 * @param {Me} me
 */
function tellOfMove(table, me) {
  const last = seatedAt?.group === table.group ? seatedAt : undefined;
  if (me.isSeated && last?.label && table.isFinal) toast(words.finalTable);
  else if (me.isSeated && last?.label && last.id !== table.id) toast(fill(words.moved, table.label ?? 1));
  if (me.isSeated) seatedAt = table;
  else if (!me.ownTable && !me.isParting) seatedAt = undefined;
}

/**
 * @param {Table} old
 * @param {Table} table
 * @param {Me} me
 */
function tellOfSeats(old, table, me) {
  const isSameHand = old.serial === table.serial;
  if (!isSameHand) deal();
  const bank = byId(byId("pile").offsetParent ? "pile" : "bank"); // A long result leaves no room for the pile.
  let hasPaid = false;
  for (const seat of table.seats) {
    const was = isSameHand ? old.seats.find(({ id }) => id === seat.id) : undefined;
    if ((seat.paid ?? 0) > (was?.paid ?? 0)) {
      slideChips(seatNode(seat.id), bank, was ? 3 : 1);
      hasPaid = true;
    }
    if (was && seat.shown && !was.shown) speak(`${seat.name}: ${spoken(seat.shown)}`);
    if (was && seat.note && (seat.note !== was.note || seat.paid !== was.paid)) speak(`${seat.name}: ${seat.note}`);
  }
  const winners = table.isPaid && !(isSameHand && old.isPaid) ? table.seats.filter((seat) => seat.isWinner) : [];
  for (const { id } of winners) slideChips(bank, seatNode(id), 7);
  if (winners.some(({ id }) => id === me.seat)) sound("win");
  else if (hasPaid || winners.length) sound("chips");
}
