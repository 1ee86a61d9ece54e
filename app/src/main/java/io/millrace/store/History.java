package io.millrace.store;

import io.millrace.job.JobKey;
import io.millrace.job.Snapshot;
import io.millrace.job.Trace;
import io.millrace.scale.Notice;
import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Journal;
import io.millrace.scale.loop.Memory;
import io.millrace.scale.loop.Outcome;
import io.millrace.scale.loop.Sample;
import io.millrace.scale.loop.Standing;
import io.millrace.scale.loop.Stretch;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/** One job's part of the store, through all its deployments. Lists come oldest first. */
public final class History implements Journal {
  private static final String ID = "SELECT id FROM job WHERE cluster = :cluster AND name = :name";
  private static final String RECENT =
      """
      SELECT body FROM sample WHERE job = (%1$s) AND at IN (
        SELECT max(at) FROM (
          SELECT at, ntile(:most) OVER (ORDER BY at) AS part FROM sample WHERE job = (%1$s)
          AND at >= (SELECT max(at) FROM sample WHERE job = (%1$s)) - :span) AS parts
        GROUP BY part)
      ORDER BY at
      """
          .formatted(ID);
  private static final int PAGE = 256;
  private static final String PAGE_AFTER =
      "SELECT body FROM sample WHERE job = (%s) AND at > :after ORDER BY at LIMIT %d"
          .formatted(ID, PAGE);
  private static final String STRETCH =
      """
      INSERT INTO stretch VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (job, at) DO UPDATE SET
        watched_millis = excluded.watched_millis, rescales = excluded.rescales,
        slot_hours = excluded.slot_hours, late_share = excluded.late_share,
        slots_for_peak = excluded.slots_for_peak
      """;

  private final Store store;
  private final JobKey job;
  private final Consumer<Handle> fence;

  /**
   * @param fence opens the transaction of each write, and throws to refuse it
   */
  History(Store store, JobKey job, Consumer<Handle> fence) {
    this.fence = fence;
    this.store = store;
    this.job = job;
  }

  /** All at once. Neighbours share their graph, which is half of a sample's memory. */
  public List<Sample> samples() {
    List<Sample> all = new ArrayList<>();
    stream()
        .forEach(
            sample -> {
              Snapshot before = (all.isEmpty() ? sample : all.get(all.size() - 1)).snapshot();
              all.add(new Sample(sample.snapshot().sharingGraphWith(before), sample.reading()));
            });
    return all;
  }

  /** The samples, read as they are used, so that few are in memory at a time. */
  public Stream<Sample> stream() {
    return Stream.iterate(
            pageAfter(Long.MIN_VALUE),
            page -> !page.isEmpty(),
            page -> pageAfter(page.get(page.size() - 1).snapshot().at().toEpochMilli()))
        .flatMap(List::stream);
  }

  private List<Sample> pageAfter(long millis) {
    return store.use(
        it -> unpacked(query(it, PAGE_AFTER).bind("after", millis).mapTo(byte[].class).list()));
  }

  private static List<Sample> unpacked(List<byte[]> bodies) {
    return bodies.parallelStream().map(body -> Bodies.fromPacked(body, Sample.class)).toList();
  }

  @Override
  public Optional<Sample> newest() {
    String newest = "SELECT body FROM sample WHERE job = (" + ID + ") ORDER BY at DESC LIMIT 1";
    return store.use(
        it ->
            query(it, newest)
                .mapTo(byte[].class)
                .findOne()
                .map(body -> Bodies.fromPacked(body, Sample.class)));
  }

  /**
   * The newest snapshot and others before it, spread evenly over a span. It takes the same time
   * however long the history is.
   */
  public List<Snapshot> recent(Duration span, int most) {
    List<byte[]> bodies =
        store.use(
            it ->
                query(it, RECENT)
                    .bind("span", span.toMillis())
                    .bind("most", most)
                    .mapTo(byte[].class)
                    .list());
    return unpacked(bodies).stream().map(Sample::snapshot).toList();
  }

  public Optional<Standing> standing() {
    return column("standing", Standing.class);
  }

  public List<Decision> decisions() {
    return events("decision", Decision.class);
  }

  public List<Outcome> outcomes() {
    return events("outcome", Outcome.class);
  }

  public List<Notice> notices() {
    return events("notice", Notice.class);
  }

  @Override
  public Optional<Memory> recall() {
    return column("memory", Memory.class);
  }

