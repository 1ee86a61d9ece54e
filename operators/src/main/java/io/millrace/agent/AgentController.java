package io.millrace.agent;

import io.millrace.agent.dqn.BackgroundLearner;
import io.millrace.agent.dqn.Network;
import io.millrace.pack.PackingStatus;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An agent in a running job. A checkpoint keeps its level, and its network if it is learning. */
final class AgentController implements Controller {
  private final Agent original;
  private final boolean learning;
  private transient @Nullable Player player;
  private transient @Nullable BackgroundLearner learner;

  AgentController(Agent original, boolean learning) {
    this.original = original;
    this.learning = learning;
  }

  @Override
  public Duration propose(PackingStatus status, Duration bound) {
    return player().propose(status, bound);
  }

  /** A job that is given another agent starts from that one, and not from what it had learned. */
  @Override
  public String identity() {
    return (learning ? "learning agent " : "agent ") + original.fingerprint();
  }

  @Override
  public void save(DataOutput out) throws IOException {
    out.writeInt(player().level());
    if (learner != null) {
      learner.network().write(out);
    }
  }

  @Override
  public void restore(DataInput in) throws IOException {
    int level = in.readInt();
    start(learning ? Network.read(in, original.design().layers()) : original.network())
        .moveTo(level);
  }

  @Override
  public void close() {
    if (learner != null) {
      learner.close();
    }
  }

  private Player player() {
    return player != null ? player : start(original.network());
  }

  private Player start(Network network) {
    if (learning) {
      learner = new BackgroundLearner(original.design().learner(network, 0));
      player = new Player(original.design(), learner);
    } else {
      player = new Player(original.design(), network::best);
    }
    return player;
  }
}
