package io.millrace.store;

import static io.millrace.store.Records.AT;
import static io.millrace.store.Records.JOB;
import static io.millrace.testbed.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.error.BadInput;
import io.millrace.job.JobKey;
import io.millrace.scale.loop.Sample;
import io.millrace.testbed.Jvms;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void chooseAFileWithAnAwkwardName() {
    file = folder.resolve("my store?#%20.db");
  }

  @Test
  void whatIsWrittenIsThereAfterReopeningAndBelongsToItsJobAlone() {
    try (Store store = Store.open(file.toString())) {
      Records.writeAll(store.history(JOB));
    }

    try (Store store = Store.open(file.toString())) {
      History history = store.history(JOB);
      assertThat(history.samples()).containsExactly(Records.sample(AT));
      assertThat(history.decisions()).containsExactly(Records.DECISION);
      assertThat(history.outcomes()).containsExactly(Records.OUTCOME);
      assertThat(history.recall()).hasValue(Records.memory());

      History elsewhere = store.history(new JobKey("http://other:8081", JOB.name()));
      assertThat(elsewhere.samples()).isEmpty();
      assertThat(elsewhere.recall()).isEmpty();
      assertThat(store.jobs()).containsExactly(JOB);
    }
    assertThat(file).exists();
  }

  @Test
  void itCanBeReadWhileItIsWrittenAndSurvivesItsWritersDeath() throws Exception {
    Process writer = Jvms.of(Writer.class, file.toString()).start();
    int seen;
    try (Store reader = Store.open(file.toString())) {
      seen = eventually().until(() -> reader.history(JOB).samples().size(), size -> size > 200);
      assertThat(writer.isAlive()).isTrue();
    } finally {
      writer.destroyForcibly().waitFor();
    }

    try (Store store = Store.open(file.toString())) {
      List<Sample> samples = store.history(JOB).samples();
      assertThat(samples).hasSizeGreaterThanOrEqualTo(seen);
      assertThat(samples.get(samples.size() - 1))
          .isEqualTo(Records.sample(AT.plusMillis(samples.size() - 1)));
      String check =
          store.use(it -> it.createQuery("PRAGMA integrity_check").mapTo(String.class).one());
      assertThat(check).isEqualTo("ok");
    }
  }

  @Test
  void oldSamplesAreThinnedAndInTheEndDropped() {
    try (Store store = Store.open(file.toString())) {
      History history = store.history(JOB);
      for (int second = 0; second < 7200; second += 10) {
        history.record(Records.sample(AT.plusSeconds(second)));
      }
      history.record(Records.DECISION);
      Instant end = AT.plusSeconds(7200);

      assertThat(samplesAt(end.plusSeconds(20 * 60), store)).isEqualTo(80 + 40 * 6);
      assertThat(samplesAt(end.plus(Duration.ofDays(3)), store)).isEqualTo(12);
      assertThat(samplesAt(end.plus(Duration.ofDays(40)), store)).isEqualTo(2);
      assertThat(samplesAt(end.plus(Duration.ofDays(101)), store)).isZero();
      assertThat(history.decisions()).hasSize(1);
      store.thinIfDue(end.plus(Duration.ofDays(401)));
      assertThat(history.decisions()).isEmpty();
    }
  }

  @Test
  void someoneElsesDatabaseIsRefusedAndLeftAsItWas() throws Exception {
    Path theirs = folder.resolve("shop.db");
    Jdbi.create("jdbc:sqlite:" + theirs).useHandle(it -> it.execute("CREATE TABLE job (x)"));
    byte[] before = Files.readAllBytes(theirs);

    assertThatThrownBy(() -> Store.open(theirs.toString()))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("not a Millrace store");
    assertThat(theirs).hasBinaryContent(before);
  }

  @Test
  void aFileThatIsNoDatabaseIsRefusedAndLeftAsItWas() throws Exception {
    Files.writeString(file, "time,rate\n1,2\n");

    assertThatThrownBy(() -> Store.open(file.toString()))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("file is not a database");
    assertThat(file).hasContent("time,rate\n1,2\n");
  }

  @Test
  void aStoreFromALaterReleaseIsRefused() {
    try (Store store = Store.open(file.toString())) {
      store.use(it -> it.execute("UPDATE millrace_format SET version = 99"));
    }

    assertThatThrownBy(() -> Store.open(file.toString()))
        .hasMessageContaining("use a newer Millrace");
  }

  private static int samplesAt(Instant now, Store store) {
    store.thinIfDue(now);
    return store.history(JOB).samples().size();
  }

  /** Writes until it is killed. */
  public static final class Writer {
    public static void main(String[] args) {
      History history = Store.open(args[0]).history(JOB);
      for (int i = 0; i < 1_000_000; i++) {
        history.record(Records.sample(AT.plusMillis(i)));
      }
    }
  }
}
