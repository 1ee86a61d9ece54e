package io.millrace.cli.yaml;

import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import io.millrace.error.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A key of a YAML file with what stands under it. Whatever is wrong with it names its line. */
public final class Key {
  private static final int LARGEST_FILE = 1 << 20;

  private final Path file;
  private final String key;
  private final int line;
  private final Node node;

  private Key(Path file, String key, Node at, Node node) {
    this.file = file;
    this.key = key;
    this.line = at.getStartMark().map(Mark::getLine).orElse(0) + 1;
    this.node = node;
  }

  /** The bytes of a file, which say cheaply whether it has changed. */
  public static ByteBuffer contentOf(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST_FILE + 1);
      if (bytes.length > LARGEST_FILE) {
        throw new BadInput(file + " is larger than 1 MB; give --config a file of settings.");
      }
      return ByteBuffer.wrap(bytes);
    } catch (IOException e) {
      throw new BadInput(file + " cannot be read; give --config a YAML file.", e);
    }
  }

  /** A whole file. The parser's errors are not passed on whole, as they quote the file. */
  public static Key of(Path file, ByteBuffer content) {
    try {
      Node root =
          new Compose(LoadSettings.builder().build())
              .composeInputStream(new ByteBufferBackedInputStream(content.duplicate()))
              .orElseThrow(
                  () ->
                      new BadInput(file + " is empty; write {} into it if it is to set nothing."));
      return new Key(file, "The file", root, root);
    } catch (MarkedYamlEngineException e) {
      String hint =
          String.valueOf(e.getContext()).contains("alias") || e.getProblem().contains("alias")
              ? "put a name that starts with * in quotes"
              : "check its indentation and quotes";
      throw new BadInput(
          "%s, line %d: this is not YAML; %s."
              .formatted(file, e.getProblemMark().map(Mark::getLine).orElse(0) + 1, hint));
    } catch (YamlEngineException | StackOverflowError e) {
      throw new BadInput(
          file + " is not YAML text, or is nested too deeply; give --config a file of settings.");
    }
  }

  public String name() {
    return key;
  }

  /** A path as the file means it: from the folder that it is in. */
  public String resolve(String path) {
    return file.resolveSibling(path).toString();
  }

  /** The keys under this one, in their order. */
  public List<Key> keys() {
    if (isBlank()) {
      return List.of();
    }
    if (!(node instanceof MappingNode mapping)) {
      throw refusal(key + " must hold lines of the form 'key: value'.");
    }
    Map<String, Key> entries = new LinkedHashMap<>();
    for (NodeTuple tuple : mapping.getValue()) {
      if (!(tuple.getKeyNode() instanceof ScalarNode name)) {
        throw new Key(file, key, tuple.getKeyNode(), node).refusal("a key must be text.");
      }
      Key entry = new Key(file, name.getValue(), name, tuple.getValueNode());
      if (entries.put(entry.key, entry) != null) {
        throw entry.refusal("'" + entry.key + "' is there twice; keep one.");
      }
    }
    return List.copyOf(entries.values());
  }

  /** The items of a list. Anything else is a list of one. */
  public List<Key> items() {
    return node instanceof SequenceNode list
        ? list.getValue().stream().map(item -> new Key(file, key, item, item)).toList()
        : List.of(this);
  }

  public String value() {
    if (isBlank() || !(node instanceof ScalarNode scalar)) {
      throw refusal(key + " must have one value.");
    }
    return scalar.getValue();
  }

  public boolean isBlank() {
    return node instanceof ScalarNode scalar && scalar.getValue().isBlank();
  }

  public BadInput refusal(String sentence) {
    return new BadInput("%s, line %d: %s".formatted(file, line, sentence));
  }
}
