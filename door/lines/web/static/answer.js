
// The box for answering a prompt: for a phone's keyboard, and for password managers.

const ERASE_LINE = "\x15";
let asked = null; // The question in the box.
let isAnswered = false;
let typesInTerminal = false; // And may be typing ahead, so the focus must stay there.

function showQuestion({ prompt, is_secret, question, notice }) {
  if (!(isTouched || question?.purpose)) question = null;
  byId("notice").textContent = (question && notice) || "";
  if (question?.serial === asked?.serial) return;
  asked = question;
  isAnswered = false;

  // A new box for each question, so that nothing typed for one, even undone, is left for another.
  const old = byId("text");
  const hadFocus = byId("typing").contains(document.activeElement);
  const box = document.createElement("input");
  Object.assign(box, { id: "text", autocapitalize: "off", spellcheck: false, enterKeyHint: "send" });
  box.setAttribute("autocorrect", "off");
  box.setAttribute("aria-describedby", "notice");
  if (question) {
    box.type = is_secret ? "password" : "text";
    box.name = is_secret ? "password" : question.purpose || "answer";
    box.maxLength = question.longest;
    box.setAttribute("autocomplete", question.purpose || "off");
  }
  byId("handle").value = question?.handle ?? "";
  byId("handle").disabled = !is_secret;
  byId("prompt").textContent = prompt;
  byId("typing").hidden = !question;
  old.removeAttribute("id");
  old.after(box);
  // Before the old one goes, so that a phone keeps its keyboard up.
  if (question && (isTouched ? hadFocus || !question.purpose : !typesInTerminal)) box.focus();
  old.remove();
  if (!question && hadFocus && !isTouched) terminal.focus();
  if (!question) byId("room").scrollTop = 0;
  keepPromptInSight();
}

function takeAnswers() {
  const form = byId("typing");
  form.onsubmit = (event) => {
    event.preventDefault();
    if (isAnswered || !asked) return;
    const text = byId("text").value;
    // With nothing in the box, it sends whatever was typed straight into the terminal.
    send(text || !typesInTerminal ? `${ERASE_LINE}${text}\r` : "\r");
    isAnswered = true;
    typesInTerminal = false;
    if (!isTouched) terminal.focus(); // What is typed before the next prompt comes must not be lost.
  };
  form.addEventListener("beforeinput", (event) => isAnswered && event.preventDefault());
  form.oninput = ({ target }) => {
    typesInTerminal = false;
    // The screen shows it too, and may suggest names from it.
    if (isAnswered || (isTouched && asked.purpose) || terminal.options.screenReaderMode) return;
    if (target === byId("text")) send(ERASE_LINE + target.value);
  };
  form.onkeydown = (event) => {
    // Out of habit, a password is what follows a handle and a Tab.
    const isOnward = event.key === "Tab" && !event.shiftKey && event.target.value;
    if (isOnward && asked.purpose === "username") form.requestSubmit();
    else if (event.key === "Escape") send(KEY_CODES.Esc);
    else return;
    event.preventDefault();
  };
  // The prompt on the screen looks like the place to type.
  byId("room").onclick = () => isTouched && asked && byId("text").focus();
  byId("send").onmousedown = (event) => event.preventDefault(); // The keyboard stays up.
}
