package io.millrace.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverridesTest {
  private static final Parallelism FOUND = parallelism(2, 2, 2);

  @Test
  void onlyOperatorsThatChangedGetAnOverride() {
    Overrides overrides = new Overrides(resource(""), FOUND, parallelism(2, 5, 2));

    assertThat(overrides.patch())
        .hasToString(
            "{\"spec\":{\"flinkConfiguration\":{\"pipeline.jobvertex-parallelism-overrides\":\"b:5\"}}}");
    assertThat(new Overrides(resource(""), FOUND, FOUND).areRecorded()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          pipeline.jobvertex-parallelism-overrides: 'b:5,gone:3'     | /pipeline.jobvertex-parallelism-overrides
          pipeline.jobvertex-parallelism-overrides: '{b: 5, gone: 3}' | /pipeline.jobvertex-parallelism-overrides
          pipeline.jobvertex-parallelism-overrides: {b: 5, gone: 3}   | /pipeline.jobvertex-parallelism-overrides
          pipeline: {jobvertex-parallelism-overrides: 'b:5,gone:3'}   | /pipeline/jobvertex-parallelism-overrides
          """)
  void noOverrideIsRemovedHoweverItIsWritten(String setting, String where) {
    Resource resource = resource("flinkConfiguration: {" + setting + "}");

    JsonNode patch = new Overrides(resource, FOUND, FOUND).patch();

    assertThat(patch.at("/spec/flinkConfiguration" + where).asText()).isEqualTo("b:2,gone:3");
    assertThat(new Overrides(resource, FOUND, parallelism(2, 5, 2)).areRecorded()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v1_18 | native     | Adaptive | true  |
          v2_2  |            | adaptive |       |
          v2_2  | standalone | adaptive | true  | standalone mode
          v1_17 | native     | adaptive | true  | v1_18 or later
          v2_2  | native     | default  | true  | jobmanager.scheduler
          v2_2  | native     | adaptive | false | inplace-scaling
          """)
  void theOperatorScalesInPlaceOnlyWhenAllItsConditionsHold(
      String version, String mode, String scheduler, String inPlace, String objection) {
    Resource resource =
        resource(
            ("flinkVersion: %s, mode: %s, flinkConfiguration: {jobmanager.scheduler: %s,"
                    + " kubernetes.operator.job.upgrade.inplace-scaling.enabled: %s}")
                .formatted(version, mode, scheduler, inPlace));

    var why = Overrides.whyRedeployed(new ManagedJob(resource.key(), resource, resource));

    if (objection == null) {
      assertThat(why).isEmpty();
    } else {
      assertThat(why).get().asString().contains(objection);
    }
  }

  @Test
  void aResourceFillsInTheAddressButCannotChooseItsHost() {
    RestAddress service = new RestAddress(RestAddress.SERVICE);

    assertThat(service.of(resource(""))).isEqualTo("http://orders-rest.shop.svc:8081");
    assertThat(
            service.of(
                resource("flinkConfiguration: {rest.port: 9, security.ssl.rest.enabled: true}")))
        .isEqualTo("https://orders-rest.shop.svc:9");
    assertThat(service.of(resource("flinkConfiguration: {rest.port: '1@elsewhere'}")))
        .isEqualTo("http://orders-rest.shop.svc:8081");
    assertThatThrownBy(new RestAddress("http://{{nmae}}")::example)
        .hasMessageContaining("{{nmae}}");
  }

  private static Resource resource(String spec) {
    String yaml = "metadata: {name: orders, namespace: shop}\nspec: {" + spec + "}";
    return new Resource(
        Kind.DEPLOYMENT, new KubernetesSerialization().unmarshal(yaml, JsonNode.class));
  }

  private static Parallelism parallelism(int a, int b, int c) {
    return new Parallelism(
        Map.of(new OperatorId("a"), a, new OperatorId("b"), b, new OperatorId("c"), c));
  }
}