  @Override
  public Optional<Trace> pastLoad() {
    String rates =
        "SELECT at, arrivals_per_second FROM sample WHERE job = ("
            + ID
            + ") AND arrivals_per_second >= 0 ORDER BY at";
    List<Map.Entry<Long, Double>> rows =
        store.use(
            it ->
                query(it, rates)
                    .map((row, context) -> Map.entry(row.getLong(1), row.getDouble(2)))
                    .list());
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    long start = rows.get(0).getKey();
    return Optional.of(
        new Trace(
            Instant.ofEpochMilli(start),
            rows.stream().mapToDouble(it -> (double) (it.getKey() - start) / 1000).toArray(),
            rows.stream().mapToDouble(Map.Entry::getValue).toArray()));
  }

  @Override
  public void remember(Memory memory) {
    String body = Bodies.text(memory);
    write(it -> it.execute("UPDATE job SET memory = ? WHERE id = ?", body, id(it)));
  }

  @Override
  public void record(Sample sample) {
    Snapshot snapshot = sample.snapshot();
    byte[] body = Bodies.packed(sample);
    store.thinIfDue(snapshot.at());
    write(
        it ->
            it.execute(
                "INSERT INTO sample VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                id(it),
                snapshot.at().toEpochMilli(),
                snapshot.parallelism().slots(snapshot.graph()),
                sample
                    .reading()
                    .map(reading -> reading.arrivals().perSecond())
                    .filter(Double::isFinite),
                sample.reading().map(reading -> reading.delay().total().toMillis()),
                body));
  }

  @Override
  public void record(Decision decision) {
    append("decision", decision.at(), decision);
  }

  @Override
  public void record(Outcome outcome) {
    append("outcome", outcome.at(), outcome);
  }

  @Override
  public void record(Instant at, Notice notice) {
    append("notice", at, notice);
  }

  @Override
  public boolean hasReaders() {
    return true;
  }

  @Override
  public void record(Standing standing) {
    String body = Bodies.text(standing);
    write(it -> it.execute("UPDATE job SET standing = ? WHERE id = ?", body, id(it)));
  }

  @Override
  public void record(Stretch stretch) {
    write(
        it ->
            it.execute(
                STRETCH,
                id(it),
                stretch.start().toEpochMilli(),
                stretch.watched().toMillis(),
                stretch.rescales(),
                stretch.slotHours(),
                stretch.lateShare(),
                stretch.slotsForPeak()));
  }

  /** A write that is repeated after a dropped connection must not leave the event twice. */
  private void append(String table, Instant at, Object event) {
    String insert =
        "INSERT INTO %s SELECT :job, :at, :body WHERE NOT EXISTS (SELECT 1 FROM %<s WHERE job = :job AND at = :at AND body = :body)"
            .formatted(table);
    write(
        it ->
            it.createUpdate(insert)
                .bind("job", id(it))
                .bind("at", at.toEpochMilli())
                .bind("body", Bodies.text(event))
                .execute());
  }

  private void write(Function<Handle, Integer> statement) {
    store.transact(
        it -> {
          fence.accept(it);
          return statement.apply(it);
        });
  }

  private <T> Optional<T> column(String name, Class<T> type) {
    String select = "SELECT %s FROM job WHERE %<s IS NOT NULL AND id = (%s)".formatted(name, ID);
    return store.use(
        it ->
            query(it, select)
                .mapTo(String.class)
                .findOne()
                .map(body -> Bodies.fromText(body, type)));
  }

  private <T> List<T> events(String table, Class<T> type) {
    return store.use(
        it ->
            bodies(it, table).mapTo(String.class).map(body -> Bodies.fromText(body, type)).list());
  }

  private Query bodies(Handle database, String table) {
    return query(database, "SELECT body FROM " + table + " WHERE job = (" + ID + ") ORDER BY at");
  }

  /** The job's row is made by its first write, so that reading never writes. */
  private long id(Handle database) {
    Optional<Long> known = query(database, ID).mapTo(long.class).findOne();
    if (known.isPresent()) {
      return known.get();
    }
    database.execute(
        "INSERT INTO job (cluster, name) VALUES (?, ?) ON CONFLICT DO NOTHING",
        job.cluster(),
        job.name());
    return query(database, ID).mapTo(long.class).one();
  }

  private Query query(Handle database, String sql) {
    return database.createQuery(sql).bind("cluster", job.cluster()).bind("name", job.name());
  }
}
