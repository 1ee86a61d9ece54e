package io.millrace.store;

import static io.millrace.store.Records.AT;
import static io.millrace.store.Records.JOB;
import static io.millrace.testbed.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.error.BadInput;
import io.millrace.scale.loop.Sample;
import io.millrace.testbed.Jvms;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest extends StoreContract {
  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void chooseAFileWithAnAwkwardName() {
    file = folder.resolve("my store?#%20.db");
  }

  @Override
  String location() {
    return file.toString();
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

    assertThat(file).exists();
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
