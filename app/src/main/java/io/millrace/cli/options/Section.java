package io.millrace.cli.options;

import static java.util.stream.Collectors.joining;

import io.millrace.cli.yaml.Key;
import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import java.nio.file.InvalidPathException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Some keys of the configuration file, as the options of the same names. An option's declaration is
 * so the only one that a setting has.
 *
 * @param values by option, as in {@code --slo}
 */
record Section(Map<String, List<String>> values) {
  static final Section EMPTY = new Section(Map.of());

  /**
   * Reads keys as the options of a class.
   *
   * @param others keys that are allowed here too, and are passed over
   * @param check is given each value alone, so that what it refuses has a line
   */
  static <T> Section of(
      List<Key> keys, List<String> others, Supplier<T> options, Consumer<T> check) {
    CommandSpec spec = Parser.of(options.get()).getCommandSpec();
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (Key key : keys) {
      OptionSpec option = spec.optionsMap().get("--" + key.name());
      if (option != null) {
        List<Key> items = option.isMultiValue() ? key.items() : List.of(key);
        values.put(
            option.longestName(),
            items.stream().map(it -> checked(it, option, options.get(), check)).toList());
      } else if (!others.contains(key.name())) {
        Stream<String> known = spec.options().stream().map(it -> it.longestName().substring(2));
        throw key.refusal(
            "there is no key '%s' here; choose from: %s."
                .formatted(
                    key.name(), Stream.concat(others.stream(), known).collect(joining(", "))));
      }
    }
    return new Section(values);
  }

  /** Does something with a key, and gives whatever that refuses the key's line and spelling. */
  static <T> T at(Key key, Supplier<T> work) {
    try {
      return work.get();
    } catch (BadInput | ParameterException | InvalidPathException e) {
      throw key.refusal(
          Failure.lineOf(e).replaceAll("(?<![\\w-])--(?=[a-z])", "").replace("for option", "for")
              + ".");
    }
  }

  /** Sets the options that an object has. Of several sections the last counts, but lists add up. */
  static CommandSpec fill(Object options, List<Section> sections) {
    CommandLine parser = Parser.of(options).setOverwrittenOptionsAllowed(true);
    CommandSpec spec = parser.getCommandSpec();
    parser.parseArgs(
        sections.stream()
            .flatMap(section -> section.values.entrySet().stream())
            .filter(it -> spec.optionsMap().containsKey(it.getKey()))
            .flatMap(it -> it.getValue().stream().map(value -> it.getKey() + "=" + value))
            .toArray(String[]::new));
    return spec;
  }

  private static <T> String checked(Key key, OptionSpec option, T options, Consumer<T> check) {
    String text = key.value();
    boolean isPath =
        option.paramLabel().startsWith("FILE")
            && !text.startsWith("jdbc:")
            && !text.contains("://");
    return at(
        key,
        () -> {
          String value = isPath ? key.resolve(text) : text;
          fill(options, List.of(new Section(Map.of(option.longestName(), List.of(value)))));
          check.accept(options);
          return value;
        });
  }
}
