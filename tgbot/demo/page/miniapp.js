// The client's side of a Mini App: its frame, and the events that pass to and from it.

import { choose } from "./answers.js";
import { byId, element } from "./dom.js";
import { readLink } from "./links.js";
import { allowWriting, launch } from "./server.js";

const SANDBOX = "allow-scripts allow-same-origin allow-popups allow-forms allow-modals";
const THEMES = {
  light: ["#ffffff", "#000000", "#707579", "#3390ec", "#ffffff", "#f4f4f5", "#e53935"],
  dark: ["#212121", "#ffffff", "#aaaaaa", "#8774e1", "#ffffff", "#0f0f0f", "#ff595a"],
};
const COLOURS = ["bg", "text", "hint", "button", "button_text", "secondary_bg", "destructive_text"];
const NO_INSETS = { top: 0, bottom: 0, left: 0, right: 0 };

const dark = matchMedia("(prefers-color-scheme: dark)");
const frames = new Map(); // by person: each keeps theirs open while the demo plays another
let viewer;
let followLink;

export const onAppLink = (handler) => (followLink = handler);

const theme = () =>
  Object.fromEntries(THEMES[dark.matches ? "dark" : "light"].map((value, at) => [`${COLOURS[at]}_color`, value]));

const tell = (frame, eventType, eventData) =>
  frame.contentWindow?.postMessage(JSON.stringify({ eventType, eventData }), location.origin);

const answers = {
  web_app_request_theme: (frame) => tell(frame, "theme_changed", { theme_params: theme() }),
  web_app_request_viewport: sendHeight,
  web_app_request_safe_area: (frame) => tell(frame, "safe_area_changed", NO_INSETS),
  web_app_request_content_safe_area: (frame) => tell(frame, "content_safe_area_changed", NO_INSETS),
  web_app_close: (frame) => closeApp(frame.name),
  web_app_open_tg_link(frame, { path_full: path }) {
    const link = readLink(`https://t.me${path}`);
    if (link && frame.name === viewer) followLink(link);
  },
  async web_app_request_write_access(frame) {
    const isAgreed = await choose(`Allow Seka Bot to message ${frame.name}?`, ["Allow"]);
    const isAllowed = isAgreed && (await allowWriting(frame.name).catch(() => false));
    tell(frame, "write_access_requested", { status: isAllowed ? "allowed" : "cancelled" });
  },
  web_app_setup_back_button(frame, { is_visible: isVisible }) {
    frame.dataset.back = isVisible;
    showApp(viewer);
  },
  web_app_trigger_haptic_feedback(frame) {
    if (frame.name === viewer) navigator.userActivation?.hasBeenActive && navigator.vibrate?.(60);
  },
};

function sendHeight(frame) {
  const height = byId("app-frames").clientHeight;
  tell(frame, "viewport_changed", { height, is_expanded: true, is_state_stable: true });
}

export async function openApp(place, url) {
  const { pathname, search, hash } = new URL((await launch(place, url, theme())).url);
  frames.get(place.person)?.remove();
  // By its path, as a tunnel may have published the demo under another port.
  const frame = element("iframe", { name: place.person, title: "Mini App", sandbox: SANDBOX });
  frame.src = pathname + search + hash;
  frames.set(place.person, frame);
  byId("app-frames").append(frame);
  showApp(viewer);
  frame.focus();
}

export function showApp(person) {
  viewer = person;
  for (const [owner, frame] of frames) frame.hidden = owner !== person;
  const frame = frames.get(person);
  byId("app").hidden = !frame;
  document.body.classList.toggle("in-app", Boolean(frame));
  byId("close-app").textContent = frame?.dataset.back === "true" ? "Back" : "Close";
  if (frame) sendHeight(frame);
}

export function closeApp(person) {
  frames.get(person)?.remove();
  frames.delete(person);
  showApp(viewer);
}

byId("close-app").onclick = () => {
  const frame = frames.get(viewer);
  if (frame.dataset.back === "true") tell(frame, "back_button_pressed", "");
  else closeApp(viewer);
};
dark.onchange = () => frames.forEach(answers.web_app_request_theme);
addEventListener("resize", () => showApp(viewer));
addEventListener("message", ({ source, data }) => {
  const frame = [...frames.values()].find((each) => each.contentWindow === source);
  if (!frame) return;
  const { eventType, eventData } = JSON.parse(data);
  answers[eventType]?.(frame, eventData);
});
