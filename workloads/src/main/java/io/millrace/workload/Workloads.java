package io.millrace.workload;

import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.workload.load.Rate;
import io.millrace.workload.load.Topic;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.TimeUtils;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The jar's main class and its list of workloads. The first argument names one, and the rest are
 * its options. A bad argument is an {@link IllegalArgumentException} with a message for the user.
 */
public final class Workloads {
  private Workloads() {}

  private static Stream<CommandLine> all() {
    return Stream.<Workload>of(
            new Demo(),
            new LinearRoad(),
            new Sawtooth(),
            new GrepCount(),
            new Gemm(),
            new UniqueSort(),
            new SpeedOfLight(),
            new SpeedOfLightSleep(),
            new Feed())
        .map(CommandLine::new);
  }

  public static void main(String[] args) throws Exception {
    checkArgument(args.length > 0, "Name a workload: %s.", names());
    StreamExecutionEnvironment job = StreamExecutionEnvironment.getExecutionEnvironment();
    define(job, args[0], Arrays.copyOfRange(args, 1, args.length));
    job.execute(args[0]);
  }

  /** Each workload's name, with a line that describes it. */
  public static Map<String, String> descriptions() {
    Map<String, String> lines = new LinkedHashMap<>();
    for (CommandLine command : all().toList()) {
      lines.put(command.getCommandName(), command.getCommandSpec().usageMessage().description()[0]);
    }
    return lines;
  }

  /**
   * Whether these options need a broker's client. The clients lie in the jar's {@code lib} folder,
   * which Flink opens when it runs the jar as a job. On a class path they stay out of sight, and so
   * cannot clash with the connectors in a user's job.
   */
  public static boolean useTopic(List<String> options) {
    return options.stream()
        .map(option -> option.split("=", 2)[0])
        .anyMatch(List.of(LoadOptions.FROM, Feed.TO)::contains);
  }

  /** Adds the named workload's operators to a job, without running it. */
  public static void define(StreamExecutionEnvironment job, String name, String... options) {
    CommandLine command =
        all()
            .filter(candidate -> candidate.getCommandName().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "There is no workload '%s'; choose from: %s.".formatted(name, names())));
    parse(command, options);
    command.<Workload>getCommand().define(job);
  }

  private static void parse(CommandLine command, String[] options) {
    try {
      command
          .setExpandAtFiles(false)
          .registerConverter(Rate.class, explaining(Rate::parse))
          .registerConverter(Topic.class, explaining(TopicUrl::parse))
          .registerConverter(Duration.class, explaining(TimeUtils::parseDuration))
          .parseArgs(options);
    } catch (UnmatchedArgumentException e) {
      throw new IllegalArgumentException(
          "The workload %s does not take '%s'; its options are %s."
              .formatted(
                  command.getCommandName(),
                  e.getUnmatched().get(0),
                  String.join(", ", command.getCommandSpec().optionsMap().keySet())),
          e);
    } catch (ParameterException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /** Keeps picocli from putting class names into the message. */
  private static <T> ITypeConverter<T> explaining(Function<String, T> parser) {
    return text -> {
      try {
        return parser.apply(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    };
  }

  private static String names() {
    return String.join(", ", descriptions().keySet());
  }
}
