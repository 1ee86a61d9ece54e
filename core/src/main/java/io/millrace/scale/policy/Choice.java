package io.millrace.scale.policy;

import static java.util.stream.Collectors.joining;

import io.millrace.scale.Policy;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A policy and the values of its settings. Each job gets an instance of its own from it. */
public final class Choice implements Supplier<Policy> {
  private final String name;
  private final List<Setting> settings;
  private final Function<Choice, Policy> maker;
  private final Map<Setting, Double> changed;

  Choice(String name, List<Setting> settings, Function<Choice, Policy> maker) {
    this(name, settings, maker, Map.of());
  }

  private Choice(
      String name,
      List<Setting> settings,
      Function<Choice, Policy> maker,
      Map<Setting, Double> changed) {
    this.name = name;
    this.settings = settings;
    this.maker = maker;
    this.changed = changed;
  }

  public String name() {
    return name;
  }

  public List<Setting> settings() {
    return settings;
  }

  public double value(Setting setting) {
    return changed.getOrDefault(setting, setting.usual());
  }

  public Choice with(Setting setting, double value) {
    Map<Setting, Double> values = new HashMap<>(changed);
    values.put(setting, value);
    return new Choice(name, settings, maker, values);
  }

  @Override
  public Policy get() {
    return maker.apply(this);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Choice && toString().equals(other.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** As {@code --policy} takes it: {@code threshold:upper=0.8:lower=0.3}. */
  @Override
  public String toString() {
    return settings.stream()
        .filter(it -> value(it) != it.usual())
        .map(
            it ->
                ":"
                    + it.name()
                    + "="
                    + BigDecimal.valueOf(value(it)).stripTrailingZeros().toPlainString())
        .collect(joining("", name, ""));
  }
}
