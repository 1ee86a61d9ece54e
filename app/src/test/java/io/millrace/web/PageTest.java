package io.millrace.web;

import static io.millrace.testbed.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.job.JobKey;
import io.millrace.scale.loop.Mode;
import io.millrace.store.Brake;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

class PageTest {
  /** The share of a chart's pixels that are coloured, as its axes and grid are not. */
  private static final String COLOURED =
      """
      const canvas = document.querySelectorAll("canvas")[arguments[0]];
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return 4 * data.filter((red, i) => i % 4 == 0 && data[i + 1] - red > 50).length / data.length;
      """;

  private static Browser browser;
  private static Site site;

  @BeforeAll
  static void start(@TempDir Path folder) {
    browser = new Browser();
    site = new Site(folder);
    site.addFleet();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
      site.close();
    }
  }

  @Test
  void theOverviewPutsTheLateJobFirstAndCanBeSortedAndFiltered() {
    browser.open(site.url());
    browser.awaitText(".tiles", "3 of 4", "1 late", "1 TaskManager");
    assertThat(browser.texts("tbody tr").get(0)).contains("clicks", "Late", "advise");

    browser.find("th:last-child button").click();
    assertThat(browser.texts("tbody tr").get(0)).contains("payments", "on offer");

    browser.find("input").sendKeys("ORD");
    assertThat(browser.texts("tbody tr"))
        .singleElement()
        .asString()
        .contains("orders", "apply", "saved");
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void aJobShowsItsChartsDecisionsAndFindings() {
    browser.open(site.url() + "#/jobs/1");
    browser.awaitText("#decisions", "Down", "Helped", "Predicted", "Actual");
    for (int chart : List.of(0, 1)) {
      eventually().until(() -> ((Number) browser.run(COLOURED, chart)).doubleValue() > 0.005);
    }

    browser.open(site.url() + "#/jobs/3");
    browser.awaitText("#findings", "lookup", "Evidence", "Remedy", "Gain");
    browser.awaitText(".node.full", "lookup", "100% busy");
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void theKeyboardAloneLeadsToAnOperatorAndToAPrediction() {
    browser.open(site.url());
    browser.tabTo("a[href='#/jobs/2']");
    browser.press(Keys.ENTER);
    browser.tabTo(".node:last-child");
    browser.press(Keys.SPACE);
    browser.awaitText(".operator", "fullest of 12", "42 MB", "4 s", "CONTAINER COST");

    browser.tabTo("input[name=lookup]");
    browser.press("1");
    browser.awaitText("#what-if", "Overloaded", "1,000/s");
    assertThat(browser.run("return document.activeElement.name")).isEqualTo("lookup");

    browser.press("999");
    browser.awaitText("#what-if [role=alert]", "from 1 to its maximum of 128");
  }

  @Test
  void namesStayTextInTheDashboardAndInAReport(@TempDir Path folder) {
    Path report = folder.resolve("report.html");
    Duration day = Duration.ofDays(1);
    ReportFile.write(report, site.views, site.views.overview(day), day);

    for (URI page : List.of(site.url(), report.toUri())) {
      browser.open(page);
      browser.find("a[href='#/jobs/4']").click();
      browser.awaitText("h1", Recorded.HOSTILE.replace('\n', ' '));
      browser.awaitText(".operator", "<img src=x");
      browser.awaitText("#what-if", "Bottleneck");
      assertThat(browser.texts("main img")).isEmpty();
      assertThat(browser.complaints()).isEmpty();
    }
  }

  @Test
  void noViewIsWiderThanANarrowScreen() {
    for (String view : List.of("#/", "#/jobs/1", "#/jobs/4")) {
      browser.open(site.url() + view);
      browser.resize(360, 700);
      browser.find(".scroll table");
      eventually()
          .untilAsserted(
              () ->
                  assertThat((Long) browser.run("return document.documentElement.scrollWidth"))
                      .isLessThanOrEqualTo(360));
    }
  }

  @Test
  void theColoursFollowTheSystem() {
    browser.open(site.url());
    String light = browser.find("body").getCssValue("background-color");

    browser.prefer("dark");

    assertThat(browser.find("body").getCssValue("background-color")).isNotEqualTo(light);
  }

  @Test
  void anOpenPageFollowsNewJobsABrokenStoreAndTheServersEnd(@TempDir Path folder) {
    String token = "0123456789abcdef";
    try (Site empty = new Site(folder, Optional.of(new Token(token, "a test")))) {
      browser.open("http://me:" + token + "@" + empty.url().getAuthority());
      browser.awaitText("main", "No job has been recorded yet");

      Recorded.chain().into(empty.store, "orders");
      browser.awaitText("tbody", "orders");

      empty.renameTable("stretch", "away");
      browser.awaitText("#banner", "failed", "out of date");
      empty.renameTable("away", "stretch");
      browser.awaitText("#liveness", "Live");
    }
    browser.awaitText("#banner", "Millrace does not answer");
    assertThat(browser.texts("tbody")).singleElement().asString().contains("orders");
  }

  @Test
  void theOverviewFollowsEachJobsMode(@TempDir Path folder) {
    try (Site fleet = new Site(folder)) {
      Recorded job = Recorded.chain();
      job.into(fleet.store, "orders");
      Recorded.setMode(fleet.store, new JobKey(job.cluster, "scratch"), Mode.OFF);
      browser.open(fleet.url());
      browser.awaitText(".mode", "apply", "off");
      browser.awaitText(".tiles", "1 of 1");
      assertThat(browser.texts("tbody a[href]")).hasSize(1);

      fleet.store.controls().brake(new JobKey(job.cluster, "orders"), Brake.PAUSED);
      browser.awaitText(".mode", "paused", "off");
    }
  }

  @Test
  void aJobThatTheStoreLacksIsSaidSo() {
    browser.open(site.url() + "#/jobs/99");

    browser.awaitText("[role=alert]", "no such job", "All jobs");
  }
}
