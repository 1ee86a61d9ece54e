package io.millrace.cli.predict;

import io.millrace.cli.console.Terminal;
import io.millrace.cli.options.StoreOptions;
import io.millrace.error.BadInput;
import io.millrace.job.JobKey;
import io.millrace.job.Recording;
import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.predict.compare.Comparison;
import io.millrace.predict.compare.Quantity;
import io.millrace.predict.learn.Evaluation;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code evaluate} for a recorded job. */
final class JobEvaluationForm {
  private static final Duration SHORTEST_INTERVAL = Duration.ofSeconds(2);
  private static final int FEWEST_INTERVALS = 4;

  /** Longer intervals are less noisy, and keep a dozen models for each stage quick to train. */
  private static final int MOST_INTERVALS = 200;

  @Option(
      names = "--latency",
      paramLabel = "KIND",
      description =
          "What to predict: execute (the default), transmission or delay, which the probe measures,"
              + " or busy, the busy time of a record (the default without the probe).")
  private @Nullable Quantity quantity;

  @Mixin private StoreOptions store = new StoreOptions();

  EvaluationReport evaluate(Terminal terminal) {
    return store.read((job, history) -> evaluate(job, StoreOptions.recordingIn(history), terminal));
  }

  private EvaluationReport evaluate(JobKey job, Recording recorded, Terminal terminal) {
    Recording recording = recorded.ofNewestVersion();
    boolean probed = recording.snapshots().stream().anyMatch(JobEvaluationForm::hasProbe);
    Quantity wanted = quantity != null ? quantity : probed ? Quantity.EXECUTE : Quantity.BUSY;
    if (!probed && wanted != Quantity.BUSY) {
      throw new BadInput(
          "'%s' was recorded without the probe; add it, or use --latency busy."
              .formatted(job.name()));
    }
    double seconds =
        recording.intervals(SHORTEST_INTERVAL).stream().mapToDouble(it -> it.seconds()).sum();
    Duration interval =
        Units.duration(Math.max(Units.seconds(SHORTEST_INTERVAL), seconds / MOST_INTERVALS));
    Comparison comparison = new Comparison(recording, wanted, interval);
    if (comparison.intervals() < FEWEST_INTERVALS) {
      throw new BadInput(
          "Too little of '%s' is recorded in a steady state; watch it for a minute while it keeps up."
              .formatted(job.name()));
    }
    terminal.progress("Training and testing each model...");
    Evaluation evaluation = comparison.evaluate();
    List<String> notes = notesOn(evaluation);
    notes.forEach(terminal::progress);
    return EvaluationReport.of(wanted.column(), evaluation, notes);
  }

  private static List<String> notesOn(Evaluation evaluation) {
    double ours = evaluation.scores().get(0).meanErrorPercent();
    if (evaluation.scores().stream().noneMatch(it -> it.meanErrorPercent() < ours)) {
      return List.of();
    }
    return List.of(
        Comparison.JOB_MODEL
            + " is told only the rate and the parallelism. The other models also see metrics of"
            + " the time that they predict, which a what-if question does not have.");
  }

  private static boolean hasProbe(Snapshot snapshot) {
    return snapshot.operators().values().stream().anyMatch(it -> it.probe().isPresent());
  }
}
