// Runs before the page's own scripts. `show` draws a recorded scene, and `faults` judges it.

{
  const SLACK = 1; // px
  const SMALLEST_TEXT = 9;
  const SMALLEST_BUTTON = 36;
  const NO_TABLE = { is: "view", now: 0, table: { id: 0, title: "", venue: "", seats: [], notes: [] }, me: {} };
  const THINGS = "button, input, img, .card, .portrait, .plate, .note, .time, .badge, .button, .wager, .reaction, #worth, #bank, .hint";
  const NAMES = ".name, #venue, .row bdi"; // which alone may end in an ellipsis
  const FRAMES = "html, header, #felt, #middle, #notes, #controls, #upper, #sheet-body";
  const SCROLLERS = "#sheet-body, #cover";

  const range = new Range();
  let hear;
  window.WebSocket = class {
    static OPEN = 1;
    set onmessage(handler) {
      hear ??= (frame) => handler({ data: JSON.stringify(frame) });
    }
    send() {}
    close() {}
  };

  const one = (selector) => document.querySelector(selector);
  const plain = ({ left, right, top, bottom, width, height }) => ({ left, right, top, bottom, width, height });
  const boxOf = (node) => plain(node.getBoundingClientRect());
  const isShown = (node) => node.checkVisibility({ visibilityProperty: true }) && !node.closest(".unseen");
  const kind = (node) => node.id || node.classList[0] || node.parentNode.id || node.localName;
  const label = (node) => `${kind(node)} "${node.textContent.slice(0, 40)}"`;
  const cross = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const fitsAcross = (a, b) => a.left >= b.left - SLACK && a.right <= b.right + SLACK;
  const fitsDown = (a, b) => a.top >= b.top - SLACK && a.bottom <= b.bottom + SLACK;

  window.show = async ({ frames: [words, ...frames], taps }) => {
    dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
    [words, NO_TABLE, ...frames].forEach(hear);
    for (const selector of taps) one(selector).click();
    if (taps.includes(".stage + button")) {
      await new Promise((done) => new MutationObserver(done).observe(one(".verdict"), { childList: true }));
    }
  };

  window.faults = () => {
    const root = ["#sheet", "#cover", "#table"].map(one).find(isShown);
    const things = [...root.querySelectorAll(THINGS)].filter(isShown).map((node) => ({ node, box: boxOf(node) }));
    const texts = textsIn(root);
    const parts = [...things, ...texts.flatMap(linesOf)];
    return [...new Set([...texts.flatMap(unreadable), ...things.flatMap(tooSmall), ...parts.flatMap(clipped), ...overlaps(parts)])];
  };

  function textsIn(root) {
    const [walker, found] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) found.push(walker.currentNode);
    return found.filter(({ data, parentNode }) => data.trim() && isShown(parentNode) && !parentNode.closest(".card, .portrait"));
  }

  function boxesOf(text, from = 0, to = text.length) {
    range.setStart(text, from);
    range.setEnd(text, to);
    return [...range.getClientRects()].map(plain).filter(({ width }) => width);
  }

  function linesOf(text) {
    const node = text.parentNode;
    const isCut = node.matches(NAMES) && getComputedStyle(node).textOverflow === "ellipsis";
    return (isCut ? [boxOf(node)] : boxesOf(text)).map((box) => ({ node, box, isText: true }));
  }

  function unreadable(text) {
    const words = boxesOf(text).length > 1 ? [...text.data.matchAll(/[^ \n/–—-]+/g)] : [];
    const split = words.filter(({ 0: word, index }) => {
      const boxes = boxesOf(text, index, index + word.length);
      return boxes.some(({ top, height }) => top > boxes[0].top + height / 2);
    });
    const size = parseFloat(getComputedStyle(text.parentNode).fontSize);
    return [...split.map(([word]) => `"${word}" is split`), ...(size && size < SMALLEST_TEXT ? [`${label(text.parentNode)} is tiny`] : [])];
  }

  function tooSmall({ node, box }) {
    if (node.matches("button, input") && Math.min(box.width, box.height) < SMALLEST_BUTTON) return [`${label(node)} is hard to tap`];
    return node.matches("input") && node.scrollWidth > node.clientWidth ? [`${label(node)} is cut`] : [];
  }

  /** Text stays within all that is drawn round it, and everything within its part of the screen. */
  function clipped({ node, box, isText }) {
    const frames = isText ? `${FRAMES}, ${THINGS}` : FRAMES;
    const scroller = node.closest(SCROLLERS);
    for (let outer = (isText ? node : node.parentNode).closest(frames); outer; outer = outer.parentElement?.closest(frames)) {
      const room = boxOf(outer);
      if (fitsAcross(box, room) && (outer.contains(scroller) || fitsDown(box, room))) continue;
      return [outer.id === "notes" && fitsAcross(box, room) ? "the notes scroll" : `${label(node)} sticks out of ${kind(outer)}`];
    }
    return [];
  }

  function overlaps(parts) {
    const pairs = parts.flatMap((a, at) => parts.slice(at + 1).filter((b) => cross(a.box, b.box)).map((b) => [a, b]));
    return pairs.filter(([a, b]) => !mayLieOn(a, b) && !mayLieOn(b, a)).map(([a, b]) => `${label(a.node)} meets ${label(b.node)}`);
  }

  function mayLieOn({ node: upper, box }, { node: lower, isText }) {
    if (upper === lower || (!isText && lower.contains(upper))) return true;
    const pane = upper.closest("#sheet-body, #notes");
    if (pane && !pane.contains(lower) && !fitsDown(box, boxOf(pane))) return true; // It is scrolled out of sight.
    if (isText || upper.closest(".seat, #hand") !== lower.closest(".seat, #hand")) return false;
    return lower.matches(".back, .portrait") || (lower.matches(".showing .plate") && upper.matches(".note"));
  }
}
