package io.millrace.predict.learn;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The learners, by name. */
public final class Learners {
  /** The name of the learner that is used unless another is asked for. */
  public static final String DEFAULT = "msl";

  private Learners() {}

  /** Every learner, the default first. */
  public static Map<String, Learner> all() {
    Map<String, Learner> all = new LinkedHashMap<>();
    all.put("msl", new PlainLearner(new Ridge(1)));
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
