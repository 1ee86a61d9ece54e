package io.millrace.scale.loop;

import java.time.Duration;
import java.time.Instant;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * A job's totals over an hour of one run, or as much of that hour as has passed. They stay exact
 * when the samples behind them are thinned.
 *
 * @param slotsForPeak what the model would size the job at for the stretch's highest load
 */
public record Stretch(
    Instant start,
    Duration watched,
    int rescales,
    double slotHours,
    OptionalDouble lateShare,
    OptionalInt slotsForPeak) {

  static final Duration LENGTH = Duration.ofHours(1);
}
