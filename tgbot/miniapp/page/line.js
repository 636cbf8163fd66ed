// The socket. It comes back by itself, and sends again a tap that had no answer.

const CHECK_MS = 500;
const QUIET_MS = 10_000; // with nothing heard, before the page asks
const SHY_MS = 40_000; // with nothing said, before it speaks up
const ANSWER_MS = 5000;
const TAP_MS = 2000; // A clock may be running, and another copy may be well.
// The first and the longest wait before it connects again. Watchers let the players go first.
const RETRY_MS = { player: [300, 5000], watcher: [2000, 30_000] };
const STEADY_MS = 10_000; // for which a socket must last to count as a success

export class Line {
  isOpen = false;
  pending = null;
  #socket = null;
  #session = crypto.getRandomValues(new Uint32Array(3)).join("-");
  #taps = 0;
  #failures = 0;
  #retry = 0;
  #openedAt = 0;
  #heardAt = 0;
  #saidAt = 0;
  #askedAt = null;
  #listener;

  /** `listener` has `hello()`, `isVisible()`, `isPlayer()`, `frame(frame)` and `lost()`. */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#check(), CHECK_MS);
    addEventListener("online", () => this.#retry && this.connect());
  }

  connect() {
    this.hangUp();
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    this.#askedAt = performance.now() + ANSWER_MS; // A handshake may take twice as long.
    socket.onopen = () => {
      const isVisible = this.#listener.isVisible();
      this.#say({ is: "hello", session: this.#session, isVisible, ...this.#listener.hello() });
      if (this.pending) this.#say(this.pending);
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
    this.#socket = this.#askedAt = null;
    this.#retry = 0;
    this.isOpen = false;
  }

  /** One at a time, so that a second tap cannot count. During a drop it waits for the socket. */
  tap(choice) {
    this.pending = { is: "tap", id: ++this.#taps, ...choice };
    if (this.#retry) this.connect();
    else this.ask(this.pending);
  }

  ask(frame) {
    if (!this.#socket) return;
    this.#say(frame);
    this.#askedAt ??= performance.now();
  }

  report(wantsAnswer = false) {
    if (!this.isOpen) return;
    const frame = { is: "seen", isVisible: this.#listener.isVisible(), wantsAnswer };
    if (wantsAnswer) this.ask(frame);
    else this.#say(frame);
  }

  #say(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#saidAt = performance.now();
    this.#socket.send(JSON.stringify(frame));
  }

  #hear(frame) {
    this.#heardAt = performance.now();
    if (frame.is === "done" && frame.id === this.pending?.id) this.pending = null;
    this.#askedAt = this.pending ? this.#heardAt : null;
    if (frame.is === "view" && !this.isOpen) [this.isOpen, this.#openedAt] = [true, this.#heardAt];
    if (frame.is === "done") this.#failures = 0;
    if (frame.is === "choice" || frame.isFinal) this.hangUp();
    this.#listener.frame(frame);
  }

  #check() {
    const now = performance.now();
    if (this.#askedAt !== null) {
      if (now - this.#askedAt > (this.isOpen && this.pending ? TAP_MS : ANSWER_MS)) this.#lose();
    } else if (now - this.#heardAt > QUIET_MS) this.report(true);
    else if (now - this.#saidAt > SHY_MS) this.report();
  }

  #lose() {
    if (this.isOpen && performance.now() - this.#openedAt > STEADY_MS) this.#failures = 0;
    this.hangUp();
    const [first, longest] = RETRY_MS[this.pending || this.#listener.isPlayer() ? "player" : "watcher"];
    // By chance, so that a copy's pages do not all come back in the same instant.
    const delay = Math.min(longest, first * 2 ** this.#failures++) * (0.5 + Math.random());
    this.#retry = setTimeout(() => this.connect(), delay);
    this.#listener.lost();
  }
}
