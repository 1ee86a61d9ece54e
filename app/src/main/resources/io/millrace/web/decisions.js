// A job's decisions, each with its reason and with what was predicted beside what came of it.

import { h, show } from "dom";
import { card, empty, pill } from "parts";
import * as words from "words";

const FIRST_SHOWN = 3;
const KINDS = { UNDO: "Undo", ADVICE: "Advice", FOREIGN: "Changed by someone else" };
const VERDICTS = {
  HELPED: ["good", "Helped"],
  DID_NOT_HELP: ["bad", "No gain"],
  OVERTAKEN: ["plain", "Overtaken"],
  NOT_APPLIED: ["bad", "Not applied"],
};
const EFFECTS = [
  ["Capacity", "capacity", words.rate],
  ["Delay", "delaySeconds", words.time],
  ["Pause", "pauseSeconds", words.time],
];

export function decisionsPanel() {
  let page;
  let all = false;
  const list = h("div");

  function toggle() {
    all = !all;
    update(page);
  }

  function update(newest) {
    page = newest;
    const { decisions, earlierDecisions } = page;
    const more = `Show ${earlierDecisions ? "the newest" : "all"} ${decisions.length}`;
    show(
      list,
      decisions.length === 0
        ? empty(
            "No decision in this time",
            "Each rescale and each piece of advice is listed here, with its reason.",
          )
        : h("ol.decisions", {}, decisions.slice(0, all ? undefined : FIRST_SHOWN).map(entry)),
      decisions.length > FIRST_SHOWN &&
        h(
          "button.more",
          { onclick: toggle, "aria-expanded": String(all) },
          all ? "Show fewer" : more,
        ),
    );
  }

  return { element: card("decisions", "Decisions", "Newest first", list), update };
}

function entry(decision) {
  const { kind, slotsFrom, slotsTo, verdict } = decision;
  const what =
    KINDS[kind] ?? (slotsTo < slotsFrom ? "Down" : slotsTo > slotsFrom ? "Up" : "Rescale");
  return h(
    "li",
    {},
    h("time.sub", {}, words.moment(decision.at)),
    h(
      "div",
      {},
      h(
        "div.title",
        {},
        h("strong", {}, `${what}: ${slotsFrom} → ${words.count(slotsTo, "slot")}`),
        verdict && pill(...VERDICTS[verdict]),
      ),
      h("p", {}, `${words.sentence(decision.reason)}.`),
      h("p.sub.changes", { title: decision.changes }, decision.changes.replaceAll(" -> ", " → ")),
      verdict && verdict !== "HELPED" && h("p.sub", {}, words.sentence(decision.outcome)),
    ),
    decision.predicted && effects(decision),
  );
}

function effects({ predicted, actual }) {
  const row = (title, effect) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, title),
      EFFECTS.map(([, field, format]) => h("td", {}, format(effect?.[field]))),
    );
  const head = h(
    "tr",
    {},
    h("td"),
    EFFECTS.map(([title]) => h("th", { scope: "col" }, title)),
  );
  return h(
    "table.effects",
    {},
    h("thead", {}, head),
    h("tbody", {}, row("Predicted", predicted), actual && row("Actual", actual)),
  );
}
