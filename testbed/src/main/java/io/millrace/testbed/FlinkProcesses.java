package io.millrace.testbed;

import static java.net.http.HttpRequest.BodyPublishers.concat;
import static java.net.http.HttpRequest.BodyPublishers.ofFile;
import static java.net.http.HttpRequest.BodyPublishers.ofString;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** A standalone session cluster: a JobManager and TaskManagers, each a process of its own. */
public final class FlinkProcesses implements AutoCloseable {
  private static final String JOB_MANAGER =
      "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint";
  private static final String TASK_MANAGER =
      "org.apache.flink.runtime.taskexecutor.TaskManagerRunner";

  /** Flink's start scripts would work out the memory sizes. Each version ignores unknown keys. */
  private static final String SETTINGS =
      """
      rest.address: 127.0.0.1
      rest.bind-address: 127.0.0.1
      jobmanager.rpc.address: 127.0.0.1
      jobmanager.bind-host: 127.0.0.1
      taskmanager.host: 127.0.0.1
      taskmanager.bind-host: 127.0.0.1
      taskmanager.numberOfTaskSlots: 16
      taskmanager.cpu.cores: 1
      taskmanager.memory.framework.heap.size: 128m
      taskmanager.memory.framework.off-heap.size: 128m
      taskmanager.memory.task.heap.size: 512m
      taskmanager.memory.task.off-heap.size: 128m
      taskmanager.memory.managed.size: 128m
      taskmanager.memory.network.min: 64m
      taskmanager.memory.network.max: 64m
      taskmanager.memory.jvm-metaspace.size: 256m
      taskmanager.memory.jvm-overhead.min: 192m
      taskmanager.memory.jvm-overhead.max: 192m
      taskmanager.memory.segment-size: 4kb
      taskmanager.network.memory.buffer-debloat.enabled: true
      cluster.registration.error-delay: 200ms
      heartbeat.interval: 1s
      jobmanager.scheduler: adaptive
      jobmanager.adaptive-scheduler.executing.cooldown-after-rescaling: 0s
      jobmanager.adaptive-scheduler.executing.resource-stabilization-timeout: 1s
      jobmanager.adaptive-scheduler.submission.resource-stabilization-timeout: 1s
      jobmanager.adaptive-scheduler.scaling-interval.min: 0s
      jobmanager.adaptive-scheduler.resource-stabilization-timeout: 1s
      restart-strategy.type: fixed-delay
      restart-strategy.fixed-delay.attempts: 1000
      execution.checkpointing.interval: 2s
      execution.checkpointing.unaligned.enabled: true
      web.refresh-interval: 250ms
      """;

  private final String version;
  private final Path folder;
  private final Http rest;
  private final Child jobManager;
  private final Map<String, Child> taskManagers = new HashMap<>();
  private final Map<Path, String> uploaded = new HashMap<>();
  private int started;

  /**
   * Starts a JobManager and a TaskManager, and does not wait for them.
   *
   * @param version {@code 1.20}, {@code 2.2} or {@code 2.3}
   * @param folder for its logs, checkpoints and temporary files
   */
  public FlinkProcesses(String version, Path folder, Duration metricsRefresh) throws IOException {
    this.version = version;
    this.folder = Files.createDirectories(folder).toAbsolutePath();
    rest = Http.onLoopback(Child.freePort());
    List<String> settings = new ArrayList<>(SETTINGS.lines().toList());
    settings.add("rest.port: " + rest.address().getPort());
    settings.add("jobmanager.rpc.port: " + Child.freePort());
    settings.add("execution.checkpointing.dir: " + folder.resolve("checkpoints").toUri());
    settings.add("metrics.fetcher.update-interval: " + metricsRefresh.toMillis() + "ms");
    Files.write(folder.resolve("config.yaml"), settings);
    jobManager = start("jobmanager", JOB_MANAGER);
    addTaskManager();
  }

  public URI address() {
    return rest.address();
  }

  public Child jobManager() {
    return jobManager;
  }

  /** Starts one more, and does not wait for it. */
  public void addTaskManager() throws IOException {
    String id = "taskmanager-" + ++started;
    taskManagers.put(id, start(id, TASK_MANAGER, "-D", "taskmanager.resource-id=" + id));
  }

  /** The ids of those that are alive. */
  public Set<String> taskManagers() {
    return Set.copyOf(taskManagers.keySet());
  }

  public void killTaskManager(String id) {
    requireNonNull(taskManagers.remove(id), id).close();
  }

  /** Waits until the JobManager knows just the TaskManagers that are alive. */
  public void awaitTaskManagers() {
    jobManager.await(
        () ->
            Set.copyOf(get("/taskmanagers").findValuesAsText("id")).equals(taskManagers.keySet()));
  }

  /** Uploads a jar, unless that has been done, and runs its main class at parallelism 2. */
  public SubmittedJob submit(Path jar, String... arguments)
      throws IOException, InterruptedException {
    awaitTaskManagers();
    if (!uploaded.containsKey(jar)) {
      uploaded.put(jar, upload(jar));
    }
    String run = "/jars/" + uploaded.get(jar) + "/run";
    JsonNode answer =
        rest.send("POST", run, Map.of("programArgsList", arguments, "parallelism", 2));
    return new SubmittedJob(rest, answer.path("jobid").asText());
  }

  public JsonNode get(String path) throws IOException, InterruptedException {
    return rest.get(path);
  }

  @Override
  public void close() {
    taskManagers.values().forEach(Child::close);
    jobManager.close();
  }

  private String upload(Path jar) throws IOException, InterruptedException {
    String boundary = UUID.randomUUID().toString();
    String head = "Content-Disposition: form-data; name=\"jarfile\"; filename=\"job.jar\"";
    JsonNode answer =
        rest.send(
            "POST",
            "/jars/upload",
            "multipart/form-data; boundary=" + boundary,
            concat(
                ofString("--" + boundary + "\r\n" + head + "\r\n\r\n"),
                ofFile(jar),
                ofString("\r\n--" + boundary + "--\r\n")));
    return Path.of(answer.path("filename").asText()).getFileName().toString();
  }

  private Child start(String name, String main, String... options) throws IOException {
    ProcessBuilder command =
        Child.server("flink/" + version, folder, List.of(main), "--configDir", folder.toString());
    command.command().addAll(List.of(options));
    command.environment().put("FLINK_CONF_DIR", folder.toString());
    return new Child(command, folder.resolve(name + ".log"));
  }
}
