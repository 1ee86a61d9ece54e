package io.millrace.scale.loop;

import io.millrace.scale.Notice;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Says when an engine has stopped answering for more than a moment, and when it is back. */
final class Silence {
  private static final Duration MOMENT = Duration.ofSeconds(3);

  private final Journal journal;
  private @Nullable Instant since;
  private boolean said;

  Silence(Journal journal) {
    this.journal = journal;
  }

  void follow(Observation observation) {
    Instant now = observation.at();
    if (!(observation instanceof Observation.Unreachable unreachable)) {
      if (said) {
        say(now, "The cluster answers again.");
      }
      since = null;
      said = false;
    } else if (since == null) {
      since = now;
    } else if (!said && since.plus(MOMENT).isBefore(now)) {
      say(now, unreachable.reason() + " Millrace waits for it.");
      said = true;
    }
  }

  private void say(Instant now, String text) {
    journal.record(now, new Notice(Notice.Topic.ENGINE, text));
  }
}
