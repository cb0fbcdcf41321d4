
// Starting up.

const READER_KEY = "dicedoor screen reader";

function useReader(isOn) {
  byId("reader").checked = terminal.options.screenReaderMode = isOn;
  tell({ plain: isOn });
}

openTerminal();
try {
  useReader(localStorage.getItem(READER_KEY) === "true");
} catch {
  // Storage is blocked, so the box starts empty.
}
byId("reader").onchange = ({ target }) => {
  useReader(target.checked);
  localStorage.setItem(READER_KEY, target.checked);
};
byId("again").onclick = () => call();
byId("sign-out").onclick = signOut;
terminal.onResize(() => tell({ size: size() }));
takeKeys();
takeAnswers();
watchTaps();
addEventListener("online", callBack);
document.addEventListener("visibilitychange", () => document.hidden || callBack());
if (!isTouched) terminal.focus();
call();
