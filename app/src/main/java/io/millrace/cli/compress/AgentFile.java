package io.millrace.cli.compress;

import io.millrace.agent.Agent;
import io.millrace.error.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where an agent is to be saved. It is checked before the training, so that none is lost. */
record AgentFile(Path path) {
  /** Refuses a place that cannot be written to, or that holds anything but an agent. */
  static AgentFile at(Path path) {
    try {
      if (Files.exists(path)
          && !(Files.isRegularFile(path) && (Files.size(path) == 0 || Agent.isSavedIn(path)))) {
        throw new BadInput(path + " exists and is not an agent; give --out another file.");
      }
      Files.delete(Files.createTempFile(path.toAbsolutePath().getParent(), "millrace", null));
      return new AgentFile(path);
    } catch (IOException e) {
      throw unwritable(path, e);
    }
  }

  void write(Agent agent) {
    try {
      agent.write(path);
    } catch (IOException e) {
      throw unwritable(path, e);
    }
  }

  private static BadInput unwritable(Path path, IOException cause) {
    return new BadInput(
        "Cannot write "
            + path
            + "; give --out a file in a folder that exists and that you may write to.",
        cause);
  }
}
