// The seals that this browser saw before each deal. The server cannot go back and change these.

import { recall, remember } from "./memory.js";

const MOST_KEPT = 1000;

/** @returns {[string, string][]} */
const kept = () => recall("seals", []);

/** @type {Table | undefined} */
let first; // view with the next hand's seal. A later seal could be of a deck that was chosen after the cuts.

/**
 * @param {Table} table
 * @param {boolean} isUnbroken Whether no frame can have been missed since the last.
 */
export function noteSeal(table, isUnbroken) {
  // A new game in the lobby has a new deck.
  const isSameGame = first?.title === table.title && (isUnbroken || first.hand);
  const before = isSameGame && first?.group === table.group && first?.id === table.id ? first : undefined;
  if (before?.seal && table.hand === (before.hand ?? 0) + 1 && !sealBefore(table.group, table.serial)) {
    remember("seals", [...kept().slice(1 - MOST_KEPT), [`${table.group} ${table.serial}`, before.seal]]);
  }
  if (!before || before.hand !== table.hand) first = table;
}

/**
 * @param {string | undefined} group
 * @param {number | undefined} serial
 */
export const sealBefore = (group, serial) => kept().find(([hand]) => hand === `${group} ${serial}`)?.[1];
