package io.millrace.cli.options;

import io.millrace.cli.yaml.Key;
import io.millrace.flink.Endpoint;
import io.millrace.job.JobKey;
import io.millrace.watch.JobPattern;
import java.net.URI;
import java.net.URL;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;

/**
 * A configuration file in which every key is known and every value is good.
 *
 * @param jobs from the widest pattern to the narrowest, and otherwise in the file's order
 */
record ConfigFile(
    Section top,
    Section defaults,
    Optional<Section> kubernetes,
    Map<URI, Section> clusters,
    Map<JobPattern, Section> jobs) {
  static final ConfigFile NONE =
      new ConfigFile(Section.EMPTY, Section.EMPTY, Optional.empty(), Map.of(), Map.of());

  private static final String DEFAULTS = "defaults";
  private static final String CLUSTERS = "clusters";
  private static final String KUBERNETES = "kubernetes";
  private static final String JOBS = "jobs";
  private static final String URL = "url";

  /** The settings that stand outside any section. */
  private static final class Top {
    @Mixin private StoreLocation store = new StoreLocation();
    @Mixin private FleetOptions fleet = new FleetOptions();

    private void check() {
      store.mayExist();
      fleet.maxSlots();
      fleet.mostRescaling();
    }
  }

  /** The settings under {@code kubernetes}. */
  private static final class Discovery {
    @Mixin private KubernetesOptions where = new KubernetesOptions();

    @SuppressWarnings("UnusedVariable") // Its keys are checked together, when they are used.
    @Mixin
    private AccessOptions access = new AccessOptions();

    private void check() {
      where.scope();
      where.restAddress().example();
    }
  }

  static ConfigFile of(Key root) {
    List<Key> keys = root.keys();
    Section top =
        Section.of(keys, List.of(DEFAULTS, CLUSTERS, KUBERNETES, JOBS), Top::new, Top::check);
    Section defaults = find(keys, DEFAULTS).map(ConfigFile::job).orElse(Section.EMPTY);
    Map<URI, Section> clusters = new LinkedHashMap<>();
    find(keys, CLUSTERS)
        .filter(it -> !it.isBlank())
        .map(Key::items)
        .orElse(List.of())
        .forEach(item -> addCluster(item, clusters));
    Map<JobPattern, Section> jobs = new LinkedHashMap<>();
    find(keys, JOBS).map(Key::keys).orElse(List.of()).stream()
        .sorted(Comparator.comparing(it -> new JobPattern(it.name()), JobPattern.WIDEST_FIRST))
        .forEach(it -> jobs.put(new JobPattern(it.name()), job(it)));
    Optional<Section> kubernetes =
        find(keys, KUBERNETES)
            .map(it -> Section.of(it.keys(), List.of(), Discovery::new, Discovery::check));
    return new ConfigFile(top, defaults, kubernetes, clusters, jobs);
  }

  /** The sections that hold for a job, the one that overrules the others last. */
  List<Section> sectionsOf(JobKey job) {
    Stream<Section> own =
        jobs.entrySet().stream().filter(it -> it.getKey().matches(job)).map(Map.Entry::getValue);
    return Stream.concat(Stream.of(defaults), own).toList();
  }

  private static Section job(Key key) {
    return Section.of(
        key.keys(),
        List.of(),
        JobOptions::new,
        it -> it.orders(OptionalInt.empty(), ZoneOffset.UTC));
  }

  private static void addCluster(Key item, Map<URI, Section> clusters) {
    List<Key> keys = item.keys();
    Section section = Section.of(keys, List.of(URL), AccessOptions::new, it -> {});
    Key url = find(keys, URL).orElseThrow(() -> item.refusal("a cluster needs a url."));
    String text = url.value();
    AccessOptions access = new AccessOptions();
    Section.fill(access, List.of(section));
    URI address = Section.at(url, () -> access.endpoint(Endpoint.parse(text)).address());
    if (clusters.put(address, section) != null) {
      throw url.refusal(address + " is there twice; keep one.");
    }
  }

  private static Optional<Key> find(List<Key> keys, String name) {
    return keys.stream().filter(it -> it.name().equals(name)).findFirst();
  }
}
