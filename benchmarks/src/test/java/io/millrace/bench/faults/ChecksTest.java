package io.millrace.bench.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.job.JobKey;
import io.millrace.scale.Notice;
import io.millrace.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The benchmark's checks find what they look for. */
class ChecksTest {
  @TempDir Path folder;

  @Test
  void aScaleDownBelowTheLoadIsWrong() {
    ScaleDowns scaleDowns = new ScaleDowns();
    scaleDowns.follow(2, Rig.HIGH_RATE);
    scaleDowns.follow(8, Rig.HIGH_RATE);
    scaleDowns.follow(5, Rig.HIGH_RATE);
    scaleDowns.follow(3, Rig.HIGH_RATE);
    scaleDowns.follow(2, Rig.LOW_RATE);

    assertThat(scaleDowns.seen()).isEqualTo(3);
    assertThat(scaleDowns.wrong()).isEqualTo(1);
  }

  @Test
  void aStoreThatHasLostARowIsNotWhole() {
    Path file = storeWithANotice();
    StoreFile store = new StoreFile(file);
    assertThat(store.opensWhole()).isTrue();

    Jdbi.create("jdbc:sqlite:" + file).useHandle(it -> it.execute("DELETE FROM notice"));

    assertThat(store.opensWhole()).isFalse();
  }

  @Test
  void aStoreThatIsCutShortIsNotWhole() throws IOException {
    Path file = storeWithANotice();
    byte[] bytes = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));

    assertThat(new StoreFile(file).opensWhole()).isFalse();
  }

  private Path storeWithANotice() {
    Path file = folder.resolve("millrace.db");
    try (Store store = Store.open(file.toString())) {
      store
          .history(new JobKey("cluster", "job"))
          .record(Instant.EPOCH, new Notice(Notice.Topic.WAITING, "Waiting."));
    }
    return file;
  }
}
