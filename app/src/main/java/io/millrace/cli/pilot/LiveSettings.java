package io.millrace.cli.pilot;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import io.millrace.cli.options.Settings;
import io.millrace.cli.yaml.Key;
import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.job.JobKey;
import io.millrace.job.Trace;
import io.millrace.scale.Goal;
import io.millrace.scale.guard.SlotPool;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Orders;
import io.millrace.watch.Fleet;
import io.millrace.watch.JobPattern;
import io.millrace.watch.Names;
import io.millrace.watch.Narrator;
import io.millrace.watch.Repeater;
import io.millrace.watch.Rules;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The settings of a running autopilot, which follow the edits of its configuration file. */
final class LiveSettings {
  /** An edit counts once two looks in a row find it, as a file may be only half written. */
  private static final Duration LOOK_EVERY = Duration.ofMillis(500);

  private final PilotOptions options;
  private final boolean apply;
  private final Settings first;
  private final Optional<Trace> history;
  private final SlotPool pool = new SlotPool();
  private volatile Settings settings;
  private Optional<ByteBuffer> seen;
  private Optional<ByteBuffer> judged;

  /**
   * @param apply whether any job may be rescaled, whatever its mode
   */
  LiveSettings(PilotOptions options, boolean apply) {
    this.options = options;
    this.apply = apply;
    seen = options.config.file().map(Key::contentOf);
    judged = seen;
    first =
        options.config.file().map(file -> read(file, judged)).orElseGet(options.config::settings);
    settings = first;
    history = options.history();
  }

  Settings settings() {
    return settings;
  }

  Rules rules() {
    return rules(settings);
  }

  Goal usualGoal() {
    return settings.defaults(options.zone()).goal();
  }

  /**
   * Passes each good edit on to a fleet, until the result is closed.
   *
   * @param alongside may refuse the new settings, or else gives what to do once they hold
   */
  Repeater follow(Fleet fleet, Narrator narrator, Function<Settings, Runnable> alongside) {
    Supplier<Duration> look =
        () -> {
          Optional<Path> edited = options.config.file().filter(this::hasSettledAnew);
          edited
              .map(file -> judge(file, fleet, alongside))
              .orElse(List.of())
              .forEach(narrator::noted);
          return LOOK_EVERY;
        };
    return new Repeater("millrace-settings", look, () -> {});
  }

  /** Adopts or refuses an edit, and returns what is to be said of it. */
  private List<String> judge(Path file, Fleet fleet, Function<Settings, Runnable> alongside) {
    Rules before = rules();
    try {
      adopt(read(file, judged), fleet, alongside);
    } catch (RuntimeException e) {
      return List.of(Failure.lineOf(e) + ". The old settings stay.");
    }
    Stream<String> adopted =
        Stream.concat(
            Stream.of("The new settings in " + file + " are in effect."), newModes(before, fleet));
    return Stream.concat(adopted, settings.unmatchedAmong(fleet.jobs()).stream()).toList();
  }

  private Stream<String> newModes(Rules before, Fleet fleet) {
    Function<JobKey, Mode> mode = job -> rules().orders().apply(job).mode();
    return fleet.jobs().stream()
        .filter(job -> before.orders().apply(job).mode() != mode.apply(job))
        .collect(groupingBy(mode, TreeMap::new, mapping(JobPattern::qualified, joining(", "))))
        .entrySet()
        .stream()
        .map(
            it ->
                "Now in mode %s: %s."
                    .formatted(it.getKey().name().toLowerCase(Locale.ROOT), it.getValue()));
  }

  private void adopt(Settings edited, Fleet fleet, Function<Settings, Runnable> alongside) {
    if (!edited.hasStoreOf(first)) {
      throw new BadInput("The store cannot change while Millrace runs; restart it.");
    } else if (!edited.hasKubernetesOf(first)) {
      throw new BadInput("The section 'kubernetes' cannot change while Millrace runs; restart it.");
    }
    Rules rules = rules(edited);
    Names.check(fleet.graphs(), rules.orders());
    Runnable rest = alongside.apply(edited);
    fleet.obey(rules);
    settings = edited;
    rest.run();
  }

  private Settings read(Path file, Optional<ByteBuffer> content) {
    return options.config.settings(Key.of(file, content.orElseGet(() -> Key.contentOf(file))));
  }

  private boolean hasSettledAnew(Path file) {
    Optional<ByteBuffer> before = seen;
    try {
      seen = Optional.of(Key.contentOf(file));
    } catch (BadInput unreadable) {
      seen = Optional.empty();
    }
    boolean anew = seen.equals(before) && !seen.equals(judged);
    judged = anew ? seen : judged;
    return anew;
  }

  private Rules rules(Settings from) {
    return new Rules(
        job -> {
          Orders own = from.orders(job, options.zone());
          Orders orders =
              new Orders(
                  own.goal(), own.policy(), own.mode(), own.pin(), own.unpin(), history, pool);
          return apply ? orders : orders.advising();
        },
        from.mostRescaling());
  }
}
