package io.millrace.bench.autopilot;

import static io.millrace.testbed.Built.ROOT;

import java.nio.file.Path;

/** Places in the checkout that this benchmark was built in. */
public final class Checkout {
  public static final Path MILLRACE = ROOT.resolve("millrace");
  public static final Path APACHE_AUTOSCALER =
      ROOT.resolve("benchmarks/apache-autoscaler/target/millrace-apache-autoscaler.jar");

  /** Holds a folder per trial, with the controller's log and store, until the next such trial. */
  static final Path TRIALS = ROOT.resolve("benchmarks/target/autopilot");

  private Checkout() {}
}
