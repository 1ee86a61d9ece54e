package io.millrace.testbed;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waits for a condition, with a limit that only a hang reaches, also on a busy machine. */
public final class Patience {
  private Patience() {}

  public static ConditionFactory eventually() {
    return Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(200))
        .atMost(Duration.ofMinutes(2))
        .dontCatchUncaughtExceptions();
  }
}
