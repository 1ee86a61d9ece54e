package io.millrace.scale.loop;

import io.millrace.scale.Notice;
import io.millrace.scale.Notice.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Passes a notice on when its topic comes up, and not again until it has been gone for a while. */
final class NoticeBoard {
  private static final Duration GONE = Duration.ofMinutes(10);

  private record Posted(Notice notice, Instant at) {}

  private final Journal journal;
  private final Map<Topic, Posted> posted = new EnumMap<>(Topic.class);

  NoticeBoard(Journal journal) {
    this.journal = journal;
  }

  void post(Notice notice, Instant now) {
    Posted last = posted.get(notice.topic());
    if (last == null || last.at().plus(GONE).isBefore(now)) {
      journal.record(now, notice);
    }
    posted.put(notice.topic(), new Posted(notice, now));
  }

  /** The notices that were posted at or after a time. */
  List<Notice> since(Instant time) {
    return posted.values().stream()
        .filter(it -> !it.at().isBefore(time))
        .map(Posted::notice)
        .toList();
  }
}
