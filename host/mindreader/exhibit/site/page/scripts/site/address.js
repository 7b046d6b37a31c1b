// The player's choices, which the address holds. Whatever is there is only compared, or shown as text.

import { el } from "../dom.js";
import facts from "./facts.js";

export const LANGUAGES = facts.words.map((words) => words["language.code"].toLowerCase());
const unique = (name) => [...new Set(facts.invitations.map((setup) => setup[name]))];
const LISTED = {
  machine: unique("opponent"),
  mode: unique("mode"),
  memory: ["fresh", "carried"],
  words: LANGUAGES,
  screen: ["full", "plain"],
};
const COUNTED = ["target", "rounds"];

/** Says which `name` in the address is wrong, by the key of a phrase. */
export class AddressError extends Error {
  constructor(phrase, values) {
    super(phrase);
    this.values = values;
  }
}

/** The first way to set a box up that has all that is `wanted`, of its play, opponent and mode. */
export const invitationWith = (wanted) =>
  facts.invitations.find((setup) => Object.entries(wanted).every(([name, value]) => !value || setup[name] === value));

/** One web origin: never the `*` that would let any page hear a result. */
function originOf(text) {
  const { origin } = el("a", { href: text });
  if (!/^https?:\/\/[^*]+$/i.test(text) || !origin.startsWith("http")) throw new AddressError("origin");
  return origin;
}

/** A choice that cannot be played is refused, since a class would not notice that it had played another. */
export function readAddress(query = location.search) {
  const given = new URLSearchParams(query);
  const choices = {};
  for (const [name, allowed] of Object.entries(LISTED)) {
    const value = given.get(name)?.trim().toLowerCase();
    if (value && !allowed.includes(value)) throw new AddressError("listed", { name, allowed: allowed.join(", ") });
    if (value) choices[name] = value;
  }
  for (const name of COUNTED.filter((each) => given.get(each))) {
    const [least, most] = [1, facts.most[name]];
    const value = (choices[name] = /^\s*\d+\s*$/.test(given.get(name)) ? Number(given.get(name)) : NaN);
    if (!(value >= least && value <= most)) throw new AddressError("number", { name, least, most });
  }
  if (given.get("label")) choices.label = given.get("label"); // which the box checks, as a game begins
  if (given.get("parent")) choices.parent = originOf(given.get("parent"));
  const setup = invitationWith({ opponent: choices.machine, mode: choices.mode });
  if (!setup) throw new AddressError("clash", { first: "machine", second: "mode" });
  if (choices.target && (choices.rounds || setup.rounds)) {
    throw new AddressError("clash", { first: choices.rounds ? "rounds" : "machine", second: "target" });
  }
  if (choices.screen === "plain" && setup.mode !== "normal") {
    throw new AddressError("clash", { first: "screen", second: "mode" });
  }
  return { ...choices, machine: setup.opponent, mode: setup.mode };
}

export function writeAddress(choices) {
  const query = new URLSearchParams(Object.entries(choices).filter(([, value]) => value));
  history.replaceState(null, "", `?${query}`);
}

/** The box as these choices set it up. Its `rounds` are 0 in a game that is played to a score. */
export function setupOf({ machine, mode, memory = "fresh", target, rounds }) {
  const setup = invitationWith({ opponent: machine, mode });
  const length = { target: rounds ?? target ?? setup.target, rounds: rounds ?? setup.rounds, fixed: Boolean(rounds) };
  return { ...setup, memory, ...length };
}

export const addressOf = (link) => `${location.origin}${location.pathname}#${link}`;
