package io.millrace.scale.loop;

import io.millrace.job.Rate;
import io.millrace.scale.Notice;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What only the running loop knows of a job, written down for those who look on.
 *
 * @param applies whether the loop may rescale the job
 * @param experience how much unbroken history the forecast rests on
 * @param notices those that hold now
 */
public record Standing(
    Instant at,
    Optional<Duration> objective,
    boolean applies,
    List<Band> forecast,
    Duration experience,
    List<Notice> notices) {

  /** The load that is expected some time ahead, with its 90% interval. */
  public record Band(Duration ahead, Rate low, Rate expected, Rate high) {}
}
