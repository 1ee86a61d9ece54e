package io.millrace.scale.guard;

import io.millrace.job.Parallelism;
import io.millrace.predict.Prediction;
import io.millrace.scale.Notice;
import io.millrace.scale.Situation;
import java.util.function.Consumer;

/**
 * Drops what is left of a proposal when it is not worth a restart: it saves no slot, and the model
 * expects neither more capacity nor less delay from it.
 */
final class Worthwhile implements Guard {
  private static final double LEAST_GAIN = 1.03;

  @Override
  public Parallelism review(Parallelism wanted, Situation situation, Consumer<Notice> notices) {
    Parallelism current = situation.parallelism();
    if (wanted.equals(current)
        || wanted.slots(situation.graph()) < current.slots(situation.graph())) {
      return wanted;
    }
    return gains(wanted, situation) ? wanted : current;
  }

  static boolean gains(Parallelism wanted, Situation situation) {
    Prediction now = situation.network().predict(situation.parallelism());
    Prediction then = situation.network().predict(wanted);
    return now.utilisation() > LEAST_GAIN * then.utilisation()
        || now.delaySeconds() > LEAST_GAIN * then.delaySeconds();
  }
}
