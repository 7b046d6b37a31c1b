// Keys and touches. Anything with `data-button` is one of the box's buttons, and passes on each down and up.
// Anything with `data-touch` says that to the driver when it is clicked.

import { send } from "./driver.js";

const KEYS = {
  pennies: { left: ["arrowleft", "l", "d"], right: ["arrowright", "r", "f"], centre: [" ", "c"] },
  rps: { left: ["arrowleft", "r", "d"], right: ["arrowright", "s", "f"], centre: [" ", "c", "arrowdown", "p"] },
};
const REMINDER_MS = 3000;
const POINTER_MS = 3000;
const READING_MS = 250;

const held = new Map(); // the button under each finger or key
const timers = {};
let virtual = false;
let jobs = {};
let readAt = -Infinity;

/** Says whether the box's buttons can be worked from here, and what each would do now. */
export function setButtons(isVirtual, currentJobs) {
  [virtual, jobs] = [isVirtual, currentJobs];
}

/** Gives the page a class for a while. */
function mark(name, milliseconds) {
  document.body.classList.add(name);
  clearTimeout(timers[name]);
  timers[name] = setTimeout(() => document.body.classList.remove(name), milliseconds);
}

/** Only a real box's own buttons can make its moves, so for those the page says where they are. */
function down(finger, button) {
  if (!button || [...held.values()].includes(button)) return;
  held.set(finger, button);
  document.body.classList.add(`${button}-down`);
  if (virtual) send(`down ${button}`);
  else if (jobs[button]?.touch) send(jobs[button].touch);
  else mark("reminding", REMINDER_MS);
}

function up(finger) {
  const button = held.get(finger);
  if (!held.delete(finger)) return;
  document.body.classList.remove(`${button}-down`);
  if (virtual) send(`up ${button}`);
}

function keyDown(event) {
  const keys = KEYS[document.body.dataset.play] ?? {};
  const button = Object.keys(keys).find((name) => keys[name].includes(event.key.toLowerCase()));
  if (!button || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && event.target.matches(":is(button, a):focus-visible")) return; // it works what is in focus
  if (event.target.matches("input, select, textarea")) return;
  event.preventDefault();
  if (!event.repeat) down(event.code, button);
}

function clicked({ target, detail }) {
  const { touch, button } = target.closest("[data-touch], [data-button]")?.dataset ?? {};
  if (touch) send(touch);
  if (detail > 0) return; // or else there was no pointer: it is a keyboard's click, or a screen reader's
  down("click", button);
  up("click");
}

/** Any touch or scroll keeps a result, a question or a visitor's choices from timing out. */
function reading({ timeStamp }) {
  if (timeStamp - readAt < READING_MS) return;
  readAt = timeStamp;
  send("reading on");
}

export function listenToVisitors() {
  addEventListener("keydown", keyDown);
  addEventListener("keyup", (event) => up(event.code));
  addEventListener("pointerdown", ({ button, pointerId, target }) => {
    if (button === 0) down(pointerId, target.closest("[data-button]")?.dataset.button);
  });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => up(event.pointerId));
  addEventListener("blur", () => [...held.keys()].forEach(up));
  addEventListener("click", clicked);
  // A touch leaves no button in focus, so that the space bar stays the centre button.
  addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("pointermove", () => mark("pointing", POINTER_MS));
  for (const type of ["pointerdown", "scroll", "wheel"]) {
    addEventListener(type, reading, { capture: true, passive: true });
  }
}
