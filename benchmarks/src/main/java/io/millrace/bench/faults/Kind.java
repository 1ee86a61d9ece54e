package io.millrace.bench.faults;

import io.millrace.testbed.RecordingProxy.Mood;
import java.time.Duration;
import java.util.Locale;

/** What can go wrong. */
enum Kind {
  TASKMANAGER,
  ALL_TASKMANAGERS,
  MILLRACE,
  JOBMANAGER,
  SLOW,
  TRUNCATED,
  SERVER_ERROR,
  FULL_STORE,
  LOCKED_STORE,
  CLOCK_AHEAD,
  CLOCK_BEHIND;

  /** Begins a fault. Closing the result ends it. */
  AutoCloseable strike(Rig rig) throws Exception {
    return switch (this) {
      case TASKMANAGER -> rig.killABusyTaskManager();
      case ALL_TASKMANAGERS -> rig.killAllTaskManagers();
      case MILLRACE -> rig.millrace().kill();
      case JOBMANAGER -> rig.freezeJobManager();
      case SLOW -> rig.putProxyIn(Mood.SLOW);
      case TRUNCATED -> rig.putProxyIn(Mood.TRUNCATE);
      case SERVER_ERROR -> rig.putProxyIn(Mood.SERVER_ERROR);
      case FULL_STORE -> rig.millrace().refuseItsWrites();
      case LOCKED_STORE -> rig.store().lock();
      case CLOCK_AHEAD -> rig.millrace().shiftClock(Duration.ofDays(40));
      case CLOCK_BEHIND -> rig.millrace().shiftClock(Duration.ofHours(-1));
    };
  }

  boolean movesTheClock() {
    return this == CLOCK_AHEAD || this == CLOCK_BEHIND;
  }

  /** Whether Millrace can judge no new sample while it lasts, which shows that it has hit. */
  boolean blinds() {
    return !movesTheClock() && this != TASKMANAGER && this != ALL_TASKMANAGERS;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
