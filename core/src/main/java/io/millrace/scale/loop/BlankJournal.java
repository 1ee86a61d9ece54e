package io.millrace.scale.loop;

import io.millrace.scale.Notice;
import java.time.Instant;
import java.util.Optional;

/** A journal that keeps nothing, and recalls only what it was made with. */
public record BlankJournal(Optional<Memory> known) implements Journal {
  @Override
  public Optional<Memory> recall() {
    return known;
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
