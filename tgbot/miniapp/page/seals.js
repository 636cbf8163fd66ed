// The seals that this browser saw before each deal. The server cannot go back and change these.

import { recall, remember } from "./memory.js";

const MOST_KEPT = 1000;

/** @returns {[string, string][]} */
const kept = () => recall("seals", []);

/**
 * @param {Table | undefined} before The frame just before, with no break in the connection.
 * @param {Table} table
 */
export function noteSeal(before, table) {
  const isNextHand = before?.id === table.id && table.hand === (before.hand ?? 0) + 1;
  // A new game in the lobby has a new deck.
  if (isNextHand && before.seal && before.title === table.title && !sealBefore(table.group, table.serial)) {
    remember("seals", [...kept().slice(1 - MOST_KEPT), [`${table.group} ${table.serial}`, before.seal]]);
  }
}

/**
 * @param {string | undefined} group
 * @param {number | undefined} serial
 */
export const sealBefore = (group, serial) => kept().find(([hand]) => hand === `${group} ${serial}`)?.[1];
