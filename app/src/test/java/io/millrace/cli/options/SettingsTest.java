package io.millrace.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.error.BadInput;
import io.millrace.job.JobKey;
import io.millrace.scale.Bounds;
import io.millrace.scale.Goal;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Orders;
import io.millrace.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Mixin;

class SettingsTest {
  private static final JobKey ORDERS = new JobKey("http://a:8081", "orders");

  @TempDir Path folder;

  static final class Options {
    @Mixin JobOptions job = new JobOptions();
    @Mixin FleetOptions fleet = new FleetOptions();
    @Mixin ClusterOptions clusters = new ClusterOptions();
    @Mixin ConfigOptions config = new ConfigOptions();
  }

  @Test
  void theNarrowestEntryCountsAndOptionsOverruleAllWhileListsAddUp() throws Exception {
    String file =
        """
        max-slots: 40
        defaults: {slo: 9s, pin: sink, mode: advise, min-parallelism: 2}
        jobs:
          orders@http://a:8081: {slo: 1s}
          orders: {slo: 2s, mode: apply, pin: [count], policy: "threshold:upper=0.8"}
          "ord*": {slo: 3s, rescales-per-day: 5, max-step-down: 25%}
          "*@http://b:8081": {mode: off}
        """;
    Settings settings = settings(file, "--pin", "lookup", "--min-parallelism", "3");

    Orders orders = settings.orders(ORDERS);
    assertThat(orders.goal())
        .isEqualTo(
            new Goal(
                Optional.of(Duration.ofSeconds(1)),
                5,
                OptionalInt.of(40),
                List.of(),
                new Bounds(3, 0.25, OptionalInt.empty())));
    assertThat(orders.pin()).containsExactly("sink", "count", "lookup");
    assertThat(orders.policy()).hasToString("threshold:upper=0.8");
    assertThat(orders.mode()).isEqualTo(Mode.APPLY);
    assertThat(settings.orders(new JobKey("http://c:8081", "orders (2)")).goal().bound())
        .hasSeconds(2);
    assertThat(settings.orders(new JobKey("http://b:8081", "clicks")).mode()).isEqualTo(Mode.OFF);
    assertThat(settings.orders(new JobKey("http://ord:8081", "clicks")).goal().bound())
        .hasSeconds(9);
    assertThat(settings(file, "--slo", "7s").orders(ORDERS).goal().bound()).hasSeconds(7);
    assertThat(settings.unmatchedAmong(List.of(ORDERS)))
        .singleElement()
        .asString()
        .contains("*@http://b:8081");
  }

  @Test
  void aCommandsOwnDefaultsGiveWayToTheFile() throws Exception {
    Options options = new Options();
    options.job.preset(Duration.ofSeconds(2), 5000);

    Goal goal = settings(options, "defaults: {slo: 5s}").orders(ORDERS).goal();

    assertThat(goal).isEqualTo(Goal.KEEP_UP.within(Duration.ofSeconds(5)).withBudget(5000));
  }

  @Test
  void pathsStartAtTheFileWhichMayComeFromWindows() throws Exception {
    settings("\uFEFFstore: fleet.db\r\njobs:\r\n").openStore(Store.Purpose.RECORD).close();

    assertThat(folder.resolve("fleet.db")).exists();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          slo: 2s                                   | line 1: there is no key 'slo' here; choose from: defaults
          jobs:~  a:~    sol: 2s                    | line 3: there is no key 'sol' here; choose from: slo
          defaults:~  slo: 2                        | line 2: Invalid value for 'slo': '2' is not a positive
          defaults:~  slo:                          | line 2: slo must have one value
          defaults:~  slo: [1s, 2s]                 | line 2: slo must have one value
          defaults:~  mode: on                      | line 2: Invalid value for 'mode'
          defaults:~  policy: magic                 | line 2: There is no policy 'magic'
          defaults:~  max-step-down: 0.5            | line 2: max-step-down must be a whole percentage
          defaults:~  quiet:~  - 1:00-2:00~  - noon | line 4: quiet 'noon' is no period
          ~max-slots: 0                             | line 2: max-slots must be at least 1
          jobs:~  a: {}~  a: {}                     | line 3: 'a' is there twice
          jobs: [a]                                 | line 1: jobs must hold lines
          jobs:~  *: {}                             | line 2: this is not YAML; put a name that starts with * in quotes
          clusters:~- user: me                      | line 2: a cluster needs a url
          clusters:~- url: https://a~  token: hunter2 | line 3: there is no key 'token'
          clusters:~- url: https://a~  user: me     | line 2: Give a cluster either user with
          clusters:~- url: http://a~  token-env: T  | line 2: Credentials would travel to http://a unencrypted
          clusters:~- url: https://me:hunter2@a     | line 2: A cluster's URL must not hold
          store: "jdbc:x?password=hunter2           | line 1: this is not YAML
          ~                                         | is empty
          """)
  void aMistakeIsRefusedWithItsLine(String file, String message) {
    assertThatThrownBy(() -> settings(file.replace('~', '\n')))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aFileThatIsNestedWithoutEndIsRefused() {
    assertThatThrownBy(() -> settings("jobs: " + "{a: ".repeat(100_000)))
        .isInstanceOf(BadInput.class);
  }

  @Test
  void credentialsOnTheCommandLineAreForOneClusterOnly() throws Exception {
    Options options = new Options();
    Settings settings = settings(options, "{}", "https://a", "https://b", "--token-env", "PATH");

    assertThatThrownBy(() -> options.clusters.endpoints(settings))
        .hasMessageContaining("for one URL");
  }

  private Settings settings(String file, String... arguments) throws IOException {
    return settings(new Options(), file, arguments);
  }

  private Settings settings(Options options, String file, String... arguments) throws IOException {
    Path path = Files.writeString(folder.resolve("millrace.yaml"), file);
    Parser.of(options)
        .parseArgs(
            Stream.concat(Stream.of("--config=" + path), Stream.of(arguments))
                .toArray(String[]::new));
    return options.config.settings();
  }
}
