
// The buttons.

const KEY_CODES = {
  Enter: "\r", Esc: "\x1b", Tab: "\t", Space: " ", Backspace: "\x7f",
  Up: "\x1b[A", Down: "\x1b[B", Right: "\x1b[C", Left: "\x1b[D",
  Home: "\x1b[H", End: "\x1b[F", PgUp: "\x1b[5~", PgDn: "\x1b[6~",
};
const SETTLE_MILLISECONDS = 900;
let shownButtons = "";
let wasResult = false;
let wasMainPressed = false;
let settling; // A timer, while a result takes no taps.

function showKeypad({ buttons, main_keys = [], is_result = false }) {
  if (is_result && !wasResult) settle();
  else if (!is_result) endSettling();
  wasResult = is_result;
  const shown = JSON.stringify([buttons, is_result]);
  if (shown === shownButtons) return; // A button may be under a finger, or have the focus.
  shownButtons = shown;

  const rows = { other: [], dice: [], main: [] };
  for (const [key, name] of buttons) {
    const row = main_keys.includes(key) ? "main" : name.length === 1 ? "dice" : "other";
    rows[row].push(makeButton(key, name));
  }
  const keypad = byId("keypad");
  const hadFocus = keypad.contains(document.activeElement);
  // What follows Roll keeps its row empty, so that one tap too many finds nothing there.
  const isHeld = (row) => row === "main" && buttons.length && (is_result || wasMainPressed);
  const filled = Object.entries(rows).filter(([row, { length }]) => length || isHeld(row));
  keypad.replaceChildren(...filled.map(([name, members]) => {
    const row = document.createElement("div");
    row.className = name;
    row.dataset.across = members.length > (main_keys.length ? 6 : 12) ? 4 : members.length > 4 ? 3 : 2;
    row.append(...members);
    return row;
  }));
  if (hadFocus && !isTouched) keypad.querySelector("button")?.focus();
}

function makeButton(key, name) {
  const button = document.createElement("button");
  button.textContent = name;
  button.ariaDisabled = settling ? "true" : null;
  button.onclick = (event) => {
    if (settling) return;
    send(KEY_CODES[key] ?? key);
    wasMainPressed = button.parentElement.className === "main";
    if (event.detail && !isTouched) terminal.focus(); // Clicked, and not reached by Tab.
  };
  return button;
}

// Taps count again only once they have stopped for a moment.
function settle() {
  clearTimeout(settling);
  settling = setTimeout(endSettling, SETTLE_MILLISECONDS);
}

function endSettling() {
  clearTimeout(settling);
  settling = undefined;
  for (const button of byId("keypad").querySelectorAll("button")) button.ariaDisabled = null;
}

function watchTaps() {
  addEventListener("pointerdown", () => settling && settle(), true);
  byId("terminal").addEventListener("mousedown", (event) => settling && event.stopPropagation(), true);
}
