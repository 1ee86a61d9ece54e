package io.millrace.diagnose;

import io.millrace.job.OperatorId;
import java.util.List;

/**
 * One thing that holds a job back. Texts hold names from the job, as they are.
 *
 * @param operator where it shows
 * @param evidence what was measured, in sentences
 * @param remedy what to do, in sentences
 * @param change the lines of code or the settings that do it; empty when it lies outside the job
 */
public record Finding(
    Cause cause,
    OperatorId operator,
    String evidence,
    String remedy,
    List<String> change,
    Gain gain) {
  public Finding {
    change = List.copyOf(change);
  }
}
