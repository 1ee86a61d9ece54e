package io.millrace.kubernetes;

import static io.millrace.watch.JobPattern.qualified;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.flink.Endpoint;
import io.millrace.flink.FlinkCluster;
import io.millrace.flink.FlinkCluster.Listed;
import io.millrace.job.JobKey;
import io.millrace.watch.Narrator;
import io.millrace.watch.Pulse;
import io.millrace.watch.Watched;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** The clusters and jobs of the Flink Kubernetes Operator, as they come and go. */
public final class Kubernetes implements AutoCloseable {
  /** Stands among the jobs' loops while it does not answer, so that monitoring sees it. */
  private static final JobKey API_SERVER = new JobKey("kubernetes", "");

  private final Resources resources;
  private final RestAddress address;
  private final Function<URI, Endpoint> access;
  private final Narrator narrator;
  private final Keeper keeper;
  private volatile Map<JobKey, ManagedJob> jobs = Map.of();
  private Map<Place, Watched> clusters = Map.of();
  private Set<String> troubles = Set.of();

  /** A FlinkDeployment at an address. */
  private record Place(JobKey cluster, String address) {}

  /**
   * Returns once all that is in the scope has been listed.
   *
   * @param access gives each address its credentials
   */
  public Kubernetes(
      Scope scope,
      RestAddress address,
      Function<URI, Endpoint> access,
      Lasting lasting,
      Narrator narrator) {
    access.apply(address.example()).checked();
    this.address = address;
    this.access = access;
    this.narrator = narrator;
    resources = Resources.in(scope);
    keeper = new Keeper(key -> Optional.ofNullable(jobs.get(key)), resources, lasting, narrator);
  }

  /** As in "the namespace shop". */
  public String where() {
    return resources.where();
  }

  /** Those of the last {@link #clusters}. */
  public List<JobKey> jobs() {
    return jobs.keySet().stream()
        .sorted(comparing(JobKey::cluster).thenComparing(JobKey::name))
        .toList();
  }

  /** Whether a job is of a namespace in the scope, and has no resource there that runs it. */
  public boolean lacks(JobKey job) {
    return resources.lacks(job);
  }

  /** Those that run a job of the scope now. One that was there last time is the same object. */
  public synchronized List<Watched> clusters() {
    Set<JobKey> before = jobs.keySet();
    jobs = resources.jobs().stream().collect(toMap(ManagedJob::key, Function.identity()));
    before.stream()
        .filter(job -> !jobs.containsKey(job))
        .forEach(
            job ->
                narrator.noted(
                    job, "Its resource is gone, is being stopped or is not selected any more."));
    keeper.forgetAllBut(jobs.keySet());
    Map<String, List<Place>> places =
        jobs.values().stream()
            .map(job -> new Place(job.cluster().key(), address.of(job.cluster())))
            .distinct()
            .collect(groupingBy(Place::address, TreeMap::new, toList()));
    Map<Place, Watched> found = new HashMap<>();
    List<Watched> ordered = new ArrayList<>();
    Set<String> problems = new HashSet<>();
    for (Resource orphan : resources.orphans()) {
      problems.add(
          "%s is left out, because its namespace has no FlinkDeployment '%s'."
              .formatted(qualified(orphan.key()), orphan.cluster().name()));
    }
    boolean away = resources.areStale();
    if (away) {
      problems.add(
          "The Kubernetes API server does not answer. Millrace goes on with the jobs that it"
              + " knows.");
    }
    narrator.beat(API_SERVER, away ? Pulse.State.UNREACHABLE : Pulse.State.ENDED);
    for (List<Place> sharing : places.values()) {
      try {
        Watched cluster = watched(sharing);
        found.put(sharing.get(0), cluster);
        ordered.add(cluster);
      } catch (BadInput e) {
        problems.add(Failure.lineOf(e) + ".");
      }
    }
    problems.stream().filter(it -> !troubles.contains(it)).forEach(narrator::noted);
    troubles = problems;
    clusters = found;
    return ordered;
  }

  @Override
  public void close() {
    resources.close();
  }

  private Watched watched(List<Place> sharing) {
    Place place = sharing.get(0);
    if (sharing.size() > 1) {
      throw new BadInput(
          "Several FlinkDeployments have the address %s, so none of them is watched; put {{name}} and {{namespace}} into --rest-address."
              .formatted(place.address()));
    }
    Watched known = clusters.get(place);
    return known != null
        ? known
        : new Watched(
            FlinkCluster.at(
                access.apply(Endpoint.parse(place.address())),
                "check the FlinkDeployment " + qualified(place.cluster()) + ", and --rest-address"),
            listed -> nameOf(listed, place.cluster()),
            id -> Optional.empty(),
            keeper);
  }

  private Optional<JobKey> nameOf(Listed listed, JobKey cluster) {
    return jobs.values().stream()
        .filter(job -> job.cluster().key().equals(cluster) && job.is(listed.id()))
        .map(ManagedJob::key)
        .findFirst();
  }
}
