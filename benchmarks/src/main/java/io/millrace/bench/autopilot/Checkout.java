package io.millrace.bench.autopilot;

import java.net.URI;
import java.nio.file.Path;

/** Places in the checkout that this benchmark was built in. */
public final class Checkout {
  /** The benchmarks' jar lies in {@code benchmarks/target}. */
  private static final Path ROOT =
      Path.of(
              URI.create(
                  Checkout.class.getProtectionDomain().getCodeSource().getLocation().toString()))
          .resolve("../../..")
          .normalize();

  public static final Path MILLRACE = ROOT.resolve("millrace");
  public static final Path APACHE_AUTOSCALER =
      ROOT.resolve("benchmarks/apache-autoscaler/target/millrace-apache-autoscaler.jar");

  /** Holds a folder per trial, with the controller's log and store, until the next such trial. */
  static final Path TRIALS = ROOT.resolve("benchmarks/target/autopilot");

  private Checkout() {}
}
