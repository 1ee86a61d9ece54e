package io.millrace.cli.console;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Turns Ctrl-C and SIGTERM into an orderly end. A shutdown hook would not do: Flink's own hooks run
 * beside it, and take the cluster apart while the savepoint is being written.
 */
public final class Stop {
  private static final int INTERRUPTED = 130;
  private static final CompletableFuture<Boolean> SIGNALLED = new CompletableFuture<>();

  private static volatile boolean awaited;

  private Stop() {}

  /**
   * Calls {@code sun.misc.Signal}, which the JDK keeps for this purpose. It goes by reflection only
   * because the compiler's warning about that class cannot be suppressed.
   */
  public static void listenForSignals() throws ReflectiveOperationException {
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handler = Class.forName("sun.misc.SignalHandler");
    Object onSignal =
        Proxy.newProxyInstance(
            Stop.class.getClassLoader(), new Class<?>[] {handler}, (self, method, args) -> stop());
    for (String name : List.of("INT", "TERM")) {
      signal
          .getMethod("handle", signal, handler)
          .invoke(null, signal.getConstructor(String.class).newInstance(name), onSignal);
    }
  }

  /** A second signal, or one that no command is waiting for, ends the process at once. */
  private static boolean stop() {
    if (!awaited || !SIGNALLED.complete(true)) {
      System.exit(INTERRUPTED);
    }
    return true;
  }

  /** Completes at a signal, or when the time is up. */
  public static CompletableFuture<Boolean> after(Optional<Duration> limit) {
    awaited = true;
    CompletableFuture<Boolean> stop = SIGNALLED.copy();
    return limit
        .map(time -> stop.completeOnTimeout(true, time.toMillis(), TimeUnit.MILLISECONDS))
        .orElse(stop);
  }
}
