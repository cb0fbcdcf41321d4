
// The WebSocket: calling, noticing a cut, and calling back.

const LARGEST_MESSAGE = 1000;
const SILENCE_MILLISECONDS = 10_000; // The server speaks every four seconds.
const FIRST_WAIT_MILLISECONDS = 300;
const LONGEST_WAIT_MILLISECONDS = 4000;
const NO_KEYPAD = { buttons: [], prompt: "" };
const TITLE = document.title;
const TAB = crypto.getRandomValues(new Uint32Array(3)).join("-");
let socket;
let line = "new"; // Then "live"; "cut", which is called back; or "over", which is not.
let isReturning = ["reload", "back_forward"].includes(
  performance.getEntriesByType("navigation")[0]?.type,
) || Boolean(document.wasDiscarded);
let hasBeenOn = false;
let failures = 0;
let timer;

// The door never writes in a terminal's last column, so this one does without it.
const size = () => [terminal.cols + 1, terminal.rows];

function tell(news) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(news));
}

function send(keys) {
  audio ??= new AudioContext(); // Browsers allow sound only once the player has done something.
  if (socket.readyState !== WebSocket.OPEN) return;
  const bytes = new TextEncoder().encode(keys);
  for (let start = 0; start < bytes.length; start += LARGEST_MESSAGE) {
    socket.send(bytes.subarray(start, start + LARGEST_MESSAGE));
  }
}

function call({ isUnasked = false } = {}) {
  hangUp();
  const address = new URL("ws", location.href);
  address.protocol = location.protocol.replace("http", "ws");
  const flags = { returning: isReturning, unasked: isUnasked, plain: byId("reader").checked, touch: isTouched };
  address.search = new URLSearchParams([
    ["tab", TAB],
    ["size", size().join("x")],
    ...Object.keys(flags).filter((flag) => flags[flag]).map((flag) => [flag, 1]),
  ]);
  socket = new WebSocket(address);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    tell({ size: size() });
    terminal.write("\x1bc"); // A reset, in its turn behind whatever is still to be drawn.
  };
  socket.onmessage = ({ data }) => {
    awaitWord();
    if (typeof data === "string") hear(JSON.parse(data));
    else terminal.write(new Uint8Array(data));
  };
  socket.onclose = callBackLater;
  awaitWord();
}

function awaitWord() {
  clearTimeout(timer);
  timer = setTimeout(callBackLater, SILENCE_MILLISECONDS);
}

function hear(news) {
  if (news.buttons) {
    if (line !== "live") showLine("live");
    failures = 0;
    showControls(news);
  }
  if ("player" in news) {
    byId("sign-out").hidden = !news.player;
    if (news.player) isReturning = hasBeenOn = true;
  }
  // Should this fail, the game goes on, and the next call asks for the password.
  if (news.ticket) fetch("session", { method: "POST", body: news.ticket, keepalive: true }).catch(() => {});
  if ("farewell" in news) {
    // The last of the screen is still to come, so the server is left to close the socket.
    socket.onclose = hangUp;
    socket.onmessage = ({ data }) => typeof data === "string" || terminal.write(new Uint8Array(data));
    clearTimeout(timer);
    isReturning = false;
    showLine("over", news.farewell);
  }
}

function showControls(keypad) {
  showKeypad(keypad);
  showQuestion(keypad);
  document.title = keypad.is_own_turn ? `● Your turn - ${TITLE}` : TITLE;
}

function showLine(state, why = "") {
  const hadFocus = byId("ended").contains(document.activeElement);
  byId("room").className = line = state;
  byId("ended").hidden = state === "live";
  if (byId("why").textContent !== why) byId("why").textContent = why; // Read aloud once.
  byId("again").textContent = state === "cut" ? "Try now" : "Call again";
  if (state === "live") {
    if (!isTouched && (hadFocus || document.activeElement === document.body)) terminal.focus();
    return;
  }
  showControls(NO_KEYPAD);
  typesInTerminal = false;
  // Not on the button, or the Enter after a password typed too late would call again.
  if (state === "over") byId("ended").focus();
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}

function callBackLater() {
  hangUp();
  const why = line === "live" || hasBeenOn
    ? "The connection was lost. Reconnecting…"
    : "No answer: the game is busy or not running. Trying again…";
  showLine("cut", why);
  // At random, so that a server that has restarted is not called by everybody at once.
  const wait = Math.min(LONGEST_WAIT_MILLISECONDS, FIRST_WAIT_MILLISECONDS * 2 ** failures++);
  timer = setTimeout(callBack, wait * (0.5 + Math.random() / 2));
}

function callBack() {
  if (line === "cut") call({ isUnasked: hasBeenOn });
}

async function signOut() {
  try {
    if (!(await fetch("session", { method: "DELETE" })).ok) throw new Error();
  } catch {
    return alert("The game cannot be reached, so you are still signed in.");
  }
  isReturning = hasBeenOn = false;
  showLine("over", "You have signed out.");
  call();
}
