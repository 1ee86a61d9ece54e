package io.millrace.workload.load;

import static java.util.Comparator.comparingLong;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.groups.SourceReaderMetricGroup;

/** Emits the due records of its partitions, oldest first, and sleeps until the next is due. */
final class LoadReader implements SourceReader<Event, Partition> {
  private final long records;
  private final Timetable timetable;
  private final SourceReaderMetricGroup metrics;
  private final Counter recordsIn;
  private final List<Cursor> cursors = new CopyOnWriteArrayList<>();
  private final Queue<Cursor> oldestFirst =
      new PriorityQueue<>(comparingLong(Cursor::nextSequence));
  private final ScheduledExecutorService alarm =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "load-alarm"));
  private CompletableFuture<Void> available = CompletableFuture.completedFuture(null);
  private boolean allDealt;
  private long nowMillis;

  LoadReader(Load load, SourceReaderMetricGroup metrics) {
    this.records = load.records();
    this.timetable = new Timetable(load);
    this.metrics = metrics;
    this.recordsIn = metrics.getIOMetricGroup().getNumRecordsInCounter();
  }

  @Override
  public void start() {
    metrics.setPendingRecordsGauge(this::backlog);
  }

  @Override
  public InputStatus pollNext(ReaderOutput<Event> output) {
    Cursor oldest = oldestFirst.peek();
    if (oldest == null || oldest.nextSequence() >= records) {
      if (allDealt && records != Load.ENDLESS) {
        return InputStatus.END_OF_INPUT;
      }
      if (allDealt) {
        // A reader without a partition must not hold back the job's watermark.
        output.markIdle();
      }
      return InputStatus.NOTHING_AVAILABLE;
    }
    if (!isDue(oldest)) {
      return InputStatus.NOTHING_AVAILABLE;
    }
    oldestFirst.remove();
    Event event = oldest.take();
    oldestFirst.add(oldest);
    recordsIn.inc();
    output.createOutputForSplit(oldest.splitId()).collect(event, event.dueMillis());
    return InputStatus.MORE_AVAILABLE;
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    if (available.isDone()) {
      CompletableFuture<Void> next = new CompletableFuture<>();
      Cursor oldest = oldestFirst.peek();
      if (oldest != null) {
        long wait = oldest.nextDueMillis() - System.currentTimeMillis();
        var unused = alarm.schedule(() -> next.complete(null), wait, MILLISECONDS);
      }
      available = next;
    }
    return available;
  }

  @Override
  public void addSplits(List<Partition> partitions) {
    List<Cursor> added = partitions.stream().map(from -> new Cursor(from, timetable)).toList();
    for (Cursor cursor : added) {
      metrics.addGroup("partition", cursor.splitId()).gauge("currentOffset", cursor::offset);
    }
    cursors.addAll(added);
    oldestFirst.addAll(added);
    available.complete(null);
  }

  @Override
  public void notifyNoMoreSplits() {
    allDealt = true;
    available.complete(null);
  }

  @Override
  public List<Partition> snapshotState(long checkpoint) {
    return cursors.stream().map(Cursor::position).toList();
  }

  @Override
  public void close() {
    alarm.shutdownNow();
  }

  /** Reads the clock only when its last reading does not already settle the question. */
  private boolean isDue(Cursor cursor) {
    if (cursor.nextDueMillis() > nowMillis) {
      nowMillis = System.currentTimeMillis();
    }
    return cursor.nextDueMillis() <= nowMillis;
  }

  private long backlog() {
    long now = System.currentTimeMillis();
    return cursors.stream().mapToLong(cursor -> cursor.backlog(now)).sum();
  }
}
