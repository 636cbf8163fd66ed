// What the server sends. tgbot/miniapp/render/ writes these.

interface Offer {
  do: string;
  label: string;
  value?: string;
  low?: number;
  high?: number;
  step?: number;
  hand?: number;
  isMain?: boolean;
  isOn?: boolean;
  warnings?: [number, string][];
}

interface Cards {
  cards: string[];
  counting: boolean[];
  joker: boolean[];
  points: number;
  worth: string;
}

interface Seat {
  id: number;
  name: string;
  chips: number;
  isComputer?: boolean;
  isDealt?: boolean;
  isDealer?: boolean;
  isAwaited?: boolean;
  isOut?: boolean;
  isWinner?: boolean;
  isDuelling?: boolean;
  paid?: number;
  move?: string;
  note?: string;
  bet?: number;
  last?: [string, string];
  shown?: Cards;
}

interface Flash {
  at: number;
  seat: number;
  reaction?: string;
  text?: string;
}

interface Table {
  id: number;
  title: string;
  venue: string;
  trouble?: string;
  seats: Seat[];
  notes: string[];
  group?: string;
  /** Its number, while its game has several. */
  label?: number;
  isFinal?: boolean;
  hand?: number;
  serial?: number;
  step?: number;
  about?: string[];
  seal?: string;
  bank?: number;
  stake?: number;
  isResult?: boolean;
  isPaid?: boolean;
  isOver?: boolean;
  hasSummary?: boolean;
  clock?: { ends: number; seconds: number };
  duel?: number[];
  reveal?: number[];
  flashes?: Flash[];
}

interface Me {
  seat?: number;
  isSeated?: boolean;
  mayChooseGame?: boolean;
  isAwaited?: boolean;
  isBlind?: boolean;
  hasTimedOut?: boolean;
  /** This is the last of the table, and the next frame is of another. */
  isParting?: boolean;
  /** For someone who has no seat at the table on show. */
  status?: string;
  ownTable?: number;
  hand?: Cards;
  beats?: number;
  hint?: string;
  menu?: Offer[];
  moves?: Offer[];
  advance?: Offer[];
  buttons?: Offer[];
  coach?: Offer;
  callLink?: string;
  inviteLink?: string;
}

interface View {
  is: "view";
  now: number;
  table: Table;
  me: Me;
}

interface Proof {
  format: string;
  game?: string;
  deck?: string[];
  digest: string;
  seed: string;
  hashes: string[];
  words: string[];
  seats: { cards: { card: string; salt: string }[] }[];
}

interface Step {
  text: string;
  bank?: number;
  chips?: number[];
  seat?: number;
  paid?: number;
  note?: string;
  out?: number | null;
  won?: number[];
}

interface Replay {
  group: string;
  serial: number;
  names: string[];
  steps: Step[];
  shown: (Cards | null)[];
  proof: Proof;
}

interface Sheet {
  is: "sheet";
  sheet: string;
  title: string;
  blocks?: string[][][];
  offers?: Offer[];
  buttons?: { label: string; sheet: string; number?: number }[];
  tables?: { id: number; label: string; note: string; names: string; isShown: boolean }[];
  replay?: Replay;
}

interface Home {
  is: "home";
  tables: { label: string; start: string; isTurn: boolean; note: string }[];
  wishes: [string, string][];
  refusal: string | null;
  callLink?: string;
}

interface Words {
  is: "words";
  language: string;
  separator: string;
  words: Record<string, string>;
}

type Frame =
  | View
  | Sheet
  | Home
  | Words
  | { is: "here" }
  | { is: "amount"; text: string; amount: number | null }
  | { is: "go"; start: string; link: string | null; note: string }
  | { is: "done"; id: number; refusal: string | null; note: string | null }
  | { is: "goodbye"; text: string; close: string; isFinal: boolean; link?: string; confirm?: string };

/** An offer as it is handed back. */
interface Choice {
  do: string;
  table: number;
  hand?: number;
  step?: number;
  value?: string;
  amount?: number;
}

/** What the parts of the page can ask of the whole. */
interface App {
  choose(offer: Offer, table: Table, amount?: number): void;
  read(sheet: string, number?: number): void;
  /** Whether it is connected to a table, and no sheet is open or on its way. */
  isFree(): boolean;
  watch(table: number): void;
  readAmount(text: string): boolean;
  go(start: string, wish?: string): void;
  report(): void;
}

interface Window {
  Telegram?: object;
  TelegramGameProxy?: object;
  TelegramGameProxy_receiveEvent?: Function;
  TelegramWebviewProxy?: { postEvent(type: string, data: string): void };
}
