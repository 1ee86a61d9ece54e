package io.millrace.store;

import io.millrace.job.JobKey;
import io.millrace.scale.loop.Mode;
import java.util.Locale;
import java.util.Optional;

/**
 * Who controls a job, and how.
 *
 * @param holder the Millrace that has the job's lease, which may have died since
 * @param beat rises for as long as the holder lives
 * @param mode of the last holder, apart from the brake
 * @param rescaling whether a rescale has begun that the job has not been seen to go through
 */
public record Control(
    JobKey job, Optional<String> holder, long beat, Mode mode, Brake brake, boolean rescaling) {
  /** In one word: off, advise, apply, paused, restoring or restored. */
  public String state() {
    return (brake == Brake.NONE ? mode.name() : brake.name()).toLowerCase(Locale.ROOT);
  }
}
