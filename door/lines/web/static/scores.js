"use strict";

const LOOK_MILLISECONDS = 1500;
let shownStandings;

async function look() {
  try {
    const { jackpot, ...standings } = await (await fetch("scores.json")).json();
    document.getElementById("jackpot").textContent = jackpot;
    const latest = JSON.stringify(standings);
    if (latest !== (shownStandings ??= latest)) location.reload();
  } catch {
    // The server is away. The page keeps what it has.
  }
  setTimeout(look, LOOK_MILLISECONDS);
}

look();
