
// Which keys are the game's, and which are the browser's.

const KEY_NAMES = {
  Escape: "Esc", ArrowUp: "Up", ArrowDown: "Down", ArrowLeft: "Left", ArrowRight: "Right",
  PageUp: "PgUp", PageDown: "PgDn",
};
const CONTROL_KEYS = ["c", "l", "u", "y"];

function isForTheBrowser({ key, ctrlKey, altKey, metaKey, shiftKey }) {
  if (key === "Tab" || /^F\d+$/.test(key) || metaKey) return true;
  if (altKey) return key.startsWith("Arrow"); // With a letter, it may be how one is typed.
  if (!ctrlKey) return false;
  return shiftKey || !CONTROL_KEYS.includes(key) || (key === "c" && terminal.hasSelection());
}

function type(keys) {
  if (!keys.startsWith("\x1b[<")) { // Not a click.
    typesInTerminal = true;
    byId("text").value = "";
  }
  wasMainPressed = false;
  send(keys);
}

// Wherever the focus has got to, unless what has it has a use for the key.
function takeStrayKey(event) {
  const { target, key } = event;
  if (line !== "live" || target === byId("text") || target === terminal.textarea) return;
  if (event.ctrlKey || isForTheBrowser(event)) return;
  if (target.matches("a, button, input") && (key === "Enter" || key === " ")) return;
  const keys = [...key].length === 1 ? key : KEY_CODES[KEY_NAMES[key] ?? key];
  if (!keys) return;
  if (asked && !typesInTerminal && keys === key) return byId("text").focus();
  event.preventDefault();
  type(keys);
}

function takeKeys() {
  terminal.onData(type);
  terminal.attachCustomKeyEventHandler((event) => {
    const isTab = event.type === "keydown" && event.key === "Tab" && !event.shiftKey;
    if (isTab && typesInTerminal && asked?.purpose === "username") {
      event.preventDefault();
      typesInTerminal = false;
      send(KEY_CODES.Enter);
    }
    return !isForTheBrowser(event);
  });
  addEventListener("keydown", takeStrayKey);
  addEventListener("paste", ({ target, clipboardData }) => {
    if (target.matches?.("input, textarea")) return;
    terminal.paste(clipboardData.getData("text"));
  });
  // Or Enter, on coming back from the high scores, would open them again.
  document.querySelector("footer").addEventListener("click", (event) => {
    if (event.detail && !isTouched) setTimeout(() => terminal.focus());
  });
}
