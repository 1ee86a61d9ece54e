// What a job would do at another rate and parallelism: the answer of `millrace predict`.

import { h, show } from "dom";
import { card, empty, meter, name, notes, table, tile, tiles } from "parts";
import { read, saved } from "source";
import * as words from "words";

const ASK_AFTER_MILLIS = 200;

export function whatIfPanel(path) {
  const changes = new Map();
  let rates = [];
  let operators = [];
  let timer;
  let asked = 0;
  const rate = h("input", {
    id: "rate",
    value: "2x",
    size: 8,
    autocomplete: "off",
    readonly: Boolean(saved),
    oninput: askSoon,
  });
  const presets = h("div.segments", { role: "group", "aria-label": "Multiples of the usual rate" });
  const problem = h("div", { role: "alert" });
  const answer = h("div", { oninput: change });
  const reset = h("button.more", { hidden: true, onclick: forget }, "Reset subtasks");

  function askSoon() {
    clearTimeout(timer);
    timer = setTimeout(ask, ASK_AFTER_MILLIS);
  }

  function change({ target }) {
    if (target.value === "") changes.delete(target.name);
    else changes.set(target.name, target.value);
    askSoon();
  }

  function forget() {
    changes.clear();
    rate.focus();
    ask();
  }

  function choose(preset) {
    rate.value = preset;
    ask();
  }

  async function ask() {
    const question = ++asked;
    const query = [
      ["rate", rate.value],
      ...[...changes].map(([handle, subtasks]) => ["parallelism", `${handle}=${subtasks}`]),
    ];
    reset.hidden = changes.size === 0;
    show(
      presets,
      rates.map((it) =>
        h("button", { "aria-pressed": String(it === rate.value), onclick: () => choose(it) }, it),
      ),
    );
    const [result] = await Promise.allSettled([
      read(saved ? `${path}/outlook/${rate.value}` : `${path}/outlook`, query),
    ]);
    if (question !== asked) return;
    show(problem, result.reason && h("p.banner.bad", {}, result.reason.message));
    answer.classList.toggle("outdated", !result.value);
    if (result.value) present(result.value);
  }

  function present(outlook) {
    const beyond =
      outlook.extrapolates.length > 0
        ? [`Beyond the data: ${outlook.extrapolates.join("; ")}.`]
        : [];
    show(
      answer,
      summary(outlook),
      table("Each operator", columns(operators), outlook.operators),
      notes([...beyond, ...outlook.notes]),
    );
    // Operators that forward edges join have changed together, in inputs that were not typed in.
    for (const input of answer.querySelectorAll("input:not(:focus)"))
      input.value = input.defaultValue;
  }

  function update(page) {
    ({ whatIfRates: rates, operators } = page);
    form.hidden = rates.length === 0;
    for (const handle of changes.keys()) {
      if (!operators.some((it) => it.handle === handle)) changes.delete(handle);
    }
    if (form.hidden)
      show(
        answer,
        empty(
          "Too little is known yet",
          "Predictions need the job to be watched for a minute while records arrive.",
        ),
      );
    else ask();
  }

  const form = h("div.form", {}, h("label", { for: "rate" }, "Rate"), presets, rate, reset);
  const hint = saved
    ? "Other rates and parallelisms need 'millrace serve'."
    : "A multiple of the usual rate, or records a second. Nothing is changed.";
  return { element: card("what-if", "What if", hint, form, problem, answer), update };
}

function summary(outlook) {
  const { delaySeconds: delay, sustainableRate: capacity, meetsSlo } = outlook;
  const interval = (range, format, open) =>
    `90%: ${format(range.low)} to ${range.high === null ? open : format(range.high)}`;
  const verdict = meetsSlo === null ? "" : `, ${meetsSlo ? "within" : "over"} the objective`;
  return tiles(
    tile("Load", words.rate(outlook.rate), `on ${words.count(outlook.slots, "slot")}`),
    delay
      ? tile(
          `Delay${verdict}`,
          words.time(delay.predicted),
          interval(delay, words.time, "overload"),
          meetsSlo === false ? "bad" : "good",
        )
      : tile(
          "Delay",
          "Overloaded",
          `falls behind by ${words.rate(outlook.rate - capacity.predicted)}`,
          "bad",
        ),
    tile("Sustains", words.rate(capacity.predicted), interval(capacity, words.rate, "far more")),
    tile("Bottleneck", name(outlook.bottleneck), `${words.share(outlook.utilisation)} utilised`),
  );
}

function columns(operators) {
  const subtasks = ({ handle, parallelism }) => {
    const max = operators.find((it) => it.handle === handle)?.maxParallelism;
    return saved
      ? parallelism
      : h("input", {
          type: "number",
          name: handle,
          min: 1,
          max,
          value: parallelism,
          "aria-label": `Subtasks of ${handle}`,
        });
  };
  return [
    { title: "Operator", kind: "wide", cell: (it) => name(it.handle) },
    { title: "Subtasks", kind: "figure", cell: subtasks },
    { title: "Takes in", kind: "figure minor", cell: (it) => words.rate(it.rate) },
    {
      title: "Utilised",
      kind: "figure",
      cell: (it) => [meter(it.utilisation), h("span.share", {}, words.share(it.utilisation))],
    },
    {
      title: "Full at a load of",
      kind: "figure minor",
      cell: (it) => words.rate(it.sustainableRate),
    },
    { title: "Adds delay", kind: "figure minor", cell: (it) => words.time(it.delaySeconds) },
  ];
}
