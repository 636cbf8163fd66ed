// The links that lead somewhere in the demo: to a bot's chats or Mini App, and to sharing.

const BOT_LINK = /^https:\/\/t\.me\/(?<bot>\w+)(?:\?(?<kind>start|startgroup|startapp)(?:=(?<word>[\w-]*))?)?$/;
const SHARE = "https://t.me/share/url?";

/** Undefined for any other address. */
export function readLink(url = "") {
  if (url.startsWith(SHARE)) {
    const query = new URLSearchParams(url.slice(SHARE.length));
    return { kind: "share", text: [query.get("url"), query.get("text")].filter(Boolean).join("\n") };
  }
  const parts = BOT_LINK.exec(url)?.groups;
  return parts && { ...parts, url };
}
