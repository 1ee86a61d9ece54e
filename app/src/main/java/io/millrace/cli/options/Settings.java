package io.millrace.cli.options;

import io.millrace.flink.Endpoint;
import io.millrace.job.JobKey;
import io.millrace.kubernetes.Kubernetes;
import io.millrace.scale.loop.Orders;
import io.millrace.store.Store;
import io.millrace.watch.Narrator;
import java.net.URI;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The configuration file and the command line, taken together. From the weakest to the strongest:
 * the command's own defaults, the file's, the file's entries for a job, and the options given.
 * Lists, such as pins, add up instead.
 */
public final class Settings {
  private final CommandLine command;
  private final ConfigFile file;
  private final StoreLocation store;
  private final FleetOptions fleet;

  Settings(CommandLine command, ConfigFile file) {
    this.command = command;
    this.file = file;
    store = filled(new StoreLocation(), List.of(file.top()));
    fleet = filled(new FleetOptions(), List.of(file.top()));
    mostRescaling();
    defaults(ZoneOffset.UTC);
  }

  public Store openStore(Store.Purpose purpose) {
    return store.open(purpose);
  }

  public boolean storeMayExist() {
    return store.mayExist();
  }

  public boolean hasStoreOf(Settings other) {
    return store.location.equals(other.store.location);
  }

  public int mostRescaling() {
    return fleet.mostRescaling();
  }

  /** With no history, and a pool of their own. */
  public Orders orders(JobKey job) {
    return orders(job, ZoneId.systemDefault());
  }

  /**
   * The same, for a command that has a time zone of its own.
   *
   * @param usualZone of the quiet periods that name none
   */
  public Orders orders(JobKey job, ZoneId usualZone) {
    return filled(new JobOptions(), file.sectionsOf(job)).orders(fleet.maxSlots(), usualZone);
  }

  /** The orders for a job that the file does not name. */
  public Orders defaults(ZoneId usualZone) {
    return filled(new JobOptions(), List.of(file.defaults())).orders(fleet.maxSlots(), usualZone);
  }

  /** A sentence for each of the file's entries that stands for none of some jobs. */
  public List<String> unmatchedAmong(Collection<JobKey> jobs) {
    return file.jobs().keySet().stream()
        .filter(pattern -> jobs.stream().noneMatch(pattern::matches))
        .map(it -> "The settings for '%s' match no job that runs now.".formatted(it.text()))
        .toList();
  }

  public boolean hasKubernetesOf(Settings other) {
    return file.kubernetes().equals(other.file.kubernetes());
  }

  boolean namesKubernetes() {
    return file.kubernetes().isPresent();
  }

  Kubernetes kubernetes(Narrator narrator) {
    List<Section> section = file.kubernetes().stream().toList();
    KubernetesOptions where = filled(new KubernetesOptions(), section);
    AccessOptions access = filled(new AccessOptions(), section);
    return new Kubernetes(
        where.scope(), where.restAddress(), access::endpoint, where.lasting, narrator);
  }

  List<URI> clusters() {
    return List.copyOf(file.clusters().keySet());
  }

  Endpoint endpoint(URI address) {
    Section section = file.clusters().getOrDefault(address, Section.EMPTY);
    return filled(new AccessOptions(), List.of(section)).endpoint(address);
  }

  /**
   * Sets options from sections, and then from the same declarations in the command, if it has them.
   */
  private <T> T filled(T options, List<Section> sections) {
    for (OptionSpec option : Section.fill(options, sections).options()) {
      OptionSpec given = command.getCommandSpec().optionsMap().get(option.longestName());
      if (given == null || !given.userObject().equals(option.userObject())) {
        continue;
      }
      boolean inFile =
          sections.stream().anyMatch(it -> it.values().containsKey(option.longestName()));
      if (option.isMultiValue()) {
        List<String> first = option.getValue();
        List<String> second = given.getValue();
        option.setValue(Stream.concat(first.stream(), second.stream()).toList());
      } else if (!inFile || command.getParseResult().hasMatchedOption(option.longestName())) {
        option.setValue(given.getValue());
      }
    }
    return options;
  }
}
