package io.millrace.cli.dashboard;

import io.millrace.web.ReportFile;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Has a command write its result as a page too. */
public final class ReportOption {
  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Also write the result as one HTML file.")
  private @Nullable Path file;

  /** To be asked for before the work is done, since it refuses a file that cannot be a report. */
  public Optional<Path> file() {
    return Optional.ofNullable(file).map(it -> ReportFile.checked(it, "--report"));
  }
}
