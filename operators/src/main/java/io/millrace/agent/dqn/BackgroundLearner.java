package io.millrace.agent.dqn;

import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Learns on a thread of its own. The caller acts on the latest finished network and never waits:
 * experience that the thread cannot keep up with is dropped.
 */
public final class BackgroundLearner implements Policy {
  /** Only actions that are nearly as good as the best are tried. */
  private static final double TEMPERATURE = 0.02;

  private static final int MOST_WAITING = 256;

  private final Learner learner;
  private final Random random = new Random(0);
  private final ExecutorService thread =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MOST_WAITING),
          BackgroundLearner::daemon,
          new ThreadPoolExecutor.DiscardPolicy());
  private volatile Network latest;

  /** Takes over a learner, which nobody else may use from now on. */
  public BackgroundLearner(Learner learner) {
    this.learner = learner;
    this.latest = learner.network();
  }

  @Override
  public int act(double[] observation) {
    return Learner.softmax(latest.values(observation), TEMPERATURE, random);
  }

  @Override
  public void learn(Transition transition) {
    thread.execute(
        () -> {
          learner.learn(transition);
          latest = learner.network();
        });
  }

  /** The latest finished network, which no longer changes. */
  public Network network() {
    return latest;
  }

  public void close() {
    thread.shutdownNow();
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "millrace-agent");
    thread.setDaemon(true);
    return thread;
  }
}
