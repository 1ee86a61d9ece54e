package io.millrace.scale.policy;

import java.util.List;
import java.util.Optional;

/** The policies that {@code --policy} can name. */
public final class Policies {
  public static final String DEFAULT = "predictive";

  private static final List<Choice> ALL =
      List.of(
          new Choice(DEFAULT, PredictivePolicy.SETTINGS, PredictivePolicy::new),
          new Choice("reactive", List.of(), choice -> new ReactivePolicy()),
          new Choice("threshold", ThresholdPolicy.SETTINGS, ThresholdPolicy::new),
          new Choice("hill-climb", HillClimbPolicy.SETTINGS, HillClimbPolicy::new),
          new Choice("rate", RatePolicy.SETTINGS, RatePolicy::new),
          new Choice("queueing", QueueingPolicy.SETTINGS, QueueingPolicy::new),
          new Choice("learning", LearningPolicy.SETTINGS, LearningPolicy::new));

  private Policies() {}

  /** Each with its default settings. */
  public static List<Choice> all() {
    return ALL;
  }

  public static List<String> names() {
    return ALL.stream().map(Choice::name).toList();
  }

  public static Optional<Choice> named(String name) {
    return ALL.stream().filter(it -> it.name().equals(name)).findFirst();
  }
}
