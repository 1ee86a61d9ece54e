package io.millrace.web;

import io.millrace.scale.loop.Summary;
import io.millrace.store.Store;
import io.millrace.watch.Pulse;
import io.millrace.web.view.Views;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jdbi.v3.core.Jdbi;

/** A store to write to, and a dashboard of it on a free port of loopback. */
final class Site implements AutoCloseable {
  final Path file;
  final Store store;
  final AtomicLong nanos = new AtomicLong();
  final Pulse pulse = new Pulse(nanos::get);
  final Views views;
  volatile Instant now = Recorded.END;

  private final Store reader;
  private final Dashboard dashboard;
  private final URI url;

  Site(Path folder, Optional<Token> token, String... hosts) {
    file = folder.resolve("site.db");
    store = Store.open(file.toString());
    reader = Store.openToRead(file.toString());
    views = new Views(reader, Optional.of(pulse), () -> now);
    Gate gate = new Gate(InetAddress.getLoopbackAddress(), token, Set.of(hosts));
    dashboard = Dashboard.start(gate, 0, views, Optional.of(pulse));
    url = dashboard.url();
  }

  Site(Path folder) {
    this(folder, Optional.empty());
  }

  /** Adds the jobs 1 to 4: one that follows its load, one too large, one too small, one odd. */
  Summary addFleet() {
    Summary orders = Recorded.chain().into(store, "orders");
    Recorded.chain().oversized().into(store, "payments");
    Recorded.chain().overloaded().into(store, "clicks");
    new Recorded().stage(Recorded.HOSTILE, 1000, 0).into(store, Recorded.HOSTILE);
    return orders;
  }

  URI url() {
    return url;
  }

  Reply get(String path, String... headers) throws IOException {
    return Reply.of(url, "GET " + path, headers);
  }

  /** Makes the store unreadable, or readable again. */
  void renameTable(String from, String to) {
    Jdbi.create("jdbc:sqlite:" + file)
        .useHandle(it -> it.execute("ALTER TABLE " + from + " RENAME TO " + to));
  }

  @Override
  public void close() {
    dashboard.close();
    reader.close();
    store.close();
  }
}
