package io.millrace.watch;

import io.millrace.job.JobKey;
import io.millrace.job.Trace;
import io.millrace.scale.Notice;
import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Journal;
import io.millrace.scale.loop.Memory;
import io.millrace.scale.loop.Outcome;
import io.millrace.scale.loop.Sample;
import io.millrace.scale.loop.Standing;
import io.millrace.scale.loop.Stretch;
import java.time.Instant;
import java.util.Optional;

/** Tells the narrator what has been written down. */
record NarratedJournal(Journal journal, JobKey job, Narrator narrator) implements Journal {
  @Override
  public Optional<Memory> recall() {
    return journal.recall();
  }

  @Override
  public Optional<Trace> pastLoad() {
    return journal.pastLoad();
  }

  @Override
  public Optional<Sample> newest() {
    return journal.newest();
  }

  @Override
  public void remember(Memory memory) {
    journal.remember(memory);
  }

  @Override
  public void record(Sample sample) {
    journal.record(sample);
  }

  @Override
  public void record(Decision decision) {
    journal.record(decision);
    narrator.decided(job, decision);
  }

  @Override
  public void record(Outcome outcome) {
    journal.record(outcome);
    narrator.judged(job, outcome);
  }

  @Override
  public void record(Instant at, Notice notice) {
    journal.record(at, notice);
    narrator.noted(job, notice.text());
  }

  @Override
  public boolean hasReaders() {
    return journal.hasReaders();
  }

  @Override
  public void record(Standing standing) {
    journal.record(standing);
  }

  @Override
  public void record(Stretch stretch) {
    journal.record(stretch);
  }
}
