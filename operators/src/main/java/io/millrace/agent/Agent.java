package io.millrace.agent;

import io.millrace.agent.dqn.Network;
import java.io.DataInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.zip.CRC32;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * A trained network and its design. It is held in the form that it is saved in:
 *
 * <pre>
 *   "MRAG"  version  design  weights  CRC-32 of all before
 * </pre>
 */
public final class Agent implements Serializable {
  private static final int MAGIC = 0x4D524147;
  private static final int VERSION = 1;
  private static final int MOST_BYTES = 1 << 20;
  private static final String REMEDY = " Make a new one with 'millrace train-compression'.";

  private final Design design;
  private final byte[] bytes;

  private Agent(Design design, byte[] bytes) {
    this.design = design;
    this.bytes = bytes;
  }

  /** An agent with a copy of a network that one of the design's learners has trained. */
  public static Agent of(Design design, Network network) throws IOException {
    DataOutputSerializer out = new DataOutputSerializer(1 << 14);
    out.writeInt(MAGIC);
    out.writeInt(VERSION);
    out.writeUTF(design.name());
    network.write(out);
    out.writeInt(checksum(out.getSharedBuffer(), out.length()));
    return parse(out.getCopyOfBuffer(), "The network");
  }

  /**
   * Reads a saved agent. Call it where the job is defined; the agent then travels with the job.
   *
   * @throws IOException with the cause and the remedy, if the file is not a whole agent
   */
  public static Agent read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException("There is no agent's file %s.%s".formatted(file, REMEDY));
    }
    try (InputStream in = Files.newInputStream(file)) {
      return parse(in.readNBytes(MOST_BYTES), file.toString());
    }
  }

  /** Whether a file begins as an agent's does, whatever its version or its state. */
  public static boolean isSavedIn(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return beginsAsAgent(in.readNBytes(Integer.BYTES));
    }
  }

  /** Saves the agent. A file that was there is replaced whole or not at all. */
  public void write(Path file) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + "." + UUID.randomUUID());
    try {
      Files.write(draft, bytes);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  public Design design() {
    return design;
  }

  /** A controller that always takes the action which the network values most. */
  public Controller controller() {
    return new AgentController(this, false);
  }

  /** A controller that goes on learning in the running job, on a thread of its own. */
  public Controller learningController() {
    return new AgentController(this, true);
  }

  String fingerprint() {
    return Integer.toHexString(checksum(bytes, bytes.length - Integer.BYTES));
  }

  Network network() {
    try {
      DataInput in = afterHeader(bytes);
      in.readUTF();
      return Network.read(in, design.layers());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Agent parse(byte[] bytes, String name) throws IOException {
    int end = bytes.length - Integer.BYTES;
    if (!beginsAsAgent(bytes)) {
      throw new IOException("%s is not a saved agent.%s".formatted(name, REMEDY));
    }
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    String damaged = "%s is damaged or cut short.%s".formatted(name, REMEDY);
    if (end < 2 * Integer.BYTES || buffer.getInt(end) != checksum(bytes, end)) {
      throw new IOException(damaged);
    }
    int version = buffer.getInt(Integer.BYTES);
    if (version != VERSION) {
      throw new IOException(
          "%s is in format %d, and this release of Millrace reads format %d. Use a later release."
              .formatted(name, version, VERSION));
    }
    try {
      DataInput in = afterHeader(bytes);
      Design design = Design.valueOf(in.readUTF());
      Network.read(in, design.layers());
      return new Agent(design, bytes);
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException(damaged, e);
    }
  }

  private static boolean beginsAsAgent(byte[] bytes) {
    return bytes.length >= Integer.BYTES && ByteBuffer.wrap(bytes).getInt() == MAGIC;
  }

  private static DataInput afterHeader(byte[] bytes) {
    return new DataInputDeserializer(bytes, 2 * Integer.BYTES, bytes.length - 3 * Integer.BYTES);
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
