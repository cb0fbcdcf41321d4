// The page's whole script. The server draws every screen; this shows it, and sends back what is done.

const SETTLE_MS = 450; // After the scene changes, a tap was meant for the one before.
const SILENCE_MS = 10_000;
const RETRY_MS = [0, 500, 1000, 2000, 4000];
const SCORES_MS = 3000;
const HISTORY_KEPT = 20; // Fewer than any browser keeps.
const KEY_NAMES = {
  Escape: "Esc", ArrowUp: "Up", ArrowDown: "Down", ArrowLeft: "Left", ArrowRight: "Right",
  PageUp: "PgUp", PageDown: "PgDn",
};

const byId = (id) => document.getElementById(id);
const base = new URL(document.baseURI);
const here = () => `/${location.pathname.slice(base.pathname.length)}`;
const screen = byId("screen");
const page = document.body.dataset.page;

let socket, silence, retry, settling, audio;
let facts = {}; // What the server last said of the screen.
let lines = []; // Its HTML.
let failures = 0;
let isOver = false;
let hasArrived = true; // By a load or by Back, so the history has its entry already.
let isSteering = false; // The history is on its way back to a screen that is showing already.
let hasAnswered = false; // The box that is showing has been sent or cancelled, and is about to go.
let lastTap = { time: -Infinity };

// Showing

function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

/** Makes the one like the other, and leaves alone what is alike: focus, scrolling and typing. */
function morph(old, fresh) {
  const [was, now] = [[...old.childNodes], [...fresh.childNodes]];
  now.forEach((node, at) => {
    const kept = was[at];
    if (!kept) old.append(node);
    else if (kept.nodeName !== node.nodeName || kept.dataset?.id !== node.dataset?.id) kept.replaceWith(node);
    else if (!node.attributes) kept.data === node.data || (kept.data = node.data);
    else if (!kept.isEqualNode(node)) {
      for (const name of kept.getAttributeNames()) {
        if (!node.hasAttribute(name) && name !== "open") kept.removeAttribute(name);
      }
      for (const { name, value } of node.attributes) {
        if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
      }
      morph(kept, node);
    }
  });
  was.slice(now.length).forEach((node) => node.remove());
}

function show(news) {
  const before = facts;
  facts = { ...facts, ...news };
  if (news.banner) morph(byId("banner"), parsed(news.banner));
  if (news.html) {
    lines = news.html.flatMap((one) => (one.map ? lines.slice(one[0], one[0] + one[1]) : one));
    const fresh = parsed(lines.join("\n"));
    for (const link of fresh.querySelectorAll("[data-spelt]")) link.textContent = new URL(link.getAttribute("href"), base);
    if (news.screen) screen.replaceChildren(fresh);
    else morph(screen, fresh);
  }
  if (news.address || news.screen) keepHistory(Boolean(news.screen));
  if (news.scene && news.scene !== before.scene) beginScene(Boolean(news.screen));
  if (news.throw && !news.screen) tumble();
  if (news.ring) ring();
  if ("spoken" in news) byId("spoken").textContent = news.spoken;
  const names = new Set([facts.ownTurn && "Your turn!", facts.title, "Groan & Zilch"]);
  document.title = [...names].filter(Boolean).join(" - ");
}

function settle() {
  clearTimeout(settling);
  document.body.dataset.settling = true;
  settling = setTimeout(() => delete document.body.dataset.settling, SETTLE_MS);
}

function beginScene(isNewScreen) {
  settle();
  hasAnswered = false;
  if (isNewScreen) scrollTo(0, 0);
  const first = ["#typed", "[role=dialog]", "main"].map((one) => screen.querySelector(one)).find(Boolean);
  first.focus({ preventScroll: true });
}

function keepHistory(isNewScreen) {
  if (isSteering) return;
  const url = new URL(`.${facts.address}`, base);
  const behind = history.state?.behind ?? [];
  const steps = behind.length - behind.lastIndexOf(facts.address);
  if (hasArrived || !isNewScreen || facts.replaces) history.replaceState({ behind }, "", url);
  else if (facts.address === here()) return;
  else if (steps > behind.length) history.pushState({ behind: [...behind, here()].slice(-HISTORY_KEPT) }, "", url);
  else {
    isSteering = true;
    history.go(-steps);
  }
  hasArrived = false;
}

function tumble() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  screen.querySelectorAll("main .die:not(.kept) svg").forEach((die, at) => {
    const turn = at % 2 ? 200 : -200;
    die.animate(
      { transform: [`translateY(-30%) rotate(${turn}deg) scale(.6)`, "translateY(6%)", "none"], offset: [0, 0.75] },
      { duration: 260 + 30 * at, easing: "ease-out" },
    );
  });
  screen.querySelector(".moment")?.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.1, 0.9] }, { delay: 550, duration: 1300 });
}

