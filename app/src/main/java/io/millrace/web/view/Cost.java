package io.millrace.web.view;

import io.millrace.job.Units;
import io.millrace.store.Excerpt;

/**
 * What a job has used over a range of time, and how late it has been.
 *
 * @param saved slot-hours, against holding {@code peakSlots} all the time
 * @param onOffer the slot-hours that sizing each hour for its own peak would have saved
 */
public record Cost(
    double watchedSeconds,
    int rescales,
    double latePercent,
    double slotHours,
    int peakSlots,
    double saved,
    double onOffer) {

  /** Fewer slots than the load needs are no saving. */
  private static final double MOST_LATE = 0.05;

  /** Less than this share of what was used is within the model's error. */
  private static final double LEAST_GAIN = 0.01;

  static Cost of(Excerpt.Totals totals, boolean applies) {
    double seconds = Units.seconds(totals.watched());
    double used = totals.slotHours();
    double saved = totals.slotsForPeak() * seconds / 3600 - used;
    boolean earned = totals.rescales() > 0 && totals.lateShare() <= MOST_LATE;
    double spare = totals.spareSlotHours();
    return new Cost(
        seconds,
        totals.rescales(),
        100 * totals.lateShare(),
        used,
        totals.slotsForPeak(),
        earned && saved >= LEAST_GAIN * used ? saved : 0,
        !applies && spare >= LEAST_GAIN * used ? spare : 0);
  }
}
