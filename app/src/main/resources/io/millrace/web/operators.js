// A job's graph, coloured by load, and the subtasks, windows and metrics of the chosen operator.

import { h, show, svg } from "dom";
import { layout, NODE } from "layout";
import { card, empty, facts, level, meter, name } from "parts";
import * as words from "words";

const LEVELS = [
  ["low", "under 40%"],
  ["fair", "to 80%"],
  ["high", "to 95%"],
  ["full", "flat out"],
];
const HELD_BACK = 0.1;
/** So few operators need no miniature, even on a narrow screen. */
const ALWAYS_CLEAR = 3;
/** Up to this multiple of the mean, the fullest subtask shows no skew. */
const EVEN = 1.05;

export function operatorsPanel() {
  let operators;
  let chosen;
  const picture = h("div.graph", { role: "group", "aria-label": "The job's graph" });
  const overview = h("div");
  const detail = h("div.operator");

  function update(newest) {
    operators = newest;
    const first = picture.childElementCount === 0;
    const operator = operators.find((it) => it.handle === chosen) ?? busiest(operators);
    // Until something is measured, there is no busiest operator to stay with.
    if (operator.load !== null) chosen = operator.handle;
    const laidOut = layout(operators);
    show(picture, graph(laidOut, operators, operator, choose));
    const hidden =
      picture.scrollWidth > picture.clientWidth || picture.scrollHeight > picture.clientHeight;
    show(
      overview,
      hidden && operators.length > ALWAYS_CLEAR && miniature(laidOut, operators, operator, visit),
    );
    show(detail, describe(operator));
    if (first) reveal(picture);
  }

  function choose(operator) {
    chosen = operator.handle;
    update(operators);
  }

  function visit(operator) {
    choose(operator);
    reveal(picture);
  }

  const key = LEVELS.map(([tone, text]) => h(`span.key.${tone}`, {}, text));
  return {
    element: card("operators", "Operators", ["Busiest subtask:", key], overview, picture, detail),
    update,
  };
}

function reveal(picture) {
  const node = picture.querySelector("[aria-pressed=true]");
  picture.scrollLeft = node.offsetLeft - (picture.clientWidth - NODE.width) / 2;
  picture.scrollTop = node.offsetTop - (picture.clientHeight - NODE.height) / 2;
}

function busiest(operators) {
  return operators.reduce((most, it) => (it.load > most.load ? it : most));
}

/** The whole of a graph that is too large for its frame. It only repeats what the frame has. */
function miniature({ places, edges, width, height }, operators, chosen, visit) {
  const boxes = operators.map((operator) => {
    const { x, y } = places.get(operator.handle);
    const tone = `${level(operator.load)} ${operator === chosen ? "chosen" : ""}`;
    return svg(
      "rect",
      { x, y: y - NODE.height / 2, ...NODE, rx: 16, class: tone, onclick: () => visit(operator) },
      svg("title", {}, operator.handle),
    );
  });
  return svg(
    "svg",
    { class: "miniature", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    edges.map((it) => svg("path", { d: it.path })),
    boxes,
  );
}

function graph({ places, edges, width, height }, operators, chosen, choose) {
  const lines = edges.map(({ kind, path }) =>
    svg("path", { d: path }, svg("title", {}, words.label(kind))),
  );
  const nodes = operators.map((operator) => {
    const { x, y } = places.get(operator.handle);
    const style = `left: ${x}px; top: ${y - NODE.height / 2}px; width: ${NODE.width}px; height: ${NODE.height}px`;
    return h(
      `button.node.${level(operator.load)}`,
      { style, "aria-pressed": String(operator === chosen), onclick: () => choose(operator) },
      h("span.row", {}, h("strong", {}, name(operator.handle)), `×${operator.parallelism}`),
      meter(operator.load),
      h(
        "span.row.sub",
        {},
        h(
          "span",
          {},
          operator.heldBack > HELD_BACK
            ? `${words.share(operator.heldBack)} held back`
            : `${words.share(operator.load)} busy`,
        ),
        words.rate(operator.rate),
      ),
    );
  });
  return h(
    "div.sheet",
    { style: `width: ${width}px; height: ${height}px` },
    svg("svg", { width, height, "aria-hidden": "true" }, lines),
    nodes,
  );
}

function describe(operator) {
  const heading = h(
    "header",
    {},
    h("h3", {}, name(operator.handle)),
    operator.name !== operator.handle && h("div.sub", {}, name(operator.name)),
  );
  if (operator.subtasks.length === 0) {
    return [
      heading,
      empty("Nothing is measured yet", "Rates take two samples with no restart between them."),
    ];
  }
  const classes = Map.groupBy(operator.metrics, (it) => it.category);
  const metrics = [...classes].map(([category, all]) =>
    group(words.label(category), facts(all.map(metric))),
  );
  return [
    heading,
    h("div.groups", {}, skew(operator), operator.windows && windows(operator.windows), metrics),
  ];
}

function group(title, ...content) {
  return h("section.group", {}, h("h4", {}, title), content);
}

function skew({ subtasks, rate }) {
  const most = Math.max(...subtasks.map((it) => it.rate));
  const bars = subtasks.map((it, index) => {
    const title = `Subtask ${index}: ${words.rate(it.rate)}, ${words.share(it.busy)} busy`;
    return h(`span.bar.${level(it.busy)}`, {
      title,
      style: `height: ${most > 0 ? (100 * it.rate) / most : 0}%`,
    });
  });
  const mean = rate / subtasks.length;
  const summary =
    most > EVEN * mean
      ? `The fullest of ${subtasks.length} takes ${words.number(most / mean)} times the mean.`
      : `None: ${words.count(subtasks.length, "subtask")} at ${words.rate(mean)}.`;
  return group(
    "Subtask skew",
    h(
      subtasks.length > 40 ? "div.bars.dense" : "div.bars",
      { role: "img", "aria-label": summary },
      bars,
    ),
    h("p.sub", {}, summary),
  );
}

function windows(state) {
  return group(
    "Window state",
    facts([
      ["Heap", words.bytes(state.stateBytes)],
      ["Keys", words.number(state.keys)],
      ["Keys not packed", words.share(state.unpackedShare)],
      [
        "D, idle time until packed",
        state.packAfterSeconds === null ? "never" : words.time(state.packAfterSeconds),
      ],
    ]),
  );
}

/** A metric's name ends in its unit, which reads better after the figure. */
const UNITS = [
  [/_percent$/, "%"],
  [/_ms_per_minute$/, " ms/min"],
  [/_ms(?=_per_record$)/, " ms"],
  [/_per_second$/, "/s"],
  [/_seconds$/, " s"],
  [/_ms$/, " ms"],
  [/_mb$/, " MB"],
  [/$/, ""],
];

function metric({ name: column, value }) {
  const [ending, unit] = UNITS.find(([pattern]) => pattern.test(column));
  return [
    words.label(column.replace(ending, "")),
    value === null ? words.UNKNOWN : words.number(value) + unit,
  ];
}