function ring() {
  if (!navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const [note, volume] = [new OscillatorNode(audio, { frequency: 880 }), new GainNode(audio, { gain: 0.08 })];
  note.connect(volume).connect(audio.destination);
  note.start();
  note.stop(audio.currentTime + 0.12);
}

// The line

function call({ isUnasked = false, at = here() } = {}) {
  clearTimeout(retry);
  hangUp();
  sessionStorage.tab ??= String(Math.random());
  const url = new URL("ws", base.href.replace(/^http/, "ws"));
  url.search = new URLSearchParams({ tab: sessionStorage.tab, at, ...(isUnasked && { unasked: 1 }) });
  [socket, lines, isOver, hasArrived] = [new WebSocket(url), [], false, true];
  socket.onclose = lose;
  socket.onmessage = ({ data }) => {
    listen();
    const news = JSON.parse(data);
    if (news.farewell) return end(news);
    if (news.html) [failures, screen.inert, byId("trouble").hidden] = [0, false, true];
    if (facts.screen || news.html) show(news);
  };
  listen();
}

function listen() {
  clearTimeout(silence);
  silence = setTimeout(lose, SILENCE_MS);
}

function hangUp() {
  clearTimeout(silence);
  if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
}

function sayWhy(words) {
  [screen.inert, byId("trouble").hidden, byId("again").hidden] = [true, false, !isOver];
  byId("why").textContent = words;
}

function lose() {
  hangUp();
  if (!facts.screen && page !== "signed in") return; // What is showing needs no line.
  sayWhy("The connection was lost. Reconnecting…");
  const wait = RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)] * (1 + Math.random());
  retry = setTimeout(call, wait, { isUnasked: Boolean(facts.screen) });
}

async function end({ farewell, signedOut }) {
  hangUp();
  isOver = true;
  if (!signedOut) {
    sayWhy(farewell);
    byId("again").focus();
  } else if (facts.screen || page === "signed in") {
    await fetch("session", { method: "DELETE" });
    location.replace(facts.screen ? base : location.href);
  }
}

function send(message) {
  hasAnswered ||= message.key === "Esc";
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

// What the player does

async function share(button) {
  const { share: text, address } = button.dataset;
  const url = new URL(`.${address || "/"}`, base).href;
  if (navigator.share) return navigator.share({ text, url }).catch(() => {}); // They backed out.
  if (!navigator.clipboard) return prompt("Copy this:", `${text} ${url}`); // The page is not https.
  await navigator.clipboard.writeText(`${text} ${url}`);
  byId("spoken").textContent = button.textContent = "Copied";
}

/** A tap that follows another on the same spot, across a change of scene, was not meant for it. */
function isStray({ timeStamp: time, clientX: x, clientY: y, detail }) {
  if (!detail) return false;
  const isRepeat = time - lastTap.time < 2 * SETTLE_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < 40;
  const isStray = isRepeat && lastTap.scene !== facts.scene && "settling" in document.body.dataset;
  if (isStray) settle();
  lastTap = { time, x, y, scene: isStray ? lastTap.scene : facts.scene };
  return isStray;
}

screen.addEventListener("click", (event) => {
  const target = event.target.closest("[data-key], [data-typed], [data-share]");
  if (isStray(event)) return event.preventDefault();
  if (!target || (target.matches("tr") && !getSelection().isCollapsed)) return;
  if (event.detail) target.closest("[tabindex='-1']")?.focus({ preventScroll: true }) ?? target.blur();
  const { key, typed } = target.dataset;
  if (key || typed) send({ key, typed });
  else share(target);
});

screen.addEventListener("submit", (event) => {
  const box = event.target.elements.typed;
  if (!box) return;
  event.preventDefault();
  if (box.value || box.type !== "password") send({ typed: box.value });
  box.value = "";
  hasAnswered = box.type !== "password"; // What follows a password may be another.
});

addEventListener("keydown", (event) => {
  const { target } = event;
  const key = KEY_NAMES[event.key] ?? (event.key?.length === 1 ? event.key.toUpperCase() : event.key);
  const isForBox = key !== "Esc" && !(hasAnswered && /^\w$/.test(key));
  const isForTarget = target.matches("input") ? isForBox : /^( |Enter)$/.test(key) && target.matches("button, a, summary");
  if (!facts.screen || screen.inert || event.ctrlKey || event.metaKey || event.altKey || isForTarget) return;
  // A letter is sent even if this screen has no use for it, as the next one may be on its way.
  if (facts.keys.includes(key) || /^(\w|Esc)$/.test(key)) {
    event.preventDefault();
    if (!event.repeat || /^(Left|Right)$/.test(key)) send({ key });
  }
});

addEventListener("popstate", () => {
  if (isSteering) {
    isSteering = false;
    keepHistory(true);
  } else if (screen.querySelector("[role=dialog]")) { // Back closes that, and no more.
    send({ key: "Esc" });
    keepHistory(true);
  } else if (facts.screen && here() !== facts.address) {
    hasArrived = true;
    send({ go: here() });
  }
});
addEventListener("online", () => facts.screen && screen.inert && !isOver && call({ isUnasked: true }));
byId("again").addEventListener("click", () => call());

async function keepScoresLive() {
  const reply = !document.hidden && await fetch(location.href).catch(() => null);
  if (reply?.ok) {
    const latest = new DOMParser().parseFromString(await reply.text(), "text/html");
    for (const id of ["banner", "tables"]) morph(byId(id), latest.getElementById(id));
  }
  setTimeout(keepScoresLive, SCORES_MS);
}

// A link to a game's page must not take the call from a tab or a terminal that has it. A form may
// be shown to somebody who is signed in, as a link from another site brings no cookie with it.
if (page === "scores") setTimeout(keepScoresLive, SCORES_MS);
else if (page !== "public" || history.state) {
  if (here() !== "/session") call({ at: history.state || here() !== "/" ? here() : "" });
}
