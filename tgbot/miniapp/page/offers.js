// Putting an offer on a button. The server has decided what it is called, costs and warns of.

import { write } from "./dom.js";
import { fit } from "./fit.js";
import { toast, withdraw } from "./notices.js";
import { hold, offer as putOn } from "./taps.js";
import { fill } from "./words.js";

/** @type {WeakMap<Element, { asked: string, warning: string }>} */
const warned = new WeakMap();

/**
 * A warning is given once, and the next tap plays.
 * @param {HTMLElement} node
 * @param {Offer} offer
 * @param {Table} table As it was drawn with the offer.
 * @param {App["choose"]} choose
 * @param {{ amount?: number, where?: string, heirOf?: string, whyNot?: string }} [how]
 */
export function showOffer(node, offer, table, choose, { amount = offer.low ?? 0, where = "", heirOf, whyNot } = {}) {
  const label = fill(offer.label, amount);
  const text = offer.warnings?.find(([least]) => amount >= least)?.[1];
  const warning = text && fill(text, label);
  const meaning = meaningOf(offer, table, where);
  const asked = `${meaning} ${amount} ${warning}`;
  write(node, label);
  fit(node);
  const earlier = warned.get(node);
  if (earlier && earlier.asked !== asked) {
    warned.delete(node);
    withdraw(earlier.warning);
  }
  const act = () => {
    if (whyNot) return toast(whyNot);
    if (!warning || warned.get(node)?.asked === asked) return choose(offer, table, amount);
    warned.set(node, { asked, warning });
    hold(node, warning);
    toast(warning);
  };
  putOn(node, meaning, act, heirOf);
}

/**
 * @param {Offer} offer
 * @param {Table} table
 * @param {string} where
 */
export function meaningOf(offer, table, where) {
  const hand = offer.step === undefined ? "" : table.hand;
  return [where, table.id, hand, offer.do, offer.value, offer.low, offer.step].join(" ");
}
