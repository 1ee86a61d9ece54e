package io.millrace.fake;

import io.millrace.scale.Notice;
import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Journal;
import io.millrace.scale.loop.Memory;
import io.millrace.scale.loop.Outcome;
import io.millrace.scale.loop.Sample;
import io.millrace.scale.loop.Standing;
import io.millrace.scale.loop.Stretch;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A journal in memory. */
public final class Logbook implements Journal {
  public final List<Sample> samples = new ArrayList<>();
  public final List<Decision> decisions = new ArrayList<>();
  public final List<Outcome> outcomes = new ArrayList<>();
  public final List<Notice> notices = new ArrayList<>();

  private Memory memory;

  /** The texts of the notices on a topic, as one. */
  public String said(Notice.Topic topic) {
    return String.join(
        "\n", notices.stream().filter(it -> it.topic() == topic).map(Notice::text).toList());
  }

  public List<Decision.Kind> kinds() {
    return decisions.stream().map(Decision::kind).toList();
  }

  public final Map<Instant, Stretch> stretches = new LinkedHashMap<>();
  public Standing standing;

  @Override
  public boolean hasReaders() {
    return true;
  }

  @Override
  public void record(Standing newest) {
    standing = newest;
  }

  @Override
  public void record(Stretch stretch) {
    stretches.put(stretch.start(), stretch);
  }

  @Override
  public Optional<Memory> recall() {
    return Optional.ofNullable(memory);
  }

  @Override
  public Optional<Sample> newest() {
    return samples.stream().reduce((earlier, later) -> later);
  }

  @Override
  public void remember(Memory newest) {
    memory = newest;
  }

  @Override
  public void record(Sample sample) {
    samples.add(sample);
  }

  @Override
  public void record(Decision decision) {
    decisions.add(decision);
  }

  @Override
  public void record(Outcome outcome) {
    outcomes.add(outcome);
  }

  @Override
  public void record(Instant at, Notice notice) {
    notices.add(notice);
  }
}
