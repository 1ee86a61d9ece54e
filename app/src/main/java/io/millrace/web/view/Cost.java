package io.millrace.web.view;

import io.millrace.job.Units;
import io.millrace.result.Saving;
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

  static Cost of(Excerpt.Totals totals, boolean applies) {
    double seconds = Units.seconds(totals.watched());
    double used = totals.slotHours();
    double forPeak = totals.slotsForPeak() * seconds / 3600;
    double latePercent = 100 * totals.lateShare();
    return new Cost(
        seconds,
        totals.rescales(),
        latePercent,
        used,
        totals.slotsForPeak(),
        Saving.earned(forPeak, used, totals.rescales(), latePercent),
        applies ? 0 : Saving.clear(totals.spareSlotHours(), used));
  }
}
