// The socket. It comes back by itself, and sends again the taps that had no answer.

const CHECK_MS = 250;
const SILENT_MS = 2500; // The server speaks to a player at least every 2 s.
const QUIET_MS = 10_000; // with nothing heard, before a watcher's page asks
const SHY_MS = 40_000; // with nothing said, before it speaks up
const ANSWER_MS = 5000;
const URGENT_MS = 2000; // A clock may be running, and another copy may be well.
// The first and the longest wait before it connects again. Those whose clock may be running go first.
const RETRY_MS = { mover: [300, 1500], player: [300, 5000], watcher: [2000, 30_000] };
const STEADY_MS = 10_000; // for which a socket must last to count as a success

/**
 * @typedef {object} Listener
 * @property {() => object} hello
 * @property {() => { isVisible: boolean, turnsCards: boolean }} state
 * @property {() => boolean} isPlayer
 * @property {() => boolean} isAwaited
 * @property {(frame: Frame) => void} frame
 * @property {() => void} silent It may be dead, though it has not closed.
 * @property {() => void} lost
 */

export class Line {
  isOpen = false;
  /** @type {(Choice & { is: "tap", id: number })[]} */
  pending = [];
  /** @type {WebSocket | null} */
  #socket = null;
  #session = crypto.getRandomValues(new Uint32Array(3)).join("-");
  #taps = 0;
  #failures = 0;
  #retry = 0;
  #openedAt = 0;
  #heardAt = 0;
  #saidAt = 0;
  #giveUpAt = Infinity;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#check(), CHECK_MS);
    addEventListener("online", () => this.#retry && this.connect());
  }

  connect() {
    this.hangUp();
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address.href));
    this.#giveUpAt = performance.now() + 2 * ANSWER_MS;
    socket.onopen = () => {
      this.#say({ is: "hello", session: this.#session, ...this.#listener.state(), ...this.#listener.hello() });
      this.pending.forEach((tap) => this.#say(tap));
    };
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => this.#lose();
  }

  hangUp() {
    clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#giveUpAt = Infinity;
    this.#retry = 0;
    this.isOpen = false;
  }

  /**
   * The server answers them in order. During a drop they wait for the socket.
   * @param {Choice} choice
   */
  tap(choice) {
    const tap = { is: /** @type {const} */ ("tap"), id: ++this.#taps, ...choice };
    this.pending.push(tap);
    if (this.#retry) this.connect();
    else this.ask(tap, this.isOpen ? URGENT_MS : ANSWER_MS);
  }

  /** @param {object} frame */
  ask(frame, patienceMs = ANSWER_MS) {
    if (!this.#socket) return;
    this.#say(frame);
    this.#giveUpAt = Math.min(this.#giveUpAt, performance.now() + patienceMs);
  }

  /** @param {number} [patienceMs] If it wants an answer. */
  report(patienceMs) {
    if (!this.isOpen) return;
    const frame = { is: "seen", ...this.#listener.state(), wantsAnswer: Boolean(patienceMs) };
    if (patienceMs) this.ask(frame, patienceMs);
    else this.#say(frame);
  }

  /** @param {object} frame */
  #say(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#saidAt = performance.now();
    this.#socket.send(JSON.stringify(frame));
  }

  /** @param {Frame} frame */
  #hear(frame) {
    this.#heardAt = performance.now();
    if (frame.is === "done") {
      this.pending = this.pending.filter(({ id }) => id !== frame.id);
      this.#failures = 0;
    }
    if (frame.is === "view" && !this.isOpen) [this.isOpen, this.#openedAt] = [true, this.#heardAt];
    this.#giveUpAt = this.#heardAt + (!this.isOpen ? ANSWER_MS : this.pending.length ? URGENT_MS : Infinity);
    if (frame.is === "home" || frame.is === "go" || (frame.is === "goodbye" && frame.isFinal)) {
      this.pending = [];
      this.hangUp();
    }
    this.#listener.frame(frame);
  }

  #check() {
    const now = performance.now();
    const isSpokenTo = this.isOpen && this.#listener.isPlayer() && this.#listener.state().isVisible;
    const isSilent = now - this.#heardAt > (isSpokenTo ? SILENT_MS : QUIET_MS);
    if (isSilent && isSpokenTo) this.#listener.silent();
    if (now > this.#giveUpAt) this.#lose();
    else if (isSilent && this.#giveUpAt === Infinity) this.report(isSpokenTo ? URGENT_MS : ANSWER_MS);
    else if (now - this.#saidAt > SHY_MS) this.report();
  }

  #lose() {
    if (this.isOpen && performance.now() - this.#openedAt > STEADY_MS) this.#failures = 0;
    const isMover = this.pending.length || this.#listener.isAwaited();
    const [first, longest] = RETRY_MS[isMover ? "mover" : this.#listener.isPlayer() ? "player" : "watcher"];
    this.hangUp();
    // By chance, so that a copy's pages do not all come back in the same instant.
    const delay = Math.min(longest, first * 2 ** this.#failures++) * (0.5 + Math.random());
    this.#retry = setTimeout(() => this.connect(), delay);
    this.#listener.lost();
  }
}
