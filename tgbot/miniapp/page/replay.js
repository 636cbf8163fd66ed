// A past hand, a move at a time, and the button that checks its deal.

import { faces } from "./cards.js";
import { element } from "./dom.js";
import { holds } from "./proof.js";
import { sealBefore } from "./seals.js";
import { button } from "./taps.js";
import { fill, number, words } from "./words.js";

/** @param {Replay} replay */
export function replayOf(replay) {
  const [stage, verdict] = [element("div", "stage"), element("div", "verdict")];
  const last = replay.steps.length - 1;
  let at = 0;
  /** @param {number} to */
  const go = (to) => {
    at = Math.min(Math.max(to, 0), last);
    count.textContent = `${at} / ${last}`;
    stage.replaceChildren(...drawStep(replay, at));
  };
  const count = element("span", "");
  const steppers = [button(`‹ ${words.stepBack}`, "", () => go(at - 1)), count, button(`${words.stepOn} ›`, "", () => go(at + 1))];
  stage.setAttribute("aria-live", "polite");
  verdict.setAttribute("role", "status");
  go(0);
  const check = button(`🔒 ${words.check}`, "", async () => verdict.replaceChildren(...(await checked(replay))));
  return [element("div", "stepper", ...steppers), stage, check, verdict];
}

/**
 * @param {Replay} replay
 * @param {number} at
 */
function drawStep({ names, steps, shown }, at) {
  const seats = names.map((name, seat) => ({ name, chips: steps[0].chips?.[seat] ?? 0, note: "", isOut: false }));
  let bank = steps[0].bank ?? 0;
  for (const { seat, paid = 0, note = "", out, won } of steps.slice(1, at + 1)) {
    if (seat !== undefined) Object.assign(seats[seat], { chips: seats[seat].chips - paid, note });
    if (typeof out === "number") seats[out].isOut = true;
    won?.forEach((amount, winner) => (seats[winner].chips += amount));
    bank += paid;
  }
  const step = steps[at];
  const rows = seats.map(({ name, chips, note, isOut }, seat) => {
    const cards = step.won && shown[seat];
    const kinds = ["row", isOut && "out", (seat === step.seat || step.won?.[seat]) && "current"];
    const doing = element("span", "", ...(cards ? faces(cards) : [note]));
    return element("div", kinds.filter(Boolean).join(" "), element("bdi", "", name), doing, element("b", "", number(chips)));
  });
  return [element("b", "", fill(words.bank, bank)), element("p", "", step.text), ...rows];
}

/** @param {Replay} replay */
async function checked({ proof, shown, group, serial }) {
  const isTrue = await holds(proof, shown.map((hand) => hand?.cards ?? []));
  if (!isTrue) return [element("p", "bad", `✖ ${words.proofFails}`)];
  const [seal, seen] = [proof.digest.slice(0, 32), sealBefore(group, serial)];
  const [kind, text] = !seen ? ["", words.sealUnseen] : seen === seal ? ["good", `✔ ${words.sealMatches}`] : ["bad", `✖ ${words.sealDiffers}`];
  const cuts = proof.words.length ? [element("p", "", `✂️ ${proof.words.join(", ")}`)] : [];
  return [element("p", "good", `✔ ${words.proofHolds}`), element("p", kind, text), element("p", "seal", `🔒 ${seal}`), ...cuts];
}
