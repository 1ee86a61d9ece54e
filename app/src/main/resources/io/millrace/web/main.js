// Chooses the view by the address, and keeps it up to date.

import { h, show } from "dom";
import { evaluationView } from "evaluation";
import { jobView } from "job";
import { overviewView } from "overview";
import { empty } from "parts";
import { replayView } from "replay";
import { read, saved } from "source";
import * as words from "words";

const RANGES = ["15m", "1h", "24h", "7d", "30d"];
const REFRESH_MILLIS = 2000;
/** A slow store is asked less often, so that looking on never takes much of a core. */
const REST_PER_WORK = 10;

const [main, banner, ranges, liveness] = ["main", "banner", "ranges", "liveness"].map((id) =>
  document.getElementById(id),
);
let range = sessionStorage.getItem("range") ?? "24h";
let view;
let timer;
let round = 0;

function route() {
  if (saved?.replay) return replayView();
  if (saved?.evaluation) return evaluationView();
  const job = location.hash.match(/^#\/jobs\/(\d+)$/);
  return job ? jobView(job[1]) : overviewView();
}

function open() {
  view?.close?.();
  view = route();
  main.replaceChildren(empty("Loading…"));
  return refresh();
}

async function refresh() {
  clearTimeout(timer);
  const thisRound = ++round;
  const began = performance.now();
  const [answer] = await Promise.allSettled([read(view.path, { range })]);
  if (thisRound !== round) return;
  if (!saved)
    timer = setTimeout(
      refreshIfSeen,
      Math.max(REFRESH_MILLIS, REST_PER_WORK * (performance.now() - began)),
    );
  if (answer.status === "fulfilled") succeed(answer.value);
  else fail(answer.reason.message);
}

function refreshIfSeen() {
  if (!saved && !document.hidden) refresh();
}

function succeed(result) {
  if (!view.element.isConnected) main.replaceChildren(view.element);
  view.update(result);
  const past = !saved && result.until && !result.current;
  announce(
    "plain",
    past &&
      `Nothing has been recorded since ${words.moment(result.until)}. This is how things stood then.`,
  );
  if (saved)
    signal("plain", result.until ? `Report as of ${words.moment(result.until)}` : "Report");
  else if (result.current) signal("good", "Live");
  else signal("plain", "Waiting");
}

function fail(reason) {
  if (view.element.isConnected) {
    announce("bad", `${reason} What follows is out of date.`);
  } else {
    announce("bad", false);
    show(
      main,
      h(
        "div.card",
        { role: "alert" },
        empty("This page cannot be shown", reason, " ", h("a", { href: "#/" }, "All jobs")),
      ),
    );
  }
  if (!saved) signal("bad", "Retrying");
}

function announce(tone, text) {
  show(banner, text && h(`p.banner.${tone}`, {}, text));
}

function signal(tone, text) {
  show(liveness, h(`span.signal.${tone}`, {}, text));
}

function showRanges() {
  const choose = (chosen) => () => {
    range = chosen;
    sessionStorage.setItem("range", range);
    showRanges();
    open();
  };
  show(
    ranges,
    RANGES.map((it) =>
      h("button", { "aria-pressed": String(it === range), onclick: choose(it) }, it),
    ),
  );
}

if (saved) ranges.remove();
else showRanges();
addEventListener("hashchange", () => {
  open();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
});
document.addEventListener("visibilitychange", refreshIfSeen);
open();
