// Shows a hand at a pace that a person can follow, however fast its frames come.
// One frame may bring several moves and a showdown. It is taken apart into a view for each.

const MOVE_MS = 550;
const DEAL_MS = 700;
const DUEL_MS = 1100;
const CARDS_MS = 750;
const SHOWDOWN_MS = 3000; // at most, however many show
const RESULT_MS = 1800;
const PARTING_MS = 3500; // of the last result at a table, before the page goes on to another
const FARTHEST_BEHIND_MS = 7000;

/** @typedef {{ table: Table, me: Me, holdMs: number, isUntold?: boolean }} Stage */

export class Playback {
  /** @type {Stage[]} */
  #stages = [];
  /** @type {View | null} */
  #present = null;
  /** @type {Stage | null} */
  #shown = null;
  #timer = 0;
  #draw;

  /** @param {(table: Table, me: Me, present: Table) => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  /** @param {View} view */
  add(view) {
    const before = this.#present;
    if (before) view = withOwnCards(view, before);
    this.#present = view;
    const behind = this.#stages.reduce((sum, stage) => sum + stage.holdMs, 0);
    const mustJump = view.me.moves || document.hidden || behind > FARTHEST_BEHIND_MS;
    if (!before || (before.table.id !== view.table.id && !before.me.isParting) || mustJump) {
      return this.#jump(view, Boolean(mustJump) && !document.hidden);
    }
    const coming = stages(before, view);
    if (view.me.isParting) coming[coming.length - 1].holdMs = PARTING_MS;
    this.#stages.push(...coming);
    if (this.#timer) this.#show();
    else this.#next();
  }

  /** The next frame is shown as it is. */
  reset() {
    clearTimeout(this.#timer);
    this.#stages = [];
    this.#present = null;
    this.#timer = 0;
  }

  /**
   * @param {View} view
   * @param {boolean} keepsParting Not even their turn takes a player's last result at a table from them.
   */
  #jump(view, keepsParting) {
    const now = { ...view, holdMs: view.me.isParting ? PARTING_MS : 0 };
    const parting = this.#stages.filter((stage) => keepsParting && stage.holdMs === PARTING_MS);
    this.#stages = [...parting, now];
    if (!(keepsParting && this.#timer && this.#shown?.holdMs === PARTING_MS)) this.#next();
  }

  #next() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    for (let stage; !this.#timer && (stage = this.#stages.shift()); ) {
      this.#shown = stage;
      this.#show();
      if (stage.holdMs) this.#timer = setTimeout(() => this.#next(), stage.holdMs);
    }
  }

  /** One's own part is the present's, unless that would tell the end before the felt has. */
  #show() {
    if (!this.#shown || !this.#present) return;
    const { table, me } = this.#shown;
    const now = this.#present;
    const untold = [this.#shown, ...this.#stages].find((stage) => stage.isUntold);
    const idle = { buttons: [], advance: undefined, moves: undefined, isAwaited: false, hint: undefined, coach: undefined };
    if (table.serial !== now.table.serial || table.id !== now.table.id) this.#draw(table, { ...me, ...idle }, table);
    else if (untold) this.#draw(table, { ...untold.me, ...idle, hand: now.me.hand }, table);
    else this.#draw(table, now.me, now.table);
  }
}

/**
 * A table that has closed sends nobody's cards, so the page keeps those that it has seen.
 * @param {View} view
 * @param {View} before
 * @returns {View}
 */
function withOwnCards(view, { table, me: { hand } }) {
  const isSameHand = view.table.id === table.id && view.table.serial === table.serial;
  if (!hand || !isSameHand || !view.table.isResult || view.me.isBlind !== undefined) return view;
  return { ...view, me: { ...view.me, hand, isBlind: false } };
}

/**
 * Until a result or the player's own duel has been told, each is made from the earlier frame and the moves alone.
 * @param {{ table: Table, me: Me }} earlier
 * @param {{ table: Table, me: Me }} view
 * @returns {Stage[]}
 */
function stages({ table: before, me: meBefore }, { table, me }) {
  if (before.id === table.id && before.serial !== table.serial && table.reveal) {
    const deal = { table: asDealt(before, table), me: { ...meBefore, hand: me.hand }, holdMs: DEAL_MS, isUntold: true };
    return [deal, ...stages(deal, { table, me })];
  }
  if (before.serial !== table.serial || before.id !== table.id) return [{ table, me, holdMs: table.isResult ? RESULT_MS : DEAL_MS }];
  if (before.step === table.step || before.isResult) return [{ table, me, holdMs: 0 }];
  const isUntold = table.isResult || table.duel?.some((id) => id === me.seat);
  /** @type {Stage[]} */
  const found = [];
  /** @type {Table} */
  let now = { ...before, clock: undefined, notes: [], seats: before.seats.map((seat) => ({ ...seat, isAwaited: false })) };
  /** @type {(holdMs: number, ids: number[], change: (seat: Seat) => Partial<Seat>, bank?: number) => void} */
  const add = (holdMs, ids, change, bank = now.bank) => {
    now = { ...now, bank, seats: now.seats.map((seat) => (ids.includes(seat.id) ? { ...seat, ...change(seat) } : seat)) };
    found.push({ table: now, me: isUntold ? meBefore : me, holdMs, isUntold });
  };
  for (const [was, seat] of moved(before, table)) {
    const paid = (seat.paid ?? 0) - (was.paid ?? 0);
    const isOut = seat.isOut && !table.duel?.includes(seat.id);
    const [note, move] = seat.last ?? [seat.note, seat.move];
    const made = { paid: seat.paid, chips: was.chips - paid, bet: paid, note, move, isOut };
    if (paid || !table.duel?.includes(seat.id)) add(MOVE_MS, [seat.id], () => made, (now.bank ?? 0) + paid);
  }
  if (table.duel) add(DUEL_MS, table.duel, () => ({ isDuelling: true }));
  else if (!table.isResult) found.pop(); // The frame itself shows the last move.
  const reveal = table.reveal ?? [];
  for (const id of reveal) {
    const shown = table.seats.find((seat) => seat.id === id)?.shown;
    add(Math.min(CARDS_MS, SHOWDOWN_MS / reveal.length), [id], () => ({ shown, note: "", bet: 0 }));
  }
  return [...found, { table, me, holdMs: table.isResult || table.duel ? RESULT_MS : MOVE_MS }];
}

/**
 * A hand that the antes have put all-in comes as its result. This is how it began.
 * @param {Table} before
 * @param {Table} result
 * @returns {Table}
 */
function asDealt(before, { serial, hand, bank, stake, seats }) {
  const dealt = seats.map(({ id, name, chips, isComputer, isDealt, isDealer, isOut, paid = 0 }) => {
    const held = before.seats.find((seat) => seat.id === id)?.chips ?? chips + paid;
    return { id, name, isComputer, isDealt, isDealer, isOut, paid, chips: held - paid };
  });
  return { ...before, serial, hand, bank, stake, seats: dealt, step: -1, notes: [], clock: undefined, isResult: false, isPaid: false };
}

/**
 * The seats that have moved, as they were and as they are, in the order of play.
 * @param {Table} before
 * @param {Table} after
 * @returns {[Seat, Seat][]}
 */
function moved(before, after) {
  const first = Math.max(0, before.seats.findIndex((seat) => seat.isAwaited));
  return [...before.seats.slice(first), ...before.seats.slice(0, first)].flatMap((was) => {
    const seat = after.seats.find(({ id }) => id === was.id);
    const hasMoved = seat && (was.isAwaited || seat.paid !== was.paid || seat.isOut !== was.isOut);
    return hasMoved ? [/** @type {[Seat, Seat]} */ ([was, seat])] : [];
  });
}
