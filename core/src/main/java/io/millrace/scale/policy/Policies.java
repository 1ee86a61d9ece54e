package io.millrace.scale.policy;

import io.millrace.scale.Policy;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The policies that {@code --policy} can name. */
public final class Policies {
  public static final String DEFAULT = "reactive";

  private static final Map<String, Supplier<Policy>> BY_NAME =
      Map.of("reactive", ReactivePolicy::new);

  private Policies() {}

  public static SortedSet<String> names() {
    return new TreeSet<>(BY_NAME.keySet());
  }

  public static Optional<Supplier<Policy>> named(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }
}
