// All that the page knows of what drives it: topics come in, and what a visitor does goes out. Here it is the server.

const RETRY_MS = 500;
const SILENCE_MS = 8000; // the server sends a pulse every two seconds

let socket;

/** Says "down left", "up centre", "card 2", "language 1", "opponent seer" or "reading on". See display.py. */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(message);
}

/**
 * Calls `heard(topics)` with whichever of `version`, `words`, `house` and `scene` have changed, and `lost()` when the
 * server has gone or fallen silent. It keeps trying for as long as the page is open.
 */
export function connect(heard, lost) {
  socket = new WebSocket(`ws://${location.host}/feed`);
  let watchdog = setTimeout(startAgain, SILENCE_MS);

  function startAgain() {
    clearTimeout(watchdog);
    socket.onclose = socket.onmessage = null;
    socket.close();
    lost();
    setTimeout(connect, RETRY_MS, heard, lost);
  }

  socket.onclose = startAgain;
  socket.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(startAgain, SILENCE_MS);
    if (location.search === "?kiosk") send("kiosk"); // its launcher replaces a browser that stops answering
    heard(JSON.parse(data));
  };
}
