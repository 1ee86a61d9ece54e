package io.millrace.flink;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.error.BadInput;
import io.millrace.error.Secrets;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A Flink cluster, known by the address of its REST API. */
public final class FlinkCluster {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final Set<String> ENDED = Set.of("FINISHED", "CANCELED", "FAILED");

  private final URI address;
  private final Rest rest;
  private final Instant origin = Instant.now();
  private final long originNanos = System.nanoTime();
  private volatile int activeJobs;

  /** A job that has not ended. */
  public record Listed(String id, String name) {}

  FlinkCluster(URI address, Duration timeout) {
    this.address = address;
    rest = new Rest(address, timeout);
  }

  /** Checks that a Flink cluster answers at a URL. Without a scheme, it is taken as http. */
  public static FlinkCluster connect(String url) {
    FlinkCluster cluster = new FlinkCluster(parse(url), TIMEOUT);
    String remedy = "give the JobManager's REST address, such as http://localhost:8081.";
    try {
      if (!cluster.rest.getNow("/config").hasNonNull("flink-version")) {
        throw new BadInput(cluster.address + " is not a Flink cluster; " + remedy);
      }
    } catch (Rest.NoAnswer e) {
      throw new BadInput(cluster.address + " " + e.getMessage() + "; " + remedy, e);
    }
    return cluster;
  }

  public URI address() {
    return address;
  }

  /** The jobs that have not ended, oldest first; empty when the cluster does not answer. */
  public Optional<List<Listed>> jobs() {
    List<JsonNode> active = new ArrayList<>();
    try {
      JsonNode jobs = rest.getNow("/jobs/overview").path("jobs");
      if (!jobs.isArray()) {
        return Optional.empty();
      }
      jobs.forEach(active::add);
    } catch (Rest.NoAnswer e) {
      return Optional.empty();
    }
    active.removeIf(job -> hasEnded(job.path("state").asText()));
    active.sort(Comparator.comparingLong(job -> job.path("start-time").asLong()));
    activeJobs = active.size();
    return Optional.of(
        active.stream()
            .map(
                it -> new Listed(it.path("jid").asText(), Secrets.masked(it.path("name").asText())))
            .toList());
  }

  public FlinkJob job(String id, Optional<JobCode> code) {
    return new FlinkJob(this, id, code);
  }

  Rest rest() {
    return rest;
  }

  int activeJobs() {
    return activeJobs;
  }

  /** The time, on a clock that does not jump when the system's is set. */
  Instant now() {
    return origin.plusNanos(System.nanoTime() - originNanos).truncatedTo(ChronoUnit.MILLIS);
  }

  static boolean hasEnded(String state) {
    return ENDED.contains(state);
  }

  /** Drops what a browser's address bar adds, so that one cluster has one name in the store. */
  private static URI parse(String url) {
    String problem = "is not a URL such as http://localhost:8081.";
    try {
      URI uri = new URI(url.contains("://") ? url : "http://" + url);
      String scheme = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
      String authority = uri.getRawAuthority();
      if (authority != null && authority.contains("@")) {
        throw new BadInput("A cluster's URL must not hold a user name or password; take them out.");
      } else if (uri.getHost() == null || uri.getPort() > 65535 || !scheme.matches("https?")) {
        throw new BadInput("'" + url + "' " + problem);
      }
      String path = uri.getRawPath().replaceAll("/+$", "");
      return URI.create(scheme + "://" + String.valueOf(authority).toLowerCase(Locale.ROOT) + path);
    } catch (URISyntaxException e) {
      throw new BadInput("'" + url + "' " + problem, e);
    }
  }
}
