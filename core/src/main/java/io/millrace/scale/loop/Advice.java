package io.millrace.scale.loop;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Advice that is not followed comes up at every interval. This tells when it is news. */
final class Advice {
  private static final Duration REPEAT = Duration.ofHours(1);
  private static final double DIFFERENT = 1.25;

  private @Nullable Decision last;

  boolean isNews(Decision advice) {
    Decision before = last;
    boolean news =
        before == null
            || !before.from().equals(advice.from())
            || before.at().plus(REPEAT).isBefore(advice.at())
            || advice.slotsTo() > DIFFERENT * before.slotsTo()
            || before.slotsTo() > DIFFERENT * advice.slotsTo();
    if (news) {
      last = advice;
    }
    return news;
  }
}
