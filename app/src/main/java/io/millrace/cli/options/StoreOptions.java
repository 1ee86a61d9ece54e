package io.millrace.cli.options;

import static java.util.stream.Collectors.joining;

import io.millrace.error.BadInput;
import io.millrace.job.JobKey;
import io.millrace.job.Recording;
import io.millrace.scale.loop.Sample;
import io.millrace.store.History;
import io.millrace.store.Store;
import io.millrace.watch.JobPattern;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that reads recorded jobs. */
public final class StoreOptions {
  private static final int SUGGESTED = 20;

  @Mixin private ConfigOptions config = new ConfigOptions();

  @Option(
      names = "--job",
      paramLabel = "NAME|ID",
      description = "The job, if the store holds several. NAME@CLUSTER tells namesakes apart.")
  private @Nullable String job;

  private @Nullable Settings settings;

  /** The file is read once, as it may be a pipe. */
  public Settings settings() {
    if (settings == null) {
      settings = config.settings();
    }
    return settings;
  }

  private Store open() {
    return settings().openStore(Store.Purpose.READ);
  }

  /** Reads something of each job that is selected, side by side. There is at least one. */
  public <T> List<T> readEach(BiFunction<JobKey, History, T> reader) {
    return readTogether(
        (opened, jobs) ->
            jobs.parallelStream().map(key -> reader.apply(key, opened.history(key))).toList());
  }

  /** Reads something of all the jobs that are selected, of which there is at least one. */
  public <T> T readTogether(BiFunction<Store, List<JobKey>, T> reader) {
    try (Store opened = open()) {
      return reader.apply(opened, selected(opened));
    }
  }

  /** Reads something of the one job that is selected. */
  public <T> T read(BiFunction<JobKey, History, T> reader) {
    try (Store opened = open()) {
      List<JobKey> jobs = selected(opened);
      if (jobs.size() > 1) {
        throw new BadInput(
            "%s holds several jobs; choose one with --job: %s."
                .formatted(opened.name(), names(jobs)));
      }
      return reader.apply(jobs.get(0), opened.history(jobs.get(0)));
    }
  }

  public static Recording recordingIn(History history) {
    return new Recording(history.samples().stream().map(Sample::snapshot).toList());
  }

  private List<JobKey> selected(Store opened) {
    List<JobKey> all = opened.jobs();
    if (all.isEmpty()) {
      throw new BadInput(
          opened.name() + " holds no job; record one with 'watch', 'run' or 'demo'.");
    }
    List<JobKey> chosen = all.stream().filter(this::isNamed).toList();
    if (chosen.isEmpty()) {
      chosen = all.stream().filter(key -> hasId(opened.history(key))).toList();
    }
    if (chosen.isEmpty()) {
      throw new BadInput("There is no job '%s'; choose from: %s.".formatted(job, names(all)));
    }
    return chosen;
  }

  private boolean isNamed(JobKey key) {
    return job == null || job.equals(key.name()) || job.equals(JobPattern.qualified(key));
  }

  /** This reads the job's whole model, so names are tried first. */
  private boolean hasId(History history) {
    return history.recall().filter(it -> it.deployment().equals(job)).isPresent();
  }

  private static String names(List<JobKey> jobs) {
    boolean distinct = jobs.stream().map(JobKey::name).distinct().count() == jobs.size();
    return jobs.stream()
        .limit(SUGGESTED)
        .map(key -> distinct ? key.name() : JobPattern.qualified(key))
        .collect(joining(", "));
  }
}
