package io.millrace.cli.options;

import io.millrace.cli.yaml.Key;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The configuration file and the store: what every command that knows jobs has. */
public final class ConfigOptions {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--config",
      paramLabel = "FILE.yaml",
      description = "Settings for clusters and jobs. Options overrule them.")
  private @Nullable Path file;

  @Mixin StoreLocation store = new StoreLocation();

  public Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /** Reads the file, and checks it and the options. */
  public Settings settings() {
    return file == null
        ? new Settings(spec.commandLine(), ConfigFile.NONE)
        : settings(Key.of(file, Key.contentOf(file)));
  }

  /** The same, for a file that has been read already. */
  public Settings settings(Key root) {
    return new Settings(spec.commandLine(), ConfigFile.of(root));
  }
}
