// The foot of the sheet: the box's three buttons, always in the same place, under a line for hints and warnings.

import { el, icon, region } from "./dom.js";
import { number, say } from "./words.js";

export const BUTTONS = ["left", "centre", "right"];
/** What is drawn on each button. */
export const CAPS = { pennies: ["L", "C", "R"], rps: ["rock", "paper", "scissors"] };

const drawJob = (cap, { label, hold } = {}) => [
  el("span.caps", icon(cap)),
  el("span.job", label && el("span", label), hold && el("small", hold)),
];

function drawNote({ text, urgent, seconds }) {
  return el(urgent ? "p.urgent" : "p", el("span", text), seconds !== undefined && el("b.seconds", number(seconds)));
}

export function foot() {
  const note = region(".aside", (given) => given && drawNote(given));
  const reminder = region(".aside.reminder", (text) => el("p.urgent", text));
  const buttons = BUTTONS.map((name) => region(`button.${name}`, drawJob));
  document.querySelector("footer").replaceChildren(note, reminder, el(".actions", buttons));

  return (setup, jobs, givenNote) => {
    note.show(givenNote);
    reminder.show(say("prompt.use_the_box"));
    BUTTONS.forEach((name, place) => {
      const button = buttons[place];
      button.dataset.button = name;
      button.show(CAPS[setup.play][place], jobs[name]);
      button.classList.toggle("idle", !jobs[name]?.label);
      button.ariaLabel = button.textContent ? null : say(["names.L", "panel.centre", "names.R"][place]);
    });
  };
}
