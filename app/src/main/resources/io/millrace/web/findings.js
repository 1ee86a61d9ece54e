// What holds a job back: the answer of `millrace diagnose`.

import { h } from "dom";
import { card, facts, name, notes, pill } from "parts";
import * as words from "words";

export function findings({ healthy, seenSeconds, findings: all, notes: remarks }) {
  const basis = healthy !== null && `From the last ${words.time(seenSeconds)}`;
  return card(
    "findings",
    "Findings",
    basis,
    healthy === true && h("p.title", {}, pill("good", "None"), "Nothing holds this job back."),
    all.length > 0 && h("ol.findings", {}, all.map(entry)),
    notes(remarks),
  );
}

function entry({ cause, operator, evidence, remedy, change, gain }) {
  const lines = change.length > 0 && h("pre", {}, change.join("\n"));
  return h(
    "li",
    {},
    h("div.title", {}, pill("warn", words.sentence(cause)), h("strong", {}, name(operator))),
    facts([
      ["Evidence", evidence],
      ["Remedy", [remedy, lines]],
      ["Gain", words.sentence(gain.text)],
    ]),
  );
}
