// The result of `millrace evaluate`.

import { h, show } from "dom";
import { card, empty, meter, name, notes, table, tile, tiles } from "parts";
import * as words from "words";

export function evaluationView() {
  const element = h("div.view");

  function update(report) {
    document.title = `Models of ${report.target} · Millrace`;
    const [usual] = report.models;
    const method = `${words.number(report.testedRows)} of ${words.count(report.rows, "row")} predicted unseen, split by ${report.split}`;
    show(
      element,
      h(
        "header.heading",
        {},
        h("div.sub", {}, method),
        h("h1", {}, name(`Models of ${report.target}`)),
      ),
      tiles(
        tile("Default model", name(usual.model), `of ${report.models.length} compared`),
        tile(
          "Mean error",
          words.percent(usual.meanErrorPercent),
          `median ${words.percent(usual.medianErrorPercent)}`,
        ),
        tile("R²", words.number(usual.r2), `RMSE ${words.number(usual.rmse)}`),
        tile(
          "In interval",
          words.percent(usual.coveragePercent),
          "of actual values; the aim is 90%",
        ),
      ),
      notes(report.notes),
      card("models", "Models", "The default comes first.", models(report.models)),
      card(
        "influences",
        "What matters most",
        "Each input's share of the error that shuffling it adds.",
        influences(report.influences),
      ),
    );
  }

  return { path: "evaluation", element, update };
}

function models(scores) {
  const worst = Math.min(100, Math.max(...scores.map((it) => it.meanErrorPercent)));
  const figure = (title, field, format) => ({
    title,
    kind: "figure",
    cell: (it) => format(it[field]),
  });
  const error = (it) => [
    meter(it.meanErrorPercent / worst, "low"),
    h("span.rate", {}, words.percent(it.meanErrorPercent)),
  ];
  const columns = [
    { title: "Model", kind: "wide", cell: (it) => name(it.model) },
    { title: "Mean error", kind: "figure", cell: error },
    figure("Median", "medianErrorPercent", words.percent),
    figure("Accuracy", "accuracyPercent", words.percent),
    figure("R²", "r2", words.number),
    figure("MAE", "mae", words.number),
    figure("RMSE", "rmse", words.number),
    figure("MSE", "mse", words.short),
    figure("In interval", "coveragePercent", words.percent),
  ];
  return table("Models", columns, scores);
}

function influences(all) {
  const share = (it) => [
    meter(it.sharePercent / all[0].sharePercent, "low"),
    h("span.rate", {}, words.percent(it.sharePercent)),
  ];
  const columns = [
    { title: "Input", kind: "wide", cell: (it) => name(it.feature) },
    { title: "Share", kind: "figure", cell: share },
  ];
  return all.length > 0 ? table("Inputs", columns, all) : empty("No input helps the prediction");
}
