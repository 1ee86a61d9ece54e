package io.millrace.watch;

import io.millrace.job.JobKey;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * Jobs as a user names them: {@code NAME} or {@code NAME@CLUSTER}, in which {@code *} stands for
 * any text. A name also stands for its numbered namesakes, such as {@code NAME (2)}.
 */
public record JobPattern(String text) {
  /** From the widest to the narrowest: those with a star, names, and names with their cluster. */
  public static final Comparator<JobPattern> WIDEST_FIRST =
      Comparator.comparingInt(JobPattern::narrowness);

  public boolean matches(JobKey job) {
    return Stream.of(job.name(), job.name().replaceFirst(" \\(\\d+\\)$", ""))
        .anyMatch(
            name ->
                FilenameUtils.wildcardMatch(name, text)
                    || (text.contains("@")
                        && FilenameUtils.wildcardMatch(
                            name + "@" + job.cluster(), text.replaceFirst("/$", ""))));
  }

  /** The pattern that is narrowest for a job. */
  public static String qualified(JobKey job) {
    return job.name() + "@" + job.cluster();
  }

  static JobKey namesake(JobKey job, int number) {
    return new JobKey(job.cluster(), job.name() + " (" + number + ")");
  }

  private int narrowness() {
    if (text.contains("*")) {
      return 0;
    }
    return text.contains("@") ? 2 : 1;
  }
}
