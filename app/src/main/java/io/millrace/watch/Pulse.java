package io.millrace.watch;

import io.millrace.job.JobKey;
import io.millrace.scale.loop.Observation;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** How the loop of each watched job last went round, for other threads to ask. */
public final class Pulse {
  /** Longer than any round takes, even one whose rescale waits in vain for a checkpoint. */
  public static final Duration STALLED_AFTER = Duration.ofMinutes(15);

  /** The state of one job's loop. */
  public enum State {
    RUNNING,
    STARTING,
    /** Its mode is off, or another Millrace has it. */
    IDLE,
    /** The cluster does not answer. */
    UNREACHABLE,
    /** The round ended in an error, such as a store that cannot be written. */
    FAILING,
    /** The round has not ended. */
    STALLED,
    ENDED;

    static State of(Observation observation) {
      if (observation instanceof Observation.Running) {
        return RUNNING;
      } else if (observation instanceof Observation.Starting) {
        return STARTING;
      }
      return observation instanceof Observation.Unreachable ? UNREACHABLE : ENDED;
    }
  }

  private record Beat(long nanos, State state) {}

  private final Map<JobKey, Beat> beats = new ConcurrentHashMap<>();
  private final LongSupplier nanoClock;

  public Pulse(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
  }

  public void beat(JobKey job, State state) {
    if (state == State.ENDED) {
      beats.remove(job);
    } else {
      beats.put(job, new Beat(nanoClock.getAsLong(), state));
    }
  }

  /** Of the jobs that have not ended. */
  public Map<JobKey, State> states() {
    return beats.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, it -> stateAfter(it.getValue())));
  }

  private State stateAfter(Beat beat) {
    return nanoClock.getAsLong() - beat.nanos > STALLED_AFTER.toNanos()
        ? State.STALLED
        : beat.state;
  }
}
