package io.millrace.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AgentTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @EnumSource(Design.class)
  void anAgentComesBackFromASmallFile(Design design) throws Exception {
    Agent agent = Golden.untrained(design, 5);
    Path file = Files.writeString(folder.resolve("saved"), "what was there");

    agent.write(file);

    assertThat(Agent.read(file).design()).isEqualTo(design);
    assertThat(Agent.read(file).fingerprint()).isEqualTo(agent.fingerprint());
    assertThat(Files.size(file)).isLessThan(16_000);
    assertThat(folder.toFile().list()).containsExactly("saved");
  }

  @Test
  void formatOneOpensWhole() throws Exception {
    Agent agent = Agent.read(Golden.agent());
    Path again = folder.resolve("again");

    Agent.of(agent.design(), agent.network()).write(again);

    assertThat(again).hasSameBinaryContentAs(Golden.agent());
  }

  @Test
  void aChangedOrShortenedFileIsRefused() throws Exception {
    byte[] whole = Files.readAllBytes(Golden.agent());

    for (int at = 4; at < whole.length; at += 1 + at / 8) {
      byte[] changed = whole.clone();
      changed[at] ^= 1;
      assertRefused(changed, "is damaged");
      assertRefused(Arrays.copyOf(whole, at), "is damaged");
    }
  }

  @Test
  void otherFilesAreRefused() throws Exception {
    assertRefused(new byte[0], "not a saved agent");
    assertRefused(InstantiationUtil.serializeObject("text"), "not a saved agent");
    assertThatThrownBy(() -> Agent.read(folder)).hasMessageContaining("There is no agent's file");
  }

  @Test
  void aWholeFileOfALaterFormatOrWithWrongWeightsIsRefused() throws Exception {
    assertRefused(sealed(bytes -> bytes.putInt(4, 2)), "Use a later release");
    assertRefused(sealed(bytes -> bytes.putDouble(bytes.limit() - 12, Double.NaN)), "is damaged");
  }

  /** The golden agent after a change, with a checksum that fits. */
  private static byte[] sealed(Consumer<ByteBuffer> change) throws Exception {
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(Golden.agent()));
    change.accept(bytes);
    CRC32 crc = new CRC32();
    crc.update(bytes.array(), 0, bytes.limit() - 4);
    return bytes.putInt(bytes.limit() - 4, (int) crc.getValue()).array();
  }

  private void assertRefused(byte[] bytes, String cause) throws IOException {
    Path file = Files.write(folder.resolve("bad"), bytes);
    assertThatThrownBy(() -> Agent.read(file))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll(file.toString(), cause);
  }
}
