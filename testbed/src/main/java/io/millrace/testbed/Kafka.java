package io.millrace.testbed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Uuid;

/** Kafka, as broker and controller in one process. */
public final class Kafka implements Broker {
  private static final String SETTINGS =
      """
      process.roles=broker,controller
      node.id=1
      listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
      advertised.listeners=PLAINTEXT://%1$s
      controller.listener.names=CONTROLLER
      controller.quorum.voters=1@%2$s
      log.dirs=data
      log.cleaner.dedupe.buffer.size=2097152
      auto.create.topics.enable=false
      offsets.topic.replication.factor=1
      offsets.topic.num.partitions=1
      """;

  private final String address = "127.0.0.1:" + Child.freePort();
  private final Child process;

  public Kafka(Path folder) throws IOException, InterruptedException {
    Path home = Files.createDirectories(folder).toAbsolutePath();
    String settings = SETTINGS.formatted(address, "127.0.0.1:" + Child.freePort());
    String file = Files.writeString(home.resolve("server.properties"), settings).toString();
    String[] format = {"format", "--config", file, "--cluster-id", Uuid.randomUuid().toString()};
    Child.run(Child.server("kafka", home, List.of("kafka.tools.StorageTool"), format));
    process =
        new Child(
            Child.server("kafka", home, List.of("kafka.Kafka"), file), home.resolve("kafka.log"));
  }

  @Override
  public String createTopic(String name, int partitions) throws IOException, InterruptedException {
    try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", address))) {
      process.await(admin.describeCluster().nodes()::isDone);
      admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1))).all().get();
    } catch (ExecutionException e) {
      throw new IOException(e);
    }
    return "kafka://" + address + "/" + name;
  }

  @Override
  public void close() {
    process.close();
  }
}
