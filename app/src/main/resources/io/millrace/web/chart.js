// A chart over time, on uPlot. The charts of a page share their cursor and their zoom.

import { h } from "dom";
import uPlot from "uplot";
import * as words from "words";

const round = (...units) => units.flatMap((unit) => [unit, 2 * unit, 5 * unit]);

/** The distances that an axis of counts, or of seconds, may have between its ticks. */
export const WHOLE_STEPS = round(1, 10, 100, 1e3, 1e4);
export const TIME_STEPS = [
  ...round(1e-4, 1e-3, 0.01, 0.1, 1),
  10,
  20,
  30,
  ...round(60),
  600,
  1800,
  ...round(3600, 86400, 864000),
];

const HEIGHT = 150;
const scheme = matchMedia("(prefers-color-scheme: dark)");
const colour = (name) => () => getComputedStyle(document.body).getPropertyValue(`--${name}`);

/**
 * Each line has a label and a colour, and may be "dashed", "stepped", "filled", or an "edge" of
 * the chart's band. The band lies between the two edges, of which the upper comes first. A line
 * that says whether it is "hidden" at first can be switched from the keyboard.
 */
export function chart({ title, lines, format, tick = format, steps }) {
  const canvas = h("div.plot", { role: "img", "aria-label": `${title} over time` });
  const legend = h("div");
  let marks = [];
  let zoomed = false;
  const edges = lines.flatMap((line, index) => (line.edge ? [index + 1] : []));
  const plot = new uPlot(
    {
      width: 600,
      height: HEIGHT,
      padding: [10, 24, 0, 0],
      cursor: { y: false, sync: { key: "page" } },
      legend: { mount: (_plot, table) => legend.append(table) },
      scales: { y: { range: (_plot, _low, high) => [0, 1.08 * (high || 1)] } },
      axes: [
        axis({ size: 28, space: 90, grid: { show: false }, values: times }),
        axis({
          size: 58,
          space: 22,
          incrs: steps,
          values: (_plot, all) => all.map(tick),
        }),
      ],
      series: [
        { label: "At", class: "at", value: (_plot, at) => words.moment(at) },
        ...lines.map((line) => series(line, format)),
      ],
      bands: edges.length > 0 ? [{ series: edges, fill: colour("band") }] : [],
      hooks: {
        drawAxes: [(self) => drawMarks(self, marks)],
        setScale: [(self) => (zoomed = isZoomed(self))],
      },
    },
    [[], ...lines.map(() => [])],
    canvas,
  );
  const labels = legend.querySelectorAll("th");
  for (const [index, line] of lines.entries()) {
    if ("hidden" in line) byKeyboard(labels[index + 1]);
  }
  const resizing = new ResizeObserver(() =>
    plot.setSize({ width: canvas.clientWidth, height: HEIGHT }),
  );
  const recolour = () => plot.redraw();
  resizing.observe(canvas);
  scheme.addEventListener("change", recolour);

  return {
    element: h("figure.chart", {}, h("figcaption", {}, h("h3", {}, title), legend), canvas),
    /** The columns are the times and then each line. A mark has a time and a colour. */
    update(columns, newMarks = []) {
      marks = newMarks;
      plot.setData(columns, !zoomed);
      if (zoomed) plot.redraw();
    },
    close() {
      resizing.disconnect();
      scheme.removeEventListener("change", recolour);
      plot.destroy();
    },
  };
}

function byKeyboard(label) {
  label.tabIndex = 0;
  label.role = "button";
  label.onkeydown = ({ key }) => {
    if (key === "Enter") label.click();
  };
}

function axis(options) {
  return {
    stroke: colour("muted"),
    font: "11px Inter, system-ui, sans-serif",
    ticks: { show: false },
    grid: { stroke: colour("line"), width: 1 },
    ...options,
  };
}

function times(_plot, all, _axis, _space, step) {
  const word = (at) =>
    step < 60 ? words.second(at) : words.minute(at) === "00:00" ? words.day(at) : words.minute(at);
  return all.map(word);
}

function series(line, format) {
  return {
    label: line.label,
    class: line.edge ? "edge" : undefined,
    show: !line.hidden,
    stroke: colour(line.colour),
    fill: line.filled ? () => `${colour(line.colour)()}1f` : undefined,
    width: line.edge ? 0 : 1.5,
    dash: line.dashed ? [5, 4] : undefined,
    paths: line.stepped ? uPlot.paths.stepped({ align: 1 }) : undefined,
    points: { show: false },
    value: (_plot, value) => (value === null || value === undefined ? "" : format(value)),
  };
}

function isZoomed({ scales: { x }, data: [at] }) {
  return at.length > 1 && (x.min > at[0] || x.max < at.at(-1));
}

/** A flag for each mark and, unless they would hide the data, a line down from it. */
function drawMarks(plot, marks) {
  const { ctx, bbox } = plot;
  const size = 4 * devicePixelRatio;
  const placed = marks
    .map((mark) => ({ x: Math.round(plot.valToPos(mark.at, "x", true)), colour: mark.colour }))
    .filter(({ x }) => x >= bbox.left && x <= bbox.left + bbox.width);
  ctx.save();
  for (const { x, colour: name } of placed) {
    ctx.fillStyle = colour(name)();
    ctx.globalAlpha = 1;
    ctx.fill(
      new Path2D(`M${x - size} ${bbox.top - 1.5 * size}h${2 * size}l${-size} ${1.5 * size}z`),
    );
    ctx.globalAlpha = 0.3;
    if (placed.length < bbox.width / (6 * size))
      ctx.fillRect(x, bbox.top, devicePixelRatio, bbox.height);
  }
  ctx.restore();
}
