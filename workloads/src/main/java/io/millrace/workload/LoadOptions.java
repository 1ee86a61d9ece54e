package io.millrace.workload;

import static java.util.Objects.requireNonNullElse;
import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.workload.load.Keys;
import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import io.millrace.workload.load.Topic;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The generator's options, which every workload takes. */
final class LoadOptions {
  static final String FROM = "--from";

  @Option(names = "--rate", description = "Records a second, or a shape such as step:500,2000,60s.")
  private @Nullable Rate rate;

  @Option(names = "--keys", description = "The number of keys.")
  private @Nullable Integer keys;

  @Option(names = "--zipf", description = "Skews the keys by Zipf's law, with this exponent.")
  private @Nullable Double zipf;

  @Option(names = "--top-share", description = "Gives one key this share of the records.")
  private @Nullable Double topShare;

  @Option(names = "--partitions", description = "The number of partitions.")
  private @Nullable Integer partitions;

  @Option(names = "--records", description = "Ends the job after this many records.")
  private @Nullable Long records;

  @Option(names = "--seed", description = "Decides which record has which key.")
  private @Nullable Long seed;

  @Option(names = FROM, description = "Reads what 'feed' writes to " + TopicUrl.FORMS)
  private @Nullable Topic topic;

  /** A workload's usual load, changed by the options that were given. */
  Load applyTo(Load usual) {
    checkArgument(
        topic == null
            || Stream.of(keys, zipf, topShare, partitions, records).allMatch(Objects::isNull),
        "With --from, the topic decides the keys, the partitions and the number of records; give"
            + " those options to 'feed'.");
    return new Load(
        requireNonNullElse(rate, usual.rate()),
        keys(requireNonNullElse(keys, usual.keys().count())),
        requireNonNullElse(partitions, usual.partitions()),
        requireNonNullElse(records, usual.records()),
        requireNonNullElse(seed, usual.seed()),
        usual.start(),
        topic);
  }

  private Keys keys(int count) {
    checkArgument(zipf == null || topShare == null, "Give --zipf or --top-share, not both.");
    if (zipf != null) {
      return new Keys.Zipf(count, zipf);
    }
    return topShare != null ? new Keys.Hot(count, topShare) : new Keys.Uniform(count);
  }
}
