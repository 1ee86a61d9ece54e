package io.millrace.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.scale.loop.Mode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A store of every format opens whole. The fixture of a released format is never rewritten. For a
 * new one, run this test once with {@code -Dwrite-fixture}, which writes that of the current
 * format.
 */
class FormatTest {
  private static final Path FIXTURES = Path.of("src/test/resources/io/millrace/store");

  static IntStream formats() {
    return IntStream.rangeClosed(1, Migrations.VERSION);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void aStoreOfAnyFormatOpensWhole(int format, @TempDir Path folder) throws Exception {
    Path fixture = FIXTURES.resolve("format-" + format + ".db");
    if (format == Migrations.VERSION && System.getProperty("write-fixture") != null) {
      Files.deleteIfExists(fixture);
      try (Store store = Store.open(fixture.toString())) {
        Records.writeAll(store.history(Records.JOB));
        store.controls().lease(Records.JOB, "holder", () -> 0).hold(Mode.ADVISE);
        store.controls().brakeAll(Brake.PAUSED);
      }
    }

    try (Store store = Store.open(Files.copy(fixture, folder.resolve("old.db")).toString())) {
      History history = store.history(Records.JOB);
      assertThat(store.jobs()).containsExactly(Records.JOB);
      assertThat(history.samples()).containsExactly(Records.sample(Records.AT));
      assertThat(history.decisions()).containsExactly(Records.DECISION);
      assertThat(history.outcomes()).containsExactly(Records.OUTCOME);
      assertThat(history.notices()).containsExactly(Records.NOTICE);
      assertThat(store.controls().all())
          .containsExactly(
              new Control(Records.JOB, Optional.of("holder"), 1, Mode.ADVISE, Brake.PAUSED, false));
      assertThat(history.recall()).hasValue(Records.memory());
    }
  }
}
