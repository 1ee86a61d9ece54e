package io.millrace.bench.windows;

import java.time.Duration;
import java.util.Locale;

/** Windows and the events that fill them. */
enum Workload {
  /** 50,000 live keys that report every 30 s and live 5 to 30 minutes. */
  W1(600, 5, 50_000, Keys.COME_AND_GO),
  /** 10,000 events a second over 1,000 keys. */
  W2(900, 1, 1000, Keys.RANDOM),
  /** Tumbling: 10,000 events a second over 100,000 keys. */
  W3(60, 60, 100_000, Keys.RANDOM),
  /** W1 with string keys and POJOs. */
  W1_STRINGS(600, 5, 50_000, Keys.COME_AND_GO),
  /** W2 with each event up to 3 s out of order. */
  W2_DISORDERED(900, 1, 1000, Keys.RANDOM),
  W1_X10(600, 5, 500_000, Keys.COME_AND_GO),
  W1_X25(600, 5, 1_250_000, Keys.COME_AND_GO),
  /** Linear Road's reports, from 12,000 vehicles at a time. */
  LINEAR_ROAD(600, 5, 12_000, Keys.COME_AND_GO);

  enum Keys {
    COME_AND_GO,
    RANDOM
  }

  final Duration size;
  final Duration slide;
  final int keyCount;
  final Keys keys;

  Workload(int sizeSeconds, int slideSeconds, int keyCount, Keys keys) {
    this.size = Duration.ofSeconds(sizeSeconds);
    this.slide = Duration.ofSeconds(slideSeconds);
    this.keyCount = keyCount;
    this.keys = keys;
  }

  int eventsPerThirtySeconds() {
    return keys == Keys.RANDOM ? 300_000 : keyCount;
  }

  int disorderMillis() {
    return this == W2_DISORDERED ? 3000 : 0;
  }

  /** The name in the table and for {@code --only}. */
  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-').replaceFirst("^w", "W");
  }
}
