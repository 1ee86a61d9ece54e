package io.millrace.predict.compare;

import static java.util.Objects.requireNonNull;

import io.millrace.predict.compare.Comparison.Case;
import io.millrace.predict.learn.Dataset;
import io.millrace.predict.learn.Learner;
import io.millrace.predict.learn.Model;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives each stage or edge a model of its own, as the paper does. */
record StageByStage(Learner learner, List<Case> cases) implements Learner {
  @Override
  public Model train(Dataset data) {
    Map<String, Dataset.Builder> parts = new HashMap<>();
    for (int row = 0; row < data.size(); row++) {
      Case known = cases.get(Comparison.numberOf(data.row(row)));
      parts
          .computeIfAbsent(known.series(), series -> Dataset.withFeatures(data.features()))
          .add(withoutNumber(data.row(row)), data.target(row), known.run(), known.series());
    }
    Map<String, Model> models = new HashMap<>();
    parts.forEach((series, rows) -> models.put(series, learner.train(rows.build())));
    // A stage that has no rows to learn from is taken to be like the first.
    Model any = models.get(cases.get(Comparison.numberOf(data.row(0))).series());
    return features -> {
      String series = cases.get(Comparison.numberOf(features)).series();
      return requireNonNull(models.getOrDefault(series, any)).predict(withoutNumber(features));
    };
  }

  private static double[] withoutNumber(double[] features) {
    double[] visible = features.clone();
    visible[visible.length - 1] = 0;
    return visible;
  }
}
