package io.millrace.replay;

import io.millrace.scale.policy.Choice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Policies on one replay, beside what the job ran with, provisioning for the peak and hindsight.
 */
public record Comparison(List<Entry> policies, List<Entry> baselines, List<Tuning> tunings) {
  /** One line of the comparison. */
  public record Entry(String name, Course course) {}

  /**
   * Runs the replays side by side, which changes none of them.
   *
   * @param tune whether to add each policy again, with the settings that a search finds
   * @param ran the schedule that a real job had
   */
  public static Comparison of(
      Replay replay, List<Choice> choices, boolean tune, Optional<List<Change>> ran) {
    List<Tuning> tunings =
        choices.stream().filter(it -> tune).map(it -> Tuning.of(it, replay)).toList();
    List<Supplier<Entry>> runs = new ArrayList<>();
    Stream.concat(choices.stream(), tunings.stream().map(Tuning::found))
        .distinct()
        .forEach(choice -> runs.add(() -> new Entry(choice.toString(), replay.under(choice))));
    int policies = runs.size();
    ran.ifPresent(schedule -> runs.add(() -> new Entry("as it ran", replay.following(schedule))));
    runs.add(() -> new Entry("peak", replay.provisionedForPeak()));
    runs.add(() -> new Entry("hindsight", replay.inHindsight()));
    List<Entry> entries = runs.parallelStream().map(Supplier::get).toList();
    return new Comparison(
        entries.subList(0, policies), entries.subList(policies, entries.size()), tunings);
  }
}
