package io.millrace.workload;

import static java.util.Objects.requireNonNullElse;
import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.agent.Agent;
import io.millrace.agent.Controller;
import io.millrace.agent.Guard;
import io.millrace.pack.Threshold;
import io.millrace.workload.course.Course;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How the workloads with windows choose what to pack. */
final class PackingOptions {
  @Option(names = "--pack-within", description = "Packs as much as this latency bound allows.")
  private @Nullable Duration bound;

  @Option(names = "--agent", description = "Lets this saved agent decide, under the bound.")
  private @Nullable Path agent;

  @Option(names = "--pack-after", description = "Packs a key that has been idle for so long.")
  private @Nullable Duration idle;

  Threshold threshold() {
    if (idle != null) {
      checkArgument(
          bound == null && agent == null,
          "--pack-after fixes D; give it without --pack-within and --agent.");
      return Threshold.fixed(idle);
    }
    try {
      return new Guard(
          requireNonNullElse(bound, Course.BOUND),
          agent == null ? Controller.feedback() : Agent.read(agent).controller());
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }
}
