package io.millrace.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.error.BadInput;
import io.millrace.web.view.JobPage;
import io.millrace.web.view.Overview;
import io.millrace.web.view.ReplayPage;
import io.millrace.web.view.Views;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The dashboard as one HTML file, which needs no server and no network. */
public final class ReportFile {
  private ReportFile() {}

  /**
   * Refuses a file that cannot become a report, before any work is done for it.
   *
   * @param option that named the file
   */
  public static Path checked(Path file, String option) {
    if (Files.isRegularFile(file) && !file.toString().matches("(?is).*\\.html?")) {
      throw new BadInput(
          "%s exists and is not an HTML file, so it would be lost; give another %s."
              .formatted(file, option));
    } else if (Files.isDirectory(file)
        || !Files.isDirectory(file.toAbsolutePath().resolve("..").normalize())) {
      throw unwritable(file, null);
    }
    return file;
  }

  /** Writes these jobs of a store, each with the answers that its what-if panel offers. */
  public static void write(Path file, Views views, Overview overview, Duration range) {
    Map<String, Record> results = new LinkedHashMap<>();
    results.put("overview", overview);
    for (long id : overview.jobs().stream().flatMap(it -> Stream.ofNullable(it.id())).toList()) {
      String path = "jobs/" + id;
      JobPage page = views.job(id, range).orElseThrow();
      results.put(path, page);
      for (String rate : page.whatIfRates()) {
        results.put(path + "/outlook/" + rate, views.outlook(id, rate, Map.of()).orElseThrow());
      }
    }
    write(file, results);
  }

  public static void writeReplay(Path file, ReplayPage page) {
    write(file, Map.of("replay", page));
  }

  /** Takes the report as the command prints it. */
  public static void writeEvaluation(Path file, Record report) {
    write(file, Map.of("evaluation", report));
  }

  private static void write(Path file, Map<String, Record> results) {
    try {
      Files.write(file, Page.holding(results).getBytes(UTF_8));
    } catch (IOException e) {
      throw unwritable(file, e);
    }
  }

  private static BadInput unwritable(Path file, @Nullable IOException cause) {
    return new BadInput(
        "%s cannot be written; name a file in a folder that exists and may be written to."
            .formatted(file),
        cause);
  }
}
