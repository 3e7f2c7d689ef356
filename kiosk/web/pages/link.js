// A page's only way to its kiosk. This one is a WebSocket, which reconnects when it drops.

const REDIAL_MS = 1000;
// A kiosk that loses power never closes the socket, so a live one sends an empty message every 5 s.
const SILENCE_MS = 16000;

/**
 * Calls `show` with each new state and `lost` when the link drops. Returns a way to send.
 * Aborting `signal` ends the link for good.
 */
export function link(path, show, lost, signal) {
  let socket, timer;

  function dial() {
    socket = new WebSocket(`ws://${location.host}${path}`);
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      expectNews();
      if (data) show(JSON.parse(data));
    };
    expectNews();
  }

  function expectNews() {
    clearTimeout(timer);
    timer = setTimeout(drop, SILENCE_MS);
  }

  function hangUp() {
    clearTimeout(timer);
    socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function drop() {
    hangUp();
    lost();
    timer = setTimeout(dial, REDIAL_MS);
  }

  dial();
  signal?.addEventListener("abort", hangUp);
  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
}
