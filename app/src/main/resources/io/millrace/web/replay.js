// The result of `millrace replay`.

import { chart, TIME_STEPS, WHOLE_STEPS } from "chart";
import { h, show } from "dom";
import { card, meter, name, table, tile, tiles } from "parts";
import * as words from "words";

const COLOURS = ["accent", "violet", "good", "warn", "bad", "ink"];
/** More lines than these are drawn only when their label is clicked. */
const FIRST_DRAWN = 3;

export function replayView() {
  const element = h("div.view");

  function update({ report, at, rate, courses }) {
    document.title = `Replay of ${report.job} · Millrace`;
    const span = `${words.time(report.seconds)} from ${words.moment(at[0])}, up to ${words.rate(report.peakRate)}`;
    const goal = `objective ${words.time(report.sloSeconds)}, ${words.count(report.budgetPerDay, "rescale")} a day`;
    show(
      element,
      h(
        "header.heading",
        {},
        h("div.sub", {}, `${span}; ${goal}`),
        h("h1", {}, name(`Replay of ${report.job}`)),
      ),
      figures(report),
      card(
        "policies",
        "Policies",
        "'Peak' never rescales; 'hindsight' knows the whole load.",
        rows("Policies", [...report.policies, ...report.baselines]),
      ),
      report.tuning.map(tuning),
      card(
        "timeline",
        "Over time",
        "Click a label to draw or hide its line. Drag to zoom.",
        charts(report, at, rate, courses),
      ),
    );
  }

  return { path: "replay", element, update };
}

function figures({ policies: [first], baselines }) {
  const peak = baselines.find((it) => it.name === "peak");
  return tiles(
    tile(
      "Policy",
      name(first.name),
      `${words.count(first.rescales, "rescale")}, ${words.number(first.rescalesPerDay)} a day`,
    ),
    tile(
      "Slot-hours",
      words.number(first.slotHours),
      `against ${words.number(peak.slotHours)} for the peak`,
    ),
    tile("Waste", words.percent(100 * first.waste), "beyond what the load needed"),
    tile(
      "Time late",
      words.percent(first.latePercent),
      `worst delay ${words.time(first.worstDelaySeconds)}`,
    ),
  );
}

function rows(caption, all) {
  const most = Math.max(...all.map((it) => it.slotHours));
  const columns = [
    { title: "Policy", kind: "wide", cell: (it) => name(it.name) },
    {
      title: "Slot-hours",
      kind: "figure",
      cell: (it) => [
        meter(it.slotHours / most, "low"),
        h("span.rate", {}, words.number(it.slotHours)),
      ],
    },
    { title: "Waste", kind: "figure", cell: (it) => words.percent(100 * it.waste) },
    { title: "Time late", kind: "figure", cell: (it) => `${it.latePercent.toFixed(2)}%` },
    { title: "Worst delay", kind: "figure", cell: (it) => words.time(it.worstDelaySeconds) },
    { title: "Rescales", kind: "figure", cell: (it) => words.number(it.rescales) },
    all[0].cost !== null && { title: "Cost", kind: "figure", cell: (it) => words.number(it.cost) },
  ];
  return table(caption, columns.filter(Boolean), all);
}

function tuning({ heldUp, before, after }, index) {
  const verdict = `On the last third, which the search did not see, the settings found were ${heldUp ? "a" : "no"} gain.`;
  return card(`tuning-${index}`, "Tuning", verdict, rows("Tuning", [before, after]));
}

function charts(report, at, rate, courses) {
  const lines = courses.map(({ name: label }, index) => ({
    label,
    colour: label === "peak" ? "muted" : COLOURS[index % COLOURS.length],
    hidden: label !== "peak" && index >= Math.min(FIRST_DRAWN, report.policies.length),
  }));
  const drawn = (options, columns) => {
    const one = chart(options);
    one.update([at, ...columns]);
    return one.element;
  };
  return [
    drawn(
      {
        title: "Load",
        format: words.rate,
        tick: (it) => `${words.short(it)}/s`,
        lines: [{ label: "Arrivals", colour: "accent", filled: true }],
      },
      [rate],
    ),
    drawn(
      {
        title: "Slots",
        format: words.number,
        steps: WHOLE_STEPS,
        lines: lines.map((it) => ({ ...it, stepped: true })),
      },
      courses.map((it) => it.slots),
    ),
    drawn(
      {
        title: "Delay",
        format: words.time,
        steps: TIME_STEPS,
        lines: [...lines, { label: "Objective", colour: "bad", dashed: true }],
      },
      [...courses.map((it) => it.delaySeconds), at.map(() => report.sloSeconds)],
    ),
  ];
}
