package io.millrace.replay;

import io.millrace.job.Parallelism;
import io.millrace.predict.Learned;
import io.millrace.scale.Budget;
import io.millrace.scale.Goal;
import io.millrace.scale.Notice;
import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Journal;
import io.millrace.scale.loop.Memory;
import io.millrace.scale.loop.Outcome;
import io.millrace.scale.loop.Pins;
import io.millrace.scale.loop.Sample;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The journal of a replay. It tells the loop how long a restart takes, and keeps nothing. */
record Briefing(Blueprint job, Goal goal, Instant start, Parallelism first) implements Journal {
  @Override
  public Optional<Memory> recall() {
    return Optional.of(
        new Memory(
            "",
            new Learned(Map.of(), job.restarts().pause(), Map.of()),
            Budget.initial(goal, start),
            new Pins(Map.of(), Set.of()),
            first,
            Optional.empty(),
            Optional.empty()));
  }

  @Override
  public void remember(Memory memory) {}

  @Override
  public void record(Sample sample) {}

  @Override
  public void record(Decision decision) {}

  @Override
  public void record(Outcome outcome) {}

  @Override
  public void record(Instant at, Notice notice) {}
}
