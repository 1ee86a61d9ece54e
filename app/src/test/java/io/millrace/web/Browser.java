package io.millrace.web;

import static io.millrace.testbed.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.Programs;
import java.io.File;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, kept off the network. */
public final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  public Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Programs.require("chromium").toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "WARNING"));
    File program = Programs.require("chromedriver").toFile();
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(program).build(), options);
  }

  /** Loads a page afresh, on a wide and light screen. */
  public void open(Object url) {
    driver.get("about:blank");
    complaints();
    resize(1280, 900);
    prefer("light");
    driver.get(url.toString());
  }

  void resize(int width, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  void prefer(String scheme) {
    Map<String, String> feature = Map.of("name", "prefers-color-scheme", "value", scheme);
    driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(feature)));
  }

  /** Waits until what a CSS selector finds shows these texts. */
  public void awaitText(String selector, String... texts) {
    eventually()
        .untilAsserted(() -> assertThat(String.join("\n", texts(selector))).contains(texts));
  }

  List<String> texts(String selector) {
    Object found =
        run(
            "return [...document.querySelectorAll(arguments[0])].map(it => it.innerText)",
            selector);
    return ((List<?>) found).stream().map(String::valueOf).toList();
  }

  public WebElement find(String selector) {
    return eventually()
        .until(() -> driver.findElements(By.cssSelector(selector)), it -> !it.isEmpty())
        .get(0);
  }

  /** Presses Tab until the focus is on what a CSS selector finds. */
  void tabTo(String selector) {
    find(selector);
    for (int presses = 0;
        !Boolean.TRUE.equals(run("return document.activeElement.matches(arguments[0])", selector));
        presses++) {
      assertThat(presses).as("Tab reaches " + selector).isLessThan(40);
      press(Keys.TAB);
    }
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** Script errors, failed requests and breaches of the content policy, since it was last asked. */
  public List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
