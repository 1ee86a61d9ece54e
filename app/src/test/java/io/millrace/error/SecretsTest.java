package io.millrace.error;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://db/shop?user=me&password=hunter2&ssl=true",
        "https://me:hunter2@db/shop",
        "scan(hints=[OPTIONS('properties.ssl.key.password' = 'hunter2 x')])",
        "{s3.secret-key=hunter2, region=eu}"
      })
  void aSecretWithinATextIsMasked(String text) {
    assertThat(Secrets.masked(text)).doesNotContain("hunter2").contains("******");
  }

  @Test
  void aSettingsValueIsMaskedWhereverItTurnsUp() {
    Secrets.learn(Map.of("my.token", "tr0ub4dor", "my.region", "eu-west"));

    assertThat(Secrets.masked("tr0ub4dor was refused in eu-west"))
        .isEqualTo("****** was refused in eu-west");
  }

  @Test
  void namesThatOnlySoundSensitiveAreKept() {
    String name = "Source: password-resets -> Tokenizer -> Sink: Writer";

    assertThat(Secrets.masked(name)).isEqualTo(name);
  }
}
