// All jobs at a glance.

import { h, show, svg } from "dom";
import { card, empty, mode, name, status, table, tile, tiles } from "parts";
import * as words from "words";

const ENDING = 12;
const URGENCY = ["LATE", "UNREACHABLE", "UNKNOWN", "MET", "GONE", "OFF"];

/** Each has the key to sort by, such that what needs attention comes first. */
const COLUMNS = [
  { title: "Job", kind: "wide", key: (job) => job.name, cell: jobLink },
  { title: "Objective", key: (job) => URGENCY.indexOf(job.status), cell: status },
  { title: "Mode", kind: "minor", key: (job) => job.mode ?? "", cell: mode },
  {
    title: "Load",
    kind: "figure minor",
    key: (job) => -job.rate,
    cell: (job) => [sparkline(job.recentRates), h("span.rate", {}, words.rate(job.rate))],
  },
  { title: "Delay", kind: "figure minor", key: (job) => -job.delaySeconds, cell: delay },
  {
    title: "Time late",
    kind: "figure minor",
    key: (job) => -job.cost.latePercent,
    cell: (job) => words.percent(job.cost.latePercent),
  },
  {
    title: "Slots",
    kind: "figure",
    key: (job) => -job.slots,
    cell: (job) => words.number(job.slots),
  },
  {
    title: "Slot-hours",
    kind: "figure",
    key: (job) => -(job.cost.saved + job.cost.onOffer),
    cell: (job) => gain(job.cost),
  },
];

export function overviewView() {
  let overview;
  let order = { by: COLUMNS[1], direction: 1 };
  const filter = h("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter the jobs",
    oninput: () => update(overview),
  });
  const totals = h("div");
  const list = h("div");

  function sortable(column) {
    const chosen = order.by === column;
    const onclick = () => {
      order = { by: column, direction: chosen ? -order.direction : 1 };
      update(overview);
    };
    const rising = order.direction > 0 !== column.kind?.includes("figure");
    return {
      ...column,
      title: h("button", { onclick }, column.title),
      sorted: chosen && (rising ? "ascending" : "descending"),
    };
  }

  function jobs() {
    const wanted = filter.value.trim().toLowerCase();
    const { by, direction } = order;
    const shown = overview.jobs
      .filter((job) => `${job.name} ${job.cluster}`.toLowerCase().includes(wanted))
      .sort((a, b) => direction * compare(by.key(a), by.key(b)) || compare(a.name, b.name));
    return shown.length > 0
      ? table("Jobs", COLUMNS.map(sortable), shown)
      : empty("No job matches", "The filter looks at the names of jobs and clusters.");
  }

  function update(newest) {
    overview = newest;
    document.title = "Millrace";
    filter.hidden = overview.jobs.length === 0;
    show(totals, !filter.hidden && fleetTiles(overview.fleet));
    show(list, filter.hidden ? noJobs() : jobs());
  }

  const element = h(
    "div.view",
    {},
    h("h1", {}, "All jobs"),
    totals,
    card("jobs", "Jobs", filter, list),
  );
  return { path: "overview", element, update };
}

function noJobs() {
  const command = (text) => h("code", {}, `millrace ${text}`);
  return empty(
    "No job has been recorded yet",
    "A job appears here as soon as it runs under ",
    command("watch"),
    ", ",
    command("run"),
    " or ",
    command("demo"),
    ".",
  );
}

function fleetTiles(fleet) {
  const unknown = fleet.jobs - fleet.met - fleet.late;
  const rest = [fleet.late > 0 && `${fleet.late} late`, unknown > 0 && `${unknown} unknown`].filter(
    Boolean,
  );
  return tiles(
    tile(
      "Within objective",
      `${fleet.met} of ${fleet.jobs}`,
      rest.join(", ") || "no job is late",
      fleet.late > 0 ? "bad" : "plain",
    ),
    tile(
      "Slots",
      words.number(fleet.slots),
      `on ${words.count(fleet.taskManagers, "TaskManager")}`,
    ),
    tile(
      "Slot-hours used",
      words.number(fleet.slotHours),
      `with ${words.count(fleet.rescales, "rescale")}`,
    ),
    tile(
      "Slot-hours saved",
      words.number(fleet.saved),
      "against sizing for the peak",
      fleet.saved > 0 ? "good" : "plain",
    ),
    tile("Slot-hours on offer", words.number(fleet.onOffer), "in jobs that are not rescaled"),
  );
}

function jobLink(job) {
  const remarks =
    job.notes.length > 0 &&
    h(
      "span.flag",
      { title: job.notes.map((it) => it.text).join("\n") },
      words.count(job.notes.length, "note"),
    );
  return [
    h(
      "a",
      { href: job.id !== null && `#/jobs/${job.id}`, title: job.name, "aria-label": job.name },
      halves(job.name),
    ),
    h("div.sub", {}, name(job.cluster), remarks),
  ];
}

/** SQL jobs differ only at the end of their names, so a long name is cut in the middle. */
function halves(text) {
  const letters = [...text.replace(/\s+/g, " ")];
  const cut = letters.length > 2 * ENDING ? -ENDING : letters.length;
  return [
    h("bdi.name", {}, letters.slice(0, cut).join("")),
    h("bdi.name.ending", {}, letters.slice(cut).join("")),
  ];
}

function delay(job) {
  return [
    words.time(job.delaySeconds),
    h(
      "div.sub",
      {},
      job.sloSeconds ? `of ${words.time(job.sloSeconds)}` : job.id !== null && "to keep up",
    ),
  ];
}

function gain(cost) {
  if (cost.saved > 0)
    return [h("span.gain", {}, words.number(cost.saved)), h("div.sub", {}, "saved")];
  return cost.onOffer > 0
    ? [words.number(cost.onOffer), h("div.sub", {}, "on offer")]
    : words.UNKNOWN;
}

function sparkline(rates) {
  const top = Math.max(1e-9, ...rates);
  const points = rates.map(
    (rate, index) => `${(80 * index) / Math.max(1, rates.length - 1)},${22 - (20 * rate) / top}`,
  );
  return svg(
    "svg",
    { class: "sparkline", viewBox: "0 0 80 24", "aria-hidden": "true" },
    svg("polyline", { points: points.join(" ") }),
  );
}

function compare(a, b) {
  return typeof a === "string" ? a.localeCompare(b, "en", { numeric: true }) : a - b;
}
