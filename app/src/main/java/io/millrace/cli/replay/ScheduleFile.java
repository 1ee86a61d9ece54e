package io.millrace.cli.replay;

import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.replay.Change;
import io.millrace.replay.Course;
import io.millrace.store.Store;
import io.millrace.table.CsvOutput;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A replay's schedule as CSV: a row for each operator at second 0, and one for each change. */
record ScheduleFile(Path path) {
  /** Refuses a file that the replay reads from. */
  static ScheduleFile at(Path path, @Nullable Path trace) {
    try {
      boolean isTrace =
          trace != null
              && Files.exists(path)
              && Files.exists(trace)
              && Files.isSameFile(path, trace);
      if (isTrace || Store.isDatabase(path)) {
        throw new BadInput(path + " is the trace or a store; give --schedule another file.");
      }
      return new ScheduleFile(path);
    } catch (IOException e) {
      throw unwritable(path, e);
    }
  }

  void write(Course course, JobGraph graph) {
    List<Change> changes = course.schedule();
    try (Writer out = Files.newBufferedWriter(path)) {
      CsvOutput csv = new CsvOutput(out, List.of("second", "operator", "parallelism"));
      for (int i = 0; i < changes.size(); i++) {
        for (Operator operator : graph.operators()) {
          OperatorId id = operator.id();
          int subtasks = changes.get(i).parallelism().get(id);
          if (i == 0 || subtasks != changes.get(i - 1).parallelism().get(id)) {
            csv.row(List.of(changes.get(i).at().toSeconds(), graph.handle(id), subtasks));
          }
        }
      }
      csv.flush();
    } catch (IOException e) {
      throw unwritable(path, e);
    }
  }

  private static BadInput unwritable(Path path, IOException e) {
    return new BadInput(
        "Cannot write %s (%s); give --schedule a file in a folder that you may write to."
            .formatted(path, Failure.rootOf(e)),
        e);
  }
}
