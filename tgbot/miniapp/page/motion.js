// Brief animations. The page is complete without them, and none runs under reduced motion.

import { byId, element } from "./dom.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(.2, .7, .3, 1)";

/** @param {Element} node */
function centre(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

export function deal() {
  if (calm.matches) return;
  const [x, y] = centre(byId("middle"));
  const cards = document.querySelectorAll("#felt .card.back");
  cards.forEach((card, at) => {
    const [toX, toY] = centre(card);
    const from = { transform: `translate(${x - toX}px, ${y - toY}px) scale(0.5)`, opacity: 0 };
    const delay = (at % 3) * 130 + (at / cards.length) * 130;
    card.animate([from, { opacity: 1, offset: 0.2 }, {}], { duration: 320, delay, easing: EASE, fill: "backwards" });
  });
}

/** @param {Element} holder */
export function turnOver(holder) {
  if (calm.matches) return;
  [...holder.children].forEach((card, at) =>
    card.animate([{ transform: "scaleX(0)" }, {}], { duration: 200, delay: at * 70, easing: EASE, fill: "backwards" }),
  );
}

/**
 * @param {Element | undefined} from
 * @param {Element | undefined} to
 * @param {number} count
 */
export function slideChips(from, to, count) {
  if (calm.matches || !from?.isConnected || !to?.isConnected) return;
  /** @param {Element} node */
  const at = (node) => ({ transform: `translate(${centre(node).join("px, ")}px)` });
  for (let index = 0; index < count; index++) {
    const chip = element("span", "flying");
    document.body.append(chip);
    const path = [{ ...at(from), opacity: 1 }, { ...at(to), opacity: 1, offset: 0.85 }, at(to)];
    const flight = chip.animate(path, { duration: 450, delay: index * 60, easing: "ease-in-out" });
    flight.onfinish = flight.oncancel = () => chip.remove();
  }
}
