package io.millrace.bench.faults;

import static io.millrace.testbed.Patience.eventually;

import io.millrace.bench.faults.Fault.Moment;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.FutureTask;

/** One fault, from setting the load for it until Millrace is in control again. */
final class Trial {
  private static final Duration GIVE_UP = Rig.POLL.multipliedBy(10);
  private static final Duration LOOK_EVERY = Duration.ofMillis(100);

  private final Rig rig;
  private final Fault fault;

  Trial(Rig rig, Fault fault) {
    this.rig = rig;
    this.fault = fault;
  }

  /** The polls from the fault's end until control resumed; infinite if it did not. */
  double run() throws Exception {
    int mustExceed = setLoad();
    AutoCloseable mend = strike();
    Instant struck = Instant.now();
    Thread.sleep(1000L * fault.seconds());
    if (fault.kind().blinds() && rig.store().judgedSince(struck)) {
      throw new IllegalStateException("This fault had no effect: " + fault);
    }
    mend.close();
    return pollsUntilControl(mustExceed);
  }

  /** Returns the number of lookup subtasks that the job must then grow beyond. */
  private int setLoad() throws Exception {
    rig.feeder().setRate(fault.moment() == Moment.HIGH_LOAD ? Rig.HIGH_RATE : Rig.LOW_RATE);
    if (!fault.moment().needsGrowth()) {
      return 0;
    }
    eventually()
        .alias("the job shrinks")
        .until(() -> rig.requestedLookups() * Rig.SUBTASK_CAPACITY < Rig.HIGH_RATE);
    Instant shrunk = Instant.now();
    eventually().until(() -> rig.store().judgedSince(shrunk.plus(Rig.POLL)));
    rig.feeder().setRate(Rig.HIGH_RATE);
    return rig.requestedLookups();
  }

  private AutoCloseable strike() throws Exception {
    FutureTask<AutoCloseable> strike = new FutureTask<>(() -> fault.kind().strike(rig));
    switch (fault.moment()) {
      case LOW_LOAD, HIGH_LOAD, AS_LOAD_SURGES -> strike.run();
      case BEFORE_REQUEST -> rig.proxy().admits = request -> !setsOff(request, strike);
      case AFTER_REQUEST -> rig.proxy().onAnswered = request -> setsOff(request, strike);
    }
    eventually().alias("Millrace asks for a rescale").until(strike::isDone);
    return strike.get();
  }

  /** The first request for a rescale does. */
  private static boolean setsOff(String request, FutureTask<?> strike) {
    boolean first = request.startsWith("PUT") && !strike.isDone();
    if (first) {
      strike.run();
    }
    return first;
  }

  /** Nothing can be controlled while Flink restarts the job, so the count begins after that. */
  private double pollsUntilControl(int mustExceed) throws Exception {
    Instant mended = Instant.now();
    Instant end = mended;
    boolean judged = false;
    while (Instant.now().isBefore(end.plus(GIVE_UP))) {
      judged = judged || rig.store().judgedSince(mended);
      if (judged && rig.requestedLookups() > mustExceed) {
        return (double) Duration.between(end, Instant.now()).toMillis() / Rig.POLL.toMillis();
      }
      if (!rig.job().running()) {
        end = Instant.now();
      }
      if (end.isAfter(mended.plus(Duration.ofMinutes(2)))) {
        throw new IllegalStateException("The job does not run again after: " + fault);
      }
      Thread.sleep(LOOK_EVERY.toMillis());
    }
    return Double.POSITIVE_INFINITY;
  }
}
