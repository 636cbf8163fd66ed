// A word or a number is never split. The styles size a text by the width of its widest word.

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;

/**
 * @param {HTMLElement} node
 * @param {string} [text]
 */
export function fit(node, text = node.textContent ?? "") {
  const words = text.replace(/\d/g, "0").split(/[ \n]/); // The page's digits are all as wide.
  node.style.setProperty("--ems", String(Math.max(1, ...words.map((word) => ruler.measureText(word).width / 100))));
}
