// A job's load, delay and slots over time, with its decisions marked.

import { chart, TIME_STEPS, WHOLE_STEPS } from "chart";
import { h, show } from "dom";
import { card } from "parts";
import * as words from "words";

/** The forecast takes at most this part of the time that the past takes. */
const AHEAD = 0.25;
const YOUNG_SECONDS = 3600;
const MARKS = { RESCALE: "accent", UNDO: "bad", ADVICE: "muted", FOREIGN: "warn" };

export function timeline() {
  const load = chart({
    title: "Load",
    format: words.rate,
    tick: (rate) => `${words.short(rate)}/s`,
    lines: [
      { label: "Arrivals", colour: "accent", filled: true },
      { label: "Forecast, 90% band", colour: "violet", dashed: true },
      { label: "Up to", colour: "violet", edge: true },
      { label: "From", colour: "violet", edge: true },
    ],
  });
  const delay = chart({
    title: "Delay",
    format: words.time,
    steps: TIME_STEPS,
    lines: [
      { label: "95th percentile", colour: "accent", filled: true },
      { label: "Objective", colour: "bad", dashed: true },
    ],
  });
  const slots = chart({
    title: "Slots",
    format: words.number,
    steps: WHOLE_STEPS,
    lines: [{ label: "Held", colour: "ink", stepped: true, filled: true }],
  });
  const charts = [load, delay, slots];
  const hint = h("span");

  function update({ job, course, forecast, experienceSeconds, decisions }) {
    const ahead = visible(forecast, course);
    const at = [...course.at, ...ahead.map((band) => band.at)];
    const past = (values) => [...values, ...ahead.map(() => null)];
    const future = (field) => [...course.at.map(() => null), ...ahead.map((band) => band[field])];
    const marks = decisions.map((it) => ({ at: it.at, colour: MARKS[it.kind] }));
    load.update(
      [at, past(bridged(course.rate, course)), future("expected"), future("high"), future("low")],
      marks,
    );
    delay.update(
      [at, past(bridged(course.delaySeconds, course)), at.map(() => job.sloSeconds)],
      marks,
    );
    slots.update([at, past(course.slots)], marks);
    show(
      hint,
      "▾ marks a decision.",
      ahead.length > 0 && basis(experienceSeconds),
      " Drag to zoom; double-click to go back.",
    );
  }

  function close() {
    for (const each of charts) each.close();
  }

  const element = card(
    "timeline",
    "Over time",
    hint,
    charts.map((it) => it.element),
  );
  return { element, update, close };
}

/** The first sample after a restart has no rates. A line goes on over it, but over no longer gap. */
function bridged(values, { slots }) {
  const isAlone = (index) =>
    slots[index] && values[index - 1] !== null && values[index + 1] !== null;
  return values.map((value, index) => (value === null && isAlone(index) ? undefined : value));
}

function basis(seconds) {
  const history = `${words.time(seconds)} of history`;
  return seconds < YOUNG_SECONDS
    ? ` With only ${history}, the forecast is a guess.`
    : ` The forecast rests on ${history}.`;
}

/** The bands from the newest sample to the chart's right edge. */
function visible(forecast, course) {
  if (forecast.length === 0 || course.at.length < 2) return [];
  const now = course.at.at(-1);
  const edge = Math.min(now + AHEAD * (now - course.at[0]), forecast.at(-1).at);
  const inside = forecast.map((band) => band.at).filter((at) => at > now + 0.001 && at < edge);
  return edge > now ? [now + 0.001, ...inside, edge].map((at) => bandAt(forecast, at)) : [];
}

function bandAt(forecast, at) {
  const next = forecast.findIndex((band) => band.at >= at);
  const [before, after] = [forecast[Math.max(0, next - 1)], forecast[next]];
  const along = next === 0 ? 0 : (at - before.at) / (after.at - before.at);
  const between = (field) => before[field] + along * (after[field] - before[field]);
  return { at, low: between("low"), expected: between("expected"), high: between("high") };
}
