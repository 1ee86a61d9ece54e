package io.millrace.cli.options;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.util.TimeUtils;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * Durations with Flink's units. Unlike Flink, it takes {@code 1.5s}, and refuses a bare {@code 2}.
 */
public final class Durations {
  private static final Pattern FORM = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?([a-z]+)");
  private static final Duration LONGEST = Duration.ofDays(36_500);

  private Durations() {}

  public static Duration parse(String text) {
    Matcher form = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
    try {
      if (form.matches()) {
        BigDecimal unit =
            BigDecimal.valueOf(TimeUtils.parseDuration("1" + form.group(2)).toNanos());
        BigDecimal nanos = new BigDecimal(form.group(1)).multiply(unit);
        if (nanos.signum() > 0 && nanos.compareTo(BigDecimal.valueOf(LONGEST.toNanos())) <= 0) {
          return Duration.ofNanos(nanos.longValue());
        }
      }
    } catch (IllegalArgumentException unknownUnit) {
      throw refusal(text);
    }
    throw refusal(text);
  }

  /** For the options at which no time at all makes sense too. */
  public static final class OrZero implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      return text.strip().matches("0+ ?(ms|s|m|min|h|d)?") ? Duration.ZERO : parse(text);
    }
  }

  private static TypeConversionException refusal(String text) {
    return new TypeConversionException(
        "'" + text + "' is not a positive duration with a unit, such as 500ms, 2s, 10m, 1h or 7d");
  }
}
