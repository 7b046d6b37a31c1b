// What every screen has: a letterhead and its matter.

import { el, region } from "./dom.js";
import { say } from "./words.js";

/** A coin remembers nothing. In a blind game there is no `opponent`, so this cannot give one away. */
export const remembers = ({ memory, opponent }) => memory === "carried" && opponent !== "coin";

export function wayToPlay(setup) {
  const mode = say(`modes.${setup.fixed && setup.mode === "normal" ? "fixed" : setup.mode}`, { target: setup.target });
  if (!remembers(setup)) return mode;
  return `${mode} · ${say(setup.mode === "blind" ? "modes.one_carried" : "modes.carried")}`;
}

export const leader = ([player, machine]) => (player > machine ? "player" : player < machine ? "machine" : "draw");

export function outcome([player, machine]) {
  const winner = leader([player, machine]);
  return say(winner === "draw" ? "after.draw" : `after.${winner}_won`, { player, machine });
}

export function sheet(name, ...matter) {
  const letterhead = region("header.letterhead", (...parts) => parts.map((part) => el("span", part)));
  return { letterhead, element: el(`.screen.${name}`, letterhead, el(".matter", matter)) };
}
