package io.millrace.predict.learn;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The learners, by name. */
public final class Learners {
  /** The name of the learner that is used unless another is asked for. */
  public static final String DEFAULT = "blend";

  /** Kernel methods cost the square or the cube of their rows. */
  private static final int MOST_KERNEL_ROWS = 1_000;

  private static final int DKL_GROUPS = 8;

  private Learners() {}

  /** Every learner, the default first. */
  public static Map<String, Learner> all() {
    Map<String, Learner> all = new LinkedHashMap<>();
    all.put(DEFAULT, new Blend());
    all.put("msl", new PlainLearner(new Ridge(1), Integer.MAX_VALUE));
    all.put("dkl", new PlainLearner(new Dkl(DKL_GROUPS), MOST_KERNEL_ROWS));
    for (SupportVectors.Tube tube : SupportVectors.Tube.values()) {
      for (SupportVectors.Kernel kernel : SupportVectors.Kernel.values()) {
        all.put(
            (tube + "-svr-" + kernel).toLowerCase(Locale.ROOT),
            new PlainLearner(new SupportVectors(tube, kernel), MOST_KERNEL_ROWS));
      }
    }
    return Collections.unmodifiableMap(all);
  }

  public static Learner named(String name) {
    Learner learner = all().get(name);
    if (learner == null) {
      throw new IllegalArgumentException(
          "There is no model '%s'; choose from %s"
              .formatted(name, String.join(", ", all().keySet())));
    }
    return learner;
  }
}
