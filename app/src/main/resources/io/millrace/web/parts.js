// The pieces that every view is made of.

import { h } from "dom";
import * as words from "words";

const STATUS = {
  MET: ["good", "Met"],
  LATE: ["bad", "Late"],
  UNKNOWN: ["plain", "Unknown"],
  UNREACHABLE: ["warn", "No answer"],
  OFF: ["plain", "Not watched"],
  GONE: ["plain", "Not seen"],
};

export const pill = (tone, text) => h(`span.pill.${tone}`, {}, text);

export const status = (job) => pill(...STATUS[job.status]);

export const mode = (job) => (job.mode ? h(`span.mode.${job.mode}`, {}, job.mode) : words.UNKNOWN);

/** Someone else's name for something: of any length, and written in any direction. */
export const name = (text) => h("bdi.name", { title: text }, text);

export function tile(title, value, detail, tone = "plain") {
  return h(
    `div.tile.${tone}`,
    {},
    h("dt", {}, title),
    h("dd.value", {}, value),
    h("dd.detail", {}, detail),
  );
}

export const tiles = (...all) => h("dl.tiles", {}, all);

export function card(id, title, hint, ...content) {
  const heading = h(
    "header",
    {},
    h("h2", { id: `${id}-title` }, title),
    hint && h("div.hint", {}, hint),
  );
  return h("section.card", { id, "aria-labelledby": `${id}-title` }, heading, content);
}

export const empty = (title, ...text) =>
  h("div.empty", {}, h("strong", {}, title), h("p", {}, text));

export const notes = (all) =>
  all.length > 0 &&
  h(
    "ul.notes",
    {},
    all.map((it) => h("li", {}, it)),
  );

export const facts = (pairs) =>
  h(
    "dl.facts",
    {},
    pairs.map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value))),
  );

/** How hard something works, as the class that colours it. */
export function level(share) {
  if (share === null) return "unknown";
  return share < 0.4 ? "low" : share < 0.8 ? "fair" : share < 0.95 ? "high" : "full";
}

export function meter(share, tone = level(share)) {
  const width = 100 * Math.min(1, share ?? 0);
  return h(
    `span.meter.${tone}`,
    { "aria-hidden": "true" },
    h("span", { style: `width: ${width}%` }),
  );
}

/** Each column has a title, a cell function and, as "kind", the classes of its cells. */
export function table(caption, columns, rows) {
  const head = columns.map((it) =>
    h("th", { scope: "col", class: it.kind, "aria-sort": it.sorted }, it.title),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      columns.map((it) => h("td", { class: it.kind }, it.cell(row))),
    ),
  );
  return h(
    "div.scroll",
    { role: "region", "aria-label": caption, tabindex: 0 },
    h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)),
  );
}
