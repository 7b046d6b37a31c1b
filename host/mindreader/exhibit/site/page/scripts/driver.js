// The site's driver, in place of the server's. Games are played by visit.py. The invitation, a game that is replayed
// from its link, and a message need no box, so their scenes are put together here.

import { AddressError, LANGUAGES, addressOf, readAddress, setupOf, writeAddress } from "./site/address.js";
import * as device from "./site/device.js";
import { closeDialog } from "./site/dialogs.js";
import facts from "./site/facts.js";
import { ask, start } from "./site/python.js";
import { view } from "./site/view.js";

const TICK_MS = 50;

let choices, show;
let loading = 0; // the share that has come, or null once Python is ready
let now; // what is on the page: `hear(message)` and `draw()`

export function send(message) {
  now.hear?.(message);
  // In a study a button is let go at once, since holding centre would give the game up.
  if (choices.screen === "plain" && message.startsWith("down ")) now.hear?.(message.replace("down", "up"));
}

function go(next) {
  now = next;
  now.draw();
}

function choose(changes) {
  writeAddress((choices = { ...choices, ...changes }));
  closeDialog();
  invite();
}

function invite() {
  if (choices.memory === "carried") device.claimBox(() => now.draw());
  const hear = (message) => message.startsWith("down ") && play();
  go({ hear, draw: () => show.invitation(choices, loading) });
}

function tell(phrase, values, onward = () => choose({})) {
  go({ draw: () => show.message(choices, phrase, values, onward) });
}

/** A press that comes while Python is loading begins the game as soon as it can. */
async function play() {
  const { machine, mode, memory, words, screen, parent: listener, ...more } = choices;
  const { play: game, target, rounds } = setupOf(choices);
  const { files, keep } = device.borrowBox(memory === "carried");
  let scene, link, drawn;
  const visit = {
    draw() {
      if (scene) show.visit(choices, scene, link);
      else if (loading !== null) show.invitation(choices, loading, true);
    },
  };

  function follow(answer) {
    if (now !== visit) return;
    if (answer.refused) return tell("address.label", { most: facts.most.label }, () => choose({ label: undefined }));
    if (answer.left) return answer.left === "again" ? play() : invite();
    if (answer.result && !link) {
      link = answer.result.link;
      keep({ ...answer.result, play: game, machine, mode, target, rounds });
      const message = { type: "mindreader-result", link: addressOf(link), score: answer.result.score };
      if (listener && parent !== window) parent.postMessage(message, listener);
    }
    scene = answer.scene;
    if (drawn !== (drawn = JSON.stringify(scene))) visit.draw();
    if (link && screen === "plain") go({ draw: visit.draw }); // and there are no cards, nor another game
  }

  go(visit);
  const scores = device.scoresLike(setupOf(choices));
  follow(await ask("begin", { machine, mode, memory, ...more }, files, scores));
  visit.hear = (message) => ask("step", message).then(follow);
  while (now === visit) await Promise.all([visit.hear(""), new Promise((tick) => setTimeout(tick, TICK_MS))]);
}

async function replay(link) {
  const opening = { draw: () => show.message(choices, "opening", {}, undefined, loading) };
  go(opening);
  const { cards, choices: same, refused } = await ask("replay", link);
  if (now !== opening) return;
  if (refused) return tell(`refused.${refused}`);
  let card = 0;

  function hear(message) {
    if (message === "down centre") {
      writeAddress((choices = { words: choices.words, ...same }));
      return readChoices() && play();
    }
    const [, number] = /^card (\d+)$/.exec(message) ?? [];
    card = number ? number - 1 : (card + ({ "down left": 59, "down right": 1 }[message] ?? 0)) % 60;
    now.draw();
  }

  go({ hear, draw: () => show.replay({ words: choices.words, ...same }, cards, card) });
}

function readChoices() {
  try {
    return (choices = readAddress());
  } catch (error) {
    if (!(error instanceof AddressError)) throw error;
    const words = new URLSearchParams(location.search).get("words");
    choices = { ...readAddress(""), words: LANGUAGES.includes(words) ? words : undefined };
    tell(`address.${error.message}`, error.values);
    return undefined;
  }
}

function arrive() {
  closeDialog();
  if (!readChoices()) return;
  if (location.hash) replay(location.hash);
  else invite();
}

function failed(error) {
  console.error(error);
  loading = null;
  tell("failed", {}, () => location.reload());
  removeEventListener("hashchange", arrive);
}

function progress(share) {
  if (loading === null || share - loading < 0.05) return;
  loading = share;
  for (const bar of document.querySelectorAll("progress")) bar.value = share;
}

function ready() {
  loading = null;
  now.draw();
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}

export function connect(heard) {
  show = view(heard, { choose, changed: () => now.draw() });
  try {
    start({ progress, ready, failed });
    arrive();
  } catch (error) {
    choices ??= readAddress("");
    return failed(error);
  }
  addEventListener("hashchange", arrive);
  addEventListener("pointerdown", () => window.focus()); // or a frame would not get the keys
  addEventListener("storage", () => now.draw());
}
