package io.millrace.scale.policy;

import io.millrace.scale.Policy;
import io.millrace.scale.Proposal;
import io.millrace.scale.Situation;
import java.util.Optional;

/**
 * The fewest slots whose predicted delay meets the objective at the present load.
 *
 * <p>All operators are sized in one step from their true processing rates (Kalavri et al., DS2,
 * 2018), against a queueing model of the delay (Lohrmann et al., 2015). It {@linkplain Growth
 * grows} a job quickly, with room to work off what the restart queues up, and {@linkplain Shrinking
 * shrinks} it once the saving has lasted long enough to pay for the pause.
 */
final class ReactivePolicy implements Policy {

  private final Growth growth = new Growth();

  @Override
  public Optional<Proposal> propose(Situation situation) {
    CatchUp catchUp = CatchUp.in(situation);
    return growth.propose(situation, catchUp).or(() -> Shrinking.propose(situation, catchUp));
  }
}
