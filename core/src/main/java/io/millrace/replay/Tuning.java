package io.millrace.replay;

import io.millrace.scale.policy.Choice;
import io.millrace.scale.policy.Setting;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * A policy's settings, searched by simulation on past load (Heinze et al., 2015). The search sees
 * the first two thirds of the load, so that the last third shows whether the gain is real.
 *
 * @param before the last third, with the settings that the search began from
 * @param after the last third, with the settings that it found
 */
public record Tuning(Choice start, Choice found, Course before, Course after) {
  /** A percent of time late, beyond what is tolerated, counts as this share of the slot-hours. */
  private static final double LATE_PERCENT_PRICE = 0.2;

  private static final double TOLERATED_PERCENT = 0.1;

  /** Each round tries one setting at a time, up and down by this power of its range. */
  private static final double[] REACHES = {0.4, 0.2, 0.1};

  private record Tried(Choice choice, double cost) {}

  public static Tuning of(Choice start, Replay replay) {
    Duration length = replay.load().length();
    Duration cut = length.multipliedBy(2).dividedBy(3);
    Replay past = replay.span(Duration.ZERO, cut);
    Tried best = tried(start, past);
    for (double reach : REACHES) {
      for (Setting setting : start.settings()) {
        Tried rival =
            neighbours(best.choice(), setting, reach).parallelStream()
                .map(choice -> tried(choice, past))
                .min(Comparator.comparingDouble(Tried::cost))
                .orElse(best);
        best = rival.cost() < best.cost() ? rival : best;
      }
    }
    Replay rest = replay.span(cut, length);
    return new Tuning(start, best.choice(), rest.under(start), rest.under(best.choice()));
  }

  /** Whether the settings that were found also did better on the load that the search never saw. */
  public boolean heldUp() {
    return cost(after) < cost(before);
  }

  private static List<Choice> neighbours(Choice choice, Setting setting, double reach) {
    double value = choice.value(setting);
    double factor = Math.pow(setting.most() / setting.least(), reach);
    return DoubleStream.of(value / factor, value * factor)
        .map(it -> BigDecimal.valueOf(it).round(new MathContext(3)).doubleValue())
        .map(it -> Math.max(setting.least(), Math.min(setting.most(), it)))
        .filter(it -> it != value)
        .mapToObj(it -> choice.with(setting, it))
        .toList();
  }

  private static Tried tried(Choice choice, Replay replay) {
    return new Tried(choice, cost(replay.under(choice)));
  }

  private static double cost(Course course) {
    double excess = Math.max(0, 100 * course.lateShare() - TOLERATED_PERCENT);
    return course.slotHours() * (1 + LATE_PERCENT_PRICE * excess);
  }
}
