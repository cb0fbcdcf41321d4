"use strict";

const WIDE = 79;
const NARROW = 39;
const ROWS = 24;
const LARGEST_MESSAGE = 1000;
const KEY_CODES = {
  Enter: "\r", Esc: "\x1b", Tab: "\t", Space: " ", Left: "\x1b[D", Right: "\x1b[C",
};
const ERASE_LINE = "\x15";
const VGA = {
  background: "#000000", foreground: "#aaaaaa", cursor: "#ffff55",
  black: "#000000", red: "#aa0000", green: "#00aa00", yellow: "#aa5500",
  blue: "#0000aa", magenta: "#aa00aa", cyan: "#00aaaa", white: "#aaaaaa",
  brightBlack: "#555555", brightRed: "#ff5555", brightGreen: "#55ff55", brightYellow: "#ffff55",
  brightBlue: "#5555ff", brightMagenta: "#ff55ff", brightCyan: "#55ffff", brightWhite: "#ffffff",
};

const byId = (id) => document.getElementById(id);
const isTouched = matchMedia("(pointer: coarse)").matches;
const terminal = new Terminal({
  cols: WIDE,
  rows: ROWS,
  theme: VGA,
  fontFamily: getComputedStyle(document.documentElement).fontFamily,
  fontWeightBold: "normal",
  cursorBlink: true,
});
const isUpright = matchMedia("(orientation: portrait) and (max-width: 700px)");
let socket;
let audio;

function reportSize() {
  // The door never writes in a terminal's last column, so this one does without it.
  const size = [terminal.cols + 1, terminal.rows];
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ size }));
}

function fitToWindow() {
  terminal.resize(isUpright.matches ? NARROW : WIDE, ROWS);
  const room = byId("room");
  const screen = terminal.element.querySelector(".xterm-screen");
  const slack = () =>
    Math.min(room.clientWidth / screen.offsetWidth, room.clientHeight / screen.offsetHeight);
  // Cells are whole pixels wide, so aim a little high and come down until it fits.
  let size = terminal.options.fontSize * slack() * 1.1;
  do {
    terminal.options.fontSize = size = Math.max(4, size - 0.25);
  } while (slack() < 1 && size > 4);
}

function ring() {
  if (!audio) return;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: 880 });
  const volume = new GainNode(audio, { gain: 0.3 });
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.3);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.3);
}

function send(keys) {
  audio ??= new AudioContext(); // Browsers allow sound only once the player has done something.
  if (socket.readyState !== WebSocket.OPEN) return;
  const bytes = new TextEncoder().encode(keys);
  for (let start = 0; start < bytes.length; start += LARGEST_MESSAGE) {
    socket.send(bytes.subarray(start, start + LARGEST_MESSAGE));
  }
}

function showKeypad({ buttons, prompt, is_secret }) {
  byId("keypad").replaceChildren(...buttons.map(([key, name]) => {
    const button = document.createElement("button");
    button.textContent = name;
    button.classList.toggle("short", name.length === 1);
    button.onclick = () => {
      send(KEY_CODES[key] ?? key);
      if (!isTouched) terminal.focus();
    };
    return button;
  }));
  byId("typing").hidden = !prompt;
  byId("prompt").textContent = prompt;
  byId("text").type = is_secret ? "password" : "text";
}

function call() {
  const address = new URL("ws", location.href);
  address.protocol = location.protocol.replace("http", "ws");
  let wasAnswered = false;
  byId("ended").hidden = true;
  terminal.reset();
  socket = new WebSocket(address);
  socket.binaryType = "arraybuffer";
  socket.onopen = reportSize;
  socket.onmessage = ({ data }) => {
    wasAnswered = true;
    if (typeof data === "string") showKeypad(JSON.parse(data));
    else terminal.write(new Uint8Array(data));
  };
  socket.onclose = () => {
    showKeypad({ buttons: [], prompt: "" });
    byId("why").textContent = wasAnswered
      ? "The call has ended. Log in again to carry on."
      : "No answer: the game is busy or not running.";
    byId("ended").hidden = false;
    byId("again").focus();
  };
  if (!isTouched) terminal.focus();
}

// A browser that emulates a phone misreports this, and the canvas would be drawn too large.
// xterm.js does without it, as it must on Safari.
delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
terminal.loadAddon(new CanvasAddon.CanvasAddon());
terminal.open(byId("terminal"));
// A phone's own keyboard comes up for the text box, and not for every tap on the dice.
if (isTouched) terminal.textarea.inputMode = "none";
terminal.onData(send);
terminal.onResize(reportSize);
terminal.onBell(ring);
byId("reader").onchange = (event) => {
  terminal.options.screenReaderMode = event.target.checked;
};
byId("again").onclick = call;
byId("typing").onsubmit = (event) => {
  event.preventDefault();
  send(`${ERASE_LINE}${byId("text").value}\r`);
  byId("text").value = "";
};
new ResizeObserver(fitToWindow).observe(byId("room"));
call();
