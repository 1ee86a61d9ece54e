package io.millrace.kubernetes;

import static io.millrace.testbed.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.millrace.cli.Millrace;
import io.millrace.error.BadInput;
import io.millrace.job.JobKey;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.kubernetes.Namespace.Item;
import io.millrace.scale.loop.Choice;
import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Outcome;
import io.millrace.watch.Narrator;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResourcesTest {
  private static final URI FLINK = URI.create("http://127.0.0.1:1");

  @TempDir static Path folder;
  @AutoClose static ApiServer server;

  @BeforeAll
  static void start() throws Exception {
    server = new ApiServer(folder);
    assertThatThrownBy(() -> Resources.in(scope(server.adminKubeconfig(), "")))
        .hasMessageContaining("install the Flink Kubernetes Operator");
  }

  @Test
  void jobsAreFoundByLabelAndFollowedThroughALostWatch() throws Exception {
    Namespace shop = new Namespace(server, "shop");
    Item orders = shop.application("orders", "a", FLINK);
    shop.application("ledger", "b", FLINK);
    shop.sessionCluster("shared", "b", FLINK);
    shop.sessionJob("clicks", "a", "shared");
    shop.sessionJob("ledger", "a", "shared");
    shop.sessionJob("orphan", "a", "gone");
    shop.sessionJob("resting", "a", "shared").edit("spec: {job: {state: suspended}}");
    new Namespace(server, "other").application("foreign", "a", FLINK);

    try (Resources resources = Resources.in(scope(shop.kubeconfig(), "team=a"))) {
      assertThat(names(resources)).containsExactly("clicks", "ledger (session job)", "orders");
      assertThat(resources.orphans()).extracting(Resource::name).containsExactly("orphan");

      server.kill();
      eventually().until(resources::areStale);
      assertThat(names(resources)).hasSize(3);
      server.start();
      orders.delete();
      shop.application("search", "a", FLINK);

      eventually()
          .untilAsserted(
              () ->
                  assertThat(names(resources))
                      .containsExactly("clicks", "ledger (session job)", "search"));
      eventually().until(() -> !resources.areStale());
    }
  }

  @Test
  void aPatchNeedsItsOwnRoleAndYieldsToAnEditOrADeletion() throws Exception {
    Namespace namespace = new Namespace(server, "edits");
    Item orders = namespace.application("orders", "a", FLINK);
    ObjectNode patch = JsonNodeFactory.instance.objectNode();
    patch.putObject("spec").putObject("flinkConfiguration").put("ours", "1");

    try (Resources resources = Resources.in(scope(namespace.kubeconfig(), ""))) {
      Resource stale = resources.jobs().get(0).resource();
      assertThatThrownBy(() -> resources.patch(stale, patch))
          .hasMessageContaining("record-overrides.yaml");
      namespace.allowRecording();

      orders.edit("spec: {flinkConfiguration: {theirs: '2'}}");
      assertThat(resources.patch(stale, patch)).isFalse();
      assertThat(orders.setting("ours")).isNull();

      eventually().until(() -> resources.patch(resources.jobs().get(0).resource(), patch));
      assertThat(List.of(orders.setting("ours"), orders.setting("theirs")))
          .containsExactly("1", "2");

      orders.delete();
      assertThat(resources.patch(stale, patch)).isFalse();
    }
  }

  @Test
  void aParallelismIsRecordedOnceTheOperatorIsDoneAndNotAgainstSomeoneWhoChangesIt()
      throws Exception {
    Namespace namespace = new Namespace(server, "gitops");
    namespace.allowRecording();
    Item orders = namespace.application("orders", "a", FLINK);
    OperatorId work = new OperatorId("a");
    Choice choice =
        new Choice(new Parallelism(Map.of(work, 2)), new Parallelism(Map.of(work, 5)), true);
    JobKey key = new JobKey("gitops", "orders");

    try (Resources resources = Resources.in(scope(namespace.kubeconfig(), ""))) {
      Notes notes = new Notes();
      Keeper keeper =
          new Keeper(it -> resources.jobs().stream().findFirst(), resources, Lasting.RECORD, notes);
      assertThat(keeper.keep(key, choice, () -> true)).isFalse();
      assertThat(orders.setting(Overrides.KEY)).isNull();

      orders.settle("job");
      eventually().until(() -> keeper.keep(key, choice, () -> true));
      assertThat(orders.setting(Overrides.KEY)).isEqualTo("a:5");

      orders.edit("spec: {flinkConfiguration: {" + Overrides.KEY + ": 'a:3'}}").settle("job");
      keeper.forgetAllBut(Set.of());
      eventually()
          .until(
              () ->
                  keeper.keep(key, choice, () -> true)
                      && notes.last.contains("not recorded again"));
      assertThat(orders.setting(Overrides.KEY)).isEqualTo("a:3");
    }
  }

  @Test
  void whatCannotBeListedIsRefusedWithItsCause() throws Exception {
    Path own = new Namespace(server, "refusals").kubeconfig();
    Path broken = Files.writeString(folder.resolve("broken.yaml"), "users: [{token: s3cret-token");

    refused(new Scope(Optional.of(own), Optional.empty(), List.of(), true, ""), "ClusterRole");
    refused(
        new Scope(Optional.of(own), Optional.of("prod"), List.of(), false, ""),
        "no context 'prod'");
    refused(scope(own, "team in a"), "unable to parse");
    refused(scope(server.kubeconfig("refusals", "s3cret-token"), ""), "credentials");
    refused(scope(broken, ""), "cannot be read");
    refused(scope(folder.resolve("missing.yaml"), ""), "cannot be read");
  }

  @Test
  void theShippedPodIsAdmittedAsRestrictedAndItsArgumentsAreKnown() throws IOException {
    var unused = new Namespace(server, "pods");
    PodSpec spec =
        server
            .admin()
            .apps()
            .deployments()
            .inNamespace("pods")
            .withName("millrace")
            .get()
            .getSpec()
            .getTemplate()
            .getSpec();
    Pod pod =
        new PodBuilder()
            .withNewMetadata()
            .withName("millrace")
            .endMetadata()
            .withSpec(spec)
            .build();

    assertThat(server.admin().pods().inNamespace("pods").resource(pod).create()).isNotNull();
    Container container = spec.getContainers().get(0);
    assertThat(
            Millrace.commandLine()
                .parseArgs(container.getArgs().toArray(String[]::new))
                .hasSubcommand())
        .isTrue();
  }

  private static final class Notes implements Narrator {
    private String last = "";

    @Override
    public void decided(JobKey job, Decision decision) {}

    @Override
    public void judged(JobKey job, Outcome outcome) {}

    @Override
    public void noted(JobKey job, String sentence) {
      last = sentence;
    }
  }

  private static void refused(Scope scope, String cause) {
    assertThatThrownBy(() -> Resources.in(scope))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("s3cret");
  }

  private static Scope scope(Path kubeconfig, String selector) {
    return new Scope(Optional.of(kubeconfig), Optional.empty(), List.of(), false, selector);
  }

  private static List<String> names(Resources resources) {
    return resources.jobs().stream().map(job -> job.key().name()).sorted().toList();
  }
}
