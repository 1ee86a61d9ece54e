package io.millrace.cli.predict;

import static java.util.stream.Collectors.joining;

import io.millrace.cli.console.Terminal;
import io.millrace.predict.learn.Influence;
import io.millrace.predict.learn.Score;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** An evaluation for a person. */
final class EvaluationText {
  private static final int MOST_INFLUENCES = 8;
  private static final String ROW = "%-22s %10s %10s %9s %8s %9s %9s %9s %11s";

  private EvaluationText() {}

  static String render(EvaluationReport report) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s: %d of %d rows predicted unseen, split by %s"
            .formatted(report.target(), report.testedRows(), report.rows(), report.split()));
    lines.add("");
    lines.add(
        ROW.formatted(
            "model",
            "mean error",
            "median",
            "accuracy",
            "R2",
            "MAE",
            "RMSE",
            "MSE",
            "in interval"));
    report.models().forEach(score -> lines.add(row(score, score.equals(report.models().get(0)))));
    lines.add("");
    lines.add("What matters most: " + influences(report.influences()));
    return lines.stream().map(Terminal::safe).collect(joining(System.lineSeparator()));
  }

  private static String row(Score score, boolean isDefault) {
    return ROW.formatted(
        score.model() + (isDefault ? " (default)" : ""),
        percent(score.meanErrorPercent()),
        percent(score.medianErrorPercent()),
        percent(score.accuracyPercent()),
        Math.abs(score.r2()) < 100 ? format("%.3f", score.r2()) : number(score.r2()),
        number(score.mae()),
        number(score.rmse()),
        number(score.mse()),
        percent(score.coveragePercent()));
  }

  private static String influences(List<Influence> influences) {
    return influences.isEmpty()
        ? "no input helps the prediction"
        : influences.stream()
            .limit(MOST_INFLUENCES)
            .map(it -> it.feature() + " " + percent(it.sharePercent()))
            .collect(joining(", "));
  }

  private static String percent(double value) {
    if (!Double.isFinite(value)) {
      return "n/a";
    }
    return (Math.abs(value) < 1000 ? format("%.1f", value) : number(value)) + "%";
  }

  private static String number(double value) {
    if (!Double.isFinite(value)) {
      return "n/a";
    }
    boolean plain = value == 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e6);
    return plain
        ? new BigDecimal(value, new MathContext(4)).stripTrailingZeros().toPlainString()
        : format("%.2e", value);
  }

  private static String format(String pattern, double value) {
    return String.format(Locale.ROOT, pattern, value);
  }
}
