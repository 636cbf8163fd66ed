// Talks to the Telegram client round the page. It never waits for an answer: old ones give none.

const COLOURS = ["bg", "text", "hint", "button", "button_text", "secondary_bg", "destructive_text"];
const SIDES = ["top", "bottom", "left", "right"];

const root = document.documentElement;
const launch = launchParameters();
const version = inOrder(launch.get("tgWebAppVersion") ?? "6.0");
/** @type {Map<string, (data: any) => void>} */
const handlers = new Map();

export const initData = launch.get("tgWebAppData") ?? "";
export const startParameter = new URLSearchParams(location.search).get("tgWebAppStartParam") ?? "";
/** @type {(event: string, handler: (data: any) => void) => void} */
export const on = (event, handler) => void handlers.set(event, handler);
export const close = () => post("web_app_close");
/** @param {boolean} is_visible */
export const showBack = (is_visible) => post("web_app_setup_back_button", { is_visible }, "6.1");
/** @param {"error" | "warning"} notification_type */
export const buzz = (notification_type) =>
  post("web_app_trigger_haptic_feedback", { type: "notification", notification_type }, "6.1");

/** @param {string} link To t.me. */
export function open(link) {
  const { pathname, search } = new URL(link);
  post("web_app_open_tg_link", { path_full: pathname + search });
}

/**
 * Have the bot call this person in private. Asking keeps them at the table; the link leaves it.
 * @param {string} link
 */
export function askForCalls(link) {
  const user = parse(new URLSearchParams(initData).get("user"));
  if (version >= inOrder("6.9") && !user?.allows_write_to_pm) post("web_app_request_write_access");
  else open(link);
}

export function start() {
  on("theme_changed", ({ theme_params: theme }) => applyTheme(theme));
  on("viewport_changed", resize);
  on("safe_area_changed", (insets) => pad("device", insets));
  on("content_safe_area_changed", (insets) => pad("controls", insets));
  on("reload_iframe", () => (post("iframe_will_reload"), location.reload()));
  window.Telegram = { WebView: { receiveEvent } };
  window.TelegramGameProxy = { receiveEvent };
  window.TelegramGameProxy_receiveEvent = receiveEvent;
  addEventListener("message", ({ source, data }) => {
    const event = source === parent && source !== window && parse(data);
    if (event) receiveEvent(event.eventType, event.eventData);
  });
  applyTheme(parse(launch.get("tgWebAppThemeParams")));
  if (parent !== window) post("iframe_ready", { reload_supported: true });
  post("web_app_ready");
  post("web_app_expand");
  post("web_app_request_theme");
  post("web_app_request_viewport");
  post("web_app_request_safe_area", "", "8.0");
  post("web_app_request_content_safe_area", "", "8.0");
  // Or a drag on the slider could close the page.
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false }, "7.7");
}

/** A client may reload the page without its fragment, and may also forbid storage. */
function launchParameters() {
  let text = location.hash.slice(1);
  try {
    if (text) sessionStorage.setItem("launch", text);
    else text = sessionStorage.getItem("launch") ?? "";
  } catch {
    // The fragment alone must do.
  }
  return new URLSearchParams(text);
}

/**
 * Versions are not decimals: 7.10 is later than 7.7.
 * @param {string} text
 */
function inOrder(text) {
  const [major, minor = 0] = text.split(".").map(Number);
  return 1000 * major + minor;
}

/**
 * @param {string} eventType
 * @param {object | ""} eventData
 */
function post(eventType, eventData = "", since = "6.0") {
  if (version < inOrder(since)) return;
  if (window.TelegramWebviewProxy) window.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
}

/**
 * @param {string} type
 * @param {unknown} data
 */
function receiveEvent(type, data) {
  handlers.get(type)?.(data || {});
}

/** @param {string | null} text */
function parse(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}

/** @param {Record<string, string> | null} theme */
function applyTheme(theme) {
  for (const name of COLOURS) {
    const colour = theme?.[`${name}_color`] ?? "";
    root.style.setProperty(`--tg-${name}`, /^#[0-9a-f]{6}$/i.test(colour) ? colour : "");
  }
  const [red, green, blue] = (theme?.bg_color?.match(/\w\w/g) ?? []).map((part) => parseInt(part, 16));
  const isDark =
    blue === undefined
      ? matchMedia("(prefers-color-scheme: dark)").matches
      : 0.3 * red + 0.59 * green + 0.11 * blue < 128;
  root.dataset.theme = isDark ? "dark" : "light";
}

/**
 * While the page is half open, its lower part is off the screen.
 * @param {{ height: number, is_state_stable: boolean }} viewport
 */
function resize({ height, is_state_stable: isStable }) {
  if (isStable && height > 0) root.style.setProperty("--height", `${Number(height)}px`);
}

/**
 * @param {string} kind
 * @param {Record<string, number>} insets
 */
function pad(kind, insets) {
  for (const side of SIDES) root.style.setProperty(`--${kind}-${side}`, `${Number(insets[side]) || 0}px`);
}
