// Reading an offer. The server has decided what it is called, what it costs and when it warns.

import { fill } from "./words.js";

export const labelOf = (offer, amount = offer.low ?? 0) => fill(offer.label, amount);

export function warningOf(offer, amount = offer.low ?? 0) {
  const [, text] = offer.warnings?.find(([least]) => amount >= least) ?? [];
  return text && fill(text, labelOf(offer, amount));
}

/** What a button does: it gives its offer's warning once, and then chooses it. */
export function asking(offer, warn, choose) {
  let warning = warningOf(offer);
  return () => {
    if (warning) warn(warning);
    else choose(offer);
    warning = null;
  };
}
