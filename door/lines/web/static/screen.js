// The terminal, and fitting it to the window. The server joins these scripts into door.js.
"use strict";

const WIDE = 79;
const NARROW = 39;
const ROWS = 24;
const FEWEST_ROWS = 22;
const SMALLEST_TEXT = 12;
const COLUMNS_AN_EM = 26; // Upright, text is never smaller than the width over this.
const LOOSEST_LINES = 1.15;
const THUMB_ROOM = 216; // Under an upright screen, for four rows of buttons and the footer.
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
  fontFamily: getComputedStyle(byId("terminal")).fontFamily,
  fontWeightBold: "normal",
  cursorBlink: !matchMedia("(prefers-reduced-motion)").matches,
  minimumContrastRatio: 4.5, // It lightens dim words, and leaves block art as it is.
});
let fitted = { width: 0, height: 0 };
let audio;

function openTerminal() {
  // A browser that emulates a phone misreports this, and the canvas would be drawn too large.
  // xterm.js does without it, as it must on Safari.
  delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  terminal.loadAddon(new CanvasAddon.CanvasAddon());
  terminal.open(byId("terminal"));
  // A phone's own keyboard comes up for the text box, and not for every tap on the dice.
  if (isTouched) terminal.textarea.inputMode = "none";
  terminal.onBell(ring);
  terminal.onWriteParsed(keepPromptInSight);
  new ResizeObserver(keepPromptInSight).observe(byId("room"));
  visualViewport.addEventListener("resize", fitToWindow);
  fitToWindow();
}

function drawnSize() {
  const { offsetWidth, offsetHeight } = terminal.element.querySelector(".xterm-screen");
  return { width: offsetWidth, height: offsetHeight };
}

// The largest text that fits, though none smaller than `least`. Says whether it fits.
function fitText(columns, rows, width, height, least) {
  terminal.resize(columns, rows);
  const slack = () => Math.min(width / drawnSize().width, height / drawnSize().height);
  // Cells are whole pixels wide, so aim a little high and come down until it fits.
  let size = Math.ceil(terminal.options.fontSize * slack() * 1.1 * 4) / 4;
  do {
    terminal.options.fontSize = size = Math.max(least, size - 0.25);
  } while (slack() < 1 && size > least);
  return slack() >= 1;
}

function fitUpright(width, height) {
  const room = height - THUMB_ROOM;
  fitText(NARROW, ROWS, width, Infinity, 4);
  const widest = terminal.options.fontSize;
  const rows = Math.floor((room * ROWS) / drawnSize().height);
  if (rows < FEWEST_ROWS) {
    const least = Math.min(widest, Math.max(SMALLEST_TEXT, width / COLUMNS_AN_EM));
    fitText(NARROW, FEWEST_ROWS, width, room, least);
  } else {
    terminal.resize(NARROW, Math.min(rows, ROWS));
    const spare = (room - THUMB_ROOM / 3) / drawnSize().height;
    terminal.options.lineHeight = Math.max(1, Math.min(LOOSEST_LINES, spare));
  }
  document.body.style.setProperty("--below", `${height - drawnSize().height}px`);
}

function fitToWindow() {
  const { scale } = visualViewport;
  const width = document.documentElement.clientWidth;
  const height = Math.round(visualViewport.height * scale);
  if (width === fitted.width && scale !== 1) return; // Pinched, to look closer.
  // Safari's keyboard covers the page, where others shorten it.
  document.body.style.height = `${height}px`;
  scrollTo(0, 0);
  const isKeyboardUp = isTouched && document.activeElement === byId("text");
  if (width === fitted.width && (height === fitted.height || (isKeyboardUp && height < fitted.height))) {
    return;
  }
  fitted = { width, height };
  const isUpright = width < 480 || (width <= 700 && height > width);
  document.body.className = isUpright ? "upright" : height <= 500 ? "sideways" : "roomy";
  terminal.options.lineHeight = 1;
  if (isUpright) return fitUpright(width, height);
  const { clientWidth, clientHeight } = byId("room");
  const room = [clientWidth, height > 500 ? height - reservedBelow() : clientHeight];
  fitText(WIDE, ROWS, ...room, SMALLEST_TEXT)
    || fitText(WIDE, FEWEST_ROWS, ...room, SMALLEST_TEXT)
    || fitText(NARROW, FEWEST_ROWS, ...room, SMALLEST_TEXT - 2);
}

function reservedBelow() {
  const controls = parseFloat(getComputedStyle(byId("controls")).minHeight);
  return controls + document.querySelector("footer").offsetHeight;
}

// With a keyboard up there is room for part of the screen: show the part that is asking.
function keepPromptInSight() {
  const room = byId("room");
  const rowHeight = drawnSize().height / terminal.rows;
  if (byId("typing").hidden && !terminal.options.screenReaderMode) return;
  const { active } = terminal.buffer;
  let last = terminal.rows - 1;
  while (last > active.cursorY && !active.getLine(active.baseY + last).translateToString().trim()) last--;
  room.scrollTop = Math.min(active.cursorY * rowHeight, (last + 1) * rowHeight - room.clientHeight);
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
