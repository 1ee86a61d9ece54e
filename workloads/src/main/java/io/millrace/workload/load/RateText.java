package io.millrace.workload.load;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import org.apache.flink.util.TimeUtils;

/** The command-line form of a {@link Rate}, and the numbers that it may hold. */
final class RateText {
  private static final double HIGHEST_RATE = 1e9;
  private static final String FORMS =
      "Write a rate as 500, step:500,2000,60s, sine:500,2000,2m, sawtooth:500,2000,2m or"
          + " schedule:0s=500,30s=2000.";

  private RateText() {}

  static Rate parse(String text) {
    int colon = text.indexOf(':');
    String shape = colon < 0 ? "constant" : text.substring(0, colon);
    String[] values = text.substring(colon + 1).split(",", -1);
    if (shape.equals("schedule")) {
      return new Schedule(Arrays.stream(values).map(RateText::point).toList());
    }
    checkArgument(values.length == (shape.equals("constant") ? 1 : 3), FORMS);
    return switch (shape) {
      case "constant" -> new Rate.Constant(number(values[0]));
      case "step" -> new Rate.Step(number(values[0]), number(values[1]), time(values[2]));
      case "sine" -> new Rate.Sine(number(values[0]), number(values[1]), time(values[2]));
      case "sawtooth" -> new Rate.Sawtooth(number(values[0]), number(values[1]), time(values[2]));
      default -> throw new IllegalArgumentException(FORMS);
    };
  }

  static void checkRates(double... rates) {
    for (double rate : rates) {
      checkArgument(
          rate >= 0 && rate <= HIGHEST_RATE,
          "A rate must be from 0 to a billion records a second, not %s.",
          rate);
    }
  }

  static String of(String shape, double first, double second, Duration time) {
    return shape + ":" + of(first) + "," + of(second) + "," + of(time);
  }

  static String of(double rate) {
    return BigDecimal.valueOf(rate).stripTrailingZeros().toPlainString();
  }

  static String of(Duration time) {
    return time.toMillisPart() == 0 ? time.toSeconds() + "s" : time.toMillis() + "ms";
  }

  private static Schedule.Point point(String text) {
    String[] parts = text.split("=", -1);
    checkArgument(parts.length == 2, FORMS);
    return new Schedule.Point(time(parts[0]), number(parts[1]));
  }

  private static double number(String text) {
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(FORMS, e);
    }
  }

  private static Duration time(String text) {
    try {
      return TimeUtils.parseDuration(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("Write a time as 500ms, 30s or 2m, not " + text + ".", e);
    }
  }
}
