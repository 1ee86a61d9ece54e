package io.millrace.workload;

import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.workload.kafka.KafkaTopic;
import io.millrace.workload.load.Topic;
import io.millrace.workload.pulsar.PulsarTopic;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A topic as the user names it. */
final class TopicUrl {
  static final String FORMS = "kafka://HOST:PORT/TOPIC or pulsar://HOST:PORT/TOPIC";

  private static final Pattern URL =
      Pattern.compile("(kafka|pulsar)://([\\w.:\\[\\]-]+:\\d{1,5})/([\\w./-]+)");

  private TopicUrl() {}

  /** The error does not quote the text, which may hold a password. */
  static Topic parse(String text) {
    Matcher url = URL.matcher(text);
    checkArgument(url.matches(), "Write a topic as %s.", FORMS);
    return url.group(1).equals("kafka")
        ? new KafkaTopic(url.group(2), url.group(3))
        : new PulsarTopic(url.group(2), url.group(3));
  }
}
