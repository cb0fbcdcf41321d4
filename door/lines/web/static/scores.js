// Keeps the Jackpot and the tables up to date, without moving the reader's place.
"use strict";

const LOOK_MILLISECONDS = 2000;

async function look() {
  try {
    const reply = !document.hidden && await fetch(location.href);
    if (reply.ok) show(new DOMParser().parseFromString(await reply.text(), "text/html"));
  } catch {
    // The server is away. The page keeps what it has.
  }
  setTimeout(look, LOOK_MILLISECONDS);
}

function show(latest) {
  const [was, now] = [document, latest].map((page) => page.querySelectorAll("#jackpot, main > *"));
  if (was.length !== now.length) {
    document.querySelector("main").replaceWith(latest.querySelector("main"));
    return;
  }
  was.forEach((part, index) => {
    if (!part.isEqualNode(now[index]) && !part.querySelector(":focus")) part.replaceWith(now[index]);
  });
}

setTimeout(look, LOOK_MILLISECONDS);
