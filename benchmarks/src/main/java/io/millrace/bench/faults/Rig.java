package io.millrace.bench.faults;

import static io.millrace.testbed.Patience.eventually;

import io.millrace.testbed.FlinkProcesses;
import io.millrace.testbed.RecordingProxy;
import io.millrace.testbed.RecordingProxy.Mood;
import io.millrace.testbed.SubmittedJob;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Set;

/**
 * All that a fault can hit.
 *
 * <pre>
 * feeder ─► Kafka ─► job ─► files        Millrace ─► proxy ─► JobManager
 * </pre>
 */
record Rig(
    Feeder feeder,
    FlinkProcesses flink,
    SubmittedJob job,
    RecordingProxy proxy,
    Autopilot millrace,
    StoreFile store) {

  /** The cluster refreshes its metrics this often, so it is also how often Millrace looks. */
  static final Duration POLL = Duration.ofSeconds(2);

  /** In records a second, of the job's lookup. */
  static final int SUBTASK_CAPACITY = 500;

  static final int LOW_RATE = 600;
  static final int HIGH_RATE = 2000;

  int requestedLookups() throws IOException, InterruptedException {
    return job.requested().get(1);
  }

  /** A spare is there first. The fault ends when the job has left the dead one. */
  AutoCloseable killABusyTaskManager() throws IOException, InterruptedException {
    flink.addTaskManager();
    flink.awaitTaskManagers();
    eventually().until(job::running);
    String victim = job.taskManagers().iterator().next();
    flink.killTaskManager(victim);
    return () -> eventually().until(() -> !job.taskManagers().contains(victim));
  }

  AutoCloseable killAllTaskManagers() {
    Set<String> victims = flink.taskManagers();
    victims.forEach(flink::killTaskManager);
    return () -> {
      for (int i = 0; i < victims.size(); i++) {
        flink.addTaskManager();
      }
      eventually().until(() -> Collections.disjoint(job.taskManagers(), victims));
    };
  }

  AutoCloseable freezeJobManager() throws IOException, InterruptedException {
    flink.jobManager().signal("STOP");
    return () -> flink.jobManager().signal("CONT");
  }

  AutoCloseable putProxyIn(Mood mood) {
    proxy.mood = mood;
    return () -> {
      proxy.mood = Mood.FORWARD;
      eventually().until(() -> !proxy.holdsAReply());
    };
  }
}
