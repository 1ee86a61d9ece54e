// One job: how it stands, what was decided and why, and what holds it back.

import { decisionsPanel } from "decisions";
import { h, show } from "dom";
import { findings } from "findings";
import { operatorsPanel } from "operators";
import { mode, name, notes, status, tile, tiles } from "parts";
import { timeline } from "timeline";
import { whatIfPanel } from "whatif";
import * as words from "words";

export function jobView(id) {
  const path = `jobs/${id}`;
  const summary = h("div.view");
  const diagnosis = h("div");
  const charts = timeline();
  const operators = operatorsPanel();
  const decisions = decisionsPanel();
  const whatIf = whatIfPanel(path);

  function update(page) {
    const { job } = page;
    document.title = `${job.name} · Millrace`;
    show(summary, heading(job), figures(job), notes(job.notes.map((it) => it.text)));
    show(diagnosis, findings(page.diagnosis));
    charts.update(page);
    operators.update(page.operators);
    decisions.update(page);
    whatIf.update(page);
  }

  const element = h(
    "div.view",
    {},
    summary,
    charts.element,
    decisions.element,
    diagnosis,
    operators.element,
    whatIf.element,
  );
  return { path, element, update, close: charts.close };
}

function heading(job) {
  return h(
    "header.heading",
    {},
    h(
      "nav.sub",
      { "aria-label": "Breadcrumb" },
      h("a", { href: "#/" }, "All jobs"),
      "/",
      name(job.cluster),
    ),
    h("div.title", {}, h("h1", {}, name(job.name)), status(job), job.mode && mode(job)),
  );
}

function figures(job) {
  const { cost } = job;
  const objective = job.sloSeconds
    ? `objective ${words.time(job.sloSeconds)}`
    : "the goal is to keep up";
  return tiles(
    tile("Load", words.rate(job.rate), "records that arrive"),
    tile("Delay", words.time(job.delaySeconds), objective, job.status === "LATE" ? "bad" : "plain"),
    tile(
      "Time late",
      words.percent(cost.latePercent),
      `of ${words.time(cost.watchedSeconds)} watched`,
    ),
    tile("Slots", words.number(job.slots), `after ${words.count(cost.rescales, "rescale")}`),
    slotHours(cost),
  );
}

function slotHours({ slotHours: used, saved, onOffer, peakSlots }) {
  if (saved > 0) {
    return tile(
      "Slot-hours saved",
      words.number(saved),
      `${words.share(saved / (saved + used))} less than ${words.count(peakSlots, "slot")} for the peak`,
      "good",
    );
  }
  return onOffer > 0
    ? tile(
        "Slot-hours on offer",
        words.number(onOffer),
        `${words.share(onOffer / used)} of the ${words.number(used)} used`,
      )
    : tile(
        "Slot-hours used",
        words.number(used),
        peakSlots > 0 && `the peak needs ${words.count(peakSlots, "slot")}`,
      );
}
