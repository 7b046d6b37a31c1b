// The site's two dialogs: a result's link, and the games that this device keeps.

import { el } from "../dom.js";
import { outcome } from "../sheet.js";
import { opponent, say } from "../words.js";
import { addressOf } from "./address.js";
import * as device from "./device.js";
import { ask } from "./python.js";

const GAMES_LISTED = 50;

export const button = (id, onclick) => Object.assign(el("button.action", { id }, say(`site.${id}`)), { onclick });

function open(title, ...matter) {
  const heading = el("header", el("h2", { id: "title" }, title), button("close", closeDialog));
  const dialog = el("dialog", { "aria-labelledby": "title" }, heading, matter);
  dialog.onkeydown = (event) => event.stopPropagation(); // or the arrows would play
  dialog.onclose = () => dialog.remove();
  closeDialog();
  document.body.appendChild(dialog).showModal();
}

export const closeDialog = () => document.querySelector("dialog[open]")?.close();

/** The link, and a button that copies it. A frame or a plain http page has no `clipboard`, but has the old command. */
export function linkPanel(link) {
  const text = el("textarea", { readonly: "", rows: 3, "aria-label": say("site.link") }, addressOf(link));
  const status = el("p.lead", { role: "status" });
  const select = () => [text.focus({ preventScroll: true }), text.setSelectionRange(0, text.value.length)];
  text.onclick = select;

  async function copy() {
    select();
    const copied = document.execCommand("copy") || (await navigator.clipboard?.writeText(text.value).then(() => true, () => false));
    status.textContent = say(copied ? "site.copied" : "site.copy_by_hand");
  }

  return el(".link.stack", button("copy", copy), status, text);
}

export function showLink(link) {
  const share = navigator.share && button("send", () => navigator.share({ url: addressOf(link) }).catch(() => {}));
  open(say("site.link"), linkPanel(link), share, el("p.note", say("site.link_note")));
  document.getElementById("copy").click();
}

async function saveLog() {
  const links = device.games().map((game) => game.link);
  const { log, refused } = await ask("log", links);
  if (refused) return open(say("site.games"), el("p", say(`site.refused.${refused}`)));
  const href = URL.createObjectURL(new Blob([log], { type: "text/plain" }));
  el("a", { href, download: "mindreader-log.txt" }).click();
}

/** `erased` is called if the player erases them. */
export function showGames(erased) {
  const games = device.games();
  const line = ({ link, machine, play, mode, score }) => {
    const about = [say(`games.${play}`), opponent(machine, "short"), mode !== "normal" && say(`modes.${mode}`)];
    return el("li", el("a", { href: `#${link}` }, outcome(score)), el("span.note", about.filter(Boolean).join(" · ")));
  };
  const erase = () => [device.erase(), erased(), showGames(erased)];
  const confirm = () => open(say("site.erase"), el("p", say("site.erase_warning")), button("erase_now", erase));
  open(
    say("site.games"),
    el("p", say(games.length ? "site.games_kept" : "site.no_games", { count: games.length })),
    device.refused() && el("p", say("site.not_kept")),
    games.length > 0 && el("nav", button("save", saveLog), button("erase", confirm)),
    el("ol", games.slice(-GAMES_LISTED).reverse().map(line)),
    el("p.note", say("site.private"), " ", el("a", { href: new URL("../../notices.txt", import.meta.url) }, say("site.notices"))),
  );
}
