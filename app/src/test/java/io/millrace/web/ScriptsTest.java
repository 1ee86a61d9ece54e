package io.millrace.web;

import io.millrace.Programs;
import java.io.File;
import org.junit.jupiter.api.Test;

class ScriptsTest {
  /** {@code biome check --write} mends what it can. */
  @Test
  void scriptsAndStylesAreFormattedAndFreeOfLint() throws Exception {
    Programs.assertSucceeds(
        Programs.command("biome", "ci", "--error-on-warnings").directory(new File("..")));
  }
}
