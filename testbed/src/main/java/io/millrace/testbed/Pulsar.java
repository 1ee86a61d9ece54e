package io.millrace.testbed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Pulsar standalone: a broker and its bookie in one process. */
public final class Pulsar implements Broker {
  private static final String NAMESPACE = "/admin/v2/persistent/public/default";
  private static final List<String> OPENED =
      List.of("java.io", "java.nio", "java.util.zip", "sun.net", "sun.nio.ch", "jdk.internal.misc");

  /** The broker and the bookie both read it. */
  private static final String SETTINGS =
      """
      clusterName=standalone
      bindAddress=127.0.0.1
      advertisedAddress=127.0.0.1
      brokerServicePort=%d
      webServicePort=%d
      allowAutoTopicCreation=false
      systemTopicEnabled=false
      topicLevelPoliciesEnabled=false
      loadBalancerEnabled=false
      managedLedgerDefaultEnsembleSize=1
      managedLedgerDefaultWriteQuorum=1
      managedLedgerDefaultAckQuorum=1
      managedLedgerCacheSizeMB=16
      allowLoopback=true
      listeningInterface=lo
      journalSyncData=false
      diskUsageThreshold=0.999
      diskUsageWarnThreshold=0.998
      """;

  private final int port = Child.freePort();
  private final Http admin = Http.onLoopback(Child.freePort());
  private final Child process;

  public Pulsar(Path folder) throws IOException {
    Path home = Files.createDirectories(folder).toAbsolutePath();
    String settings = SETTINGS.formatted(port, admin.address().getPort());
    String file = Files.writeString(home.resolve("standalone.conf"), settings).toString();
    List<String> launch = new ArrayList<>();
    OPENED.forEach(name -> launch.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    launch.add("org.apache.pulsar.PulsarStandaloneStarter");
    String[] options = {"--config", file, "--no-functions-worker", "--no-stream-storage"};
    process = new Child(Child.server("pulsar", home, launch, options), home.resolve("pulsar.log"));
  }

  @Override
  public String createTopic(String name, int partitions) throws IOException, InterruptedException {
    process.await(() -> admin.get(NAMESPACE).isArray());
    admin.send("PUT", NAMESPACE + "/" + name + "/partitions", partitions);
    return "pulsar://127.0.0.1:" + port + "/" + name;
  }

  @Override
  public void close() {
    process.close();
  }
}
