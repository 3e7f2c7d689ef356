// Tells a kiosk what only the browser knows.

// A browser may have a mute switch stored under this name. It becomes the kiosk's own Sound setting.
const SOUND = "d10-kiosk sound";

export function greet(send) {
  const linked = new URLSearchParams(location.search);
  const languages = [...linked.getAll("language"), ...navigator.languages];
  send({ type: "hello", languages, muted: !linked.has("sound") && takeMute() });
}

function takeMute() {
  try {
    const muted = localStorage.getItem(SOUND) === "false";
    localStorage.removeItem(SOUND);
    return muted;
  } catch {
    return false; // The browser blocks storage.
  }
}
