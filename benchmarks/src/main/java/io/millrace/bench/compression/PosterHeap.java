package io.millrace.bench.compression;

import io.millrace.agent.Controller;
import io.millrace.agent.Guard;
import io.millrace.agent.train.Episode;
import io.millrace.agent.train.Feed;
import io.millrace.agent.train.Sample;
import io.millrace.agent.train.ServiceTimes;
import io.millrace.agent.train.Subject;
import io.millrace.bench.windows.PosterState;
import io.millrace.pack.Threshold;
import io.millrace.workload.course.Course;
import io.millrace.workload.course.Level;
import io.millrace.workload.linearroad.Stops;
import io.millrace.workload.sawtooth.Squares;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/**
 * The heap of the poster's method at its best safe D, and of the default, at the peak of the
 * poster's load. Both hold the same sample of the keys, and are weighed after garbage collection.
 */
record PosterHeap<T>(
    Course<T> course,
    ToIntFunction<T> key,
    ToLongFunction<T> timestamp,
    ToLongFunction<List<T>> function) {
  /** The poster's method gets the poster's bound, which is looser than ours. */
  private static final Duration POSTERS_BOUND = Duration.ofMillis(1500);

  private static final int RECORDS = 400_000;
  private static final int SLIDES_PER_STEP = 3;
  private static final Duration LENGTH = Episode.SETTLING.plusSeconds(1);

  /** Megabytes of all the keys. The poster's D is in window sizes. */
  record Weights(double ours, double poster, double postersD) implements Serializable {}

  static Weights measure(String course, ServiceTimes times) throws Exception {
    return course.equals(Course.SAWTOOTH.name())
        ? new PosterHeap<>(Course.SAWTOOTH, it -> it.key, it -> it.time, Squares::sumOf)
            .weigh(times)
        : new PosterHeap<>(
                Course.LINEAR_ROAD, it -> it.vehicle, it -> 1000L * it.time, Stops::countIn)
            .weigh(times);
  }

  private Weights weigh(ServiceTimes times) throws Exception {
    int tenths = leastSafeTenths();
    return new Weights(ours(times), poster(tenths), tenths / 10.0);
  }

  /** Lowers D until the fastest of a few slides is late, or takes longer than the slide itself. */
  private int leastSafeTenths() throws Exception {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    Duration slide = subject().slide();
    Feed<T> feed = feed(slide.multipliedBy(11 * SLIDES_PER_STEP));
    long end = feed.start();
    PosterState<T> state = filled(feed, end);
    for (int tenths = 10; tenths >= 0; tenths--) {
      state.packAfter(subject().size().dividedBy(10).multipliedBy(tenths));
      boolean safe = false;
      for (int i = 0; i < SLIDES_PER_STEP; i++) {
        end += slide.toMillis();
        long began = threads.getCurrentThreadCpuTime();
        feed.until(end, (record, time) -> state.add(key.applyAsInt(record), record));
        long due = threads.getCurrentThreadCpuTime();
        slide(state, end);
        long ended = threads.getCurrentThreadCpuTime();
        // The first slide at a D only packs, and does not yet have to unpack.
        safe |=
            i > 0
                && (ended - due) * feed.scale() <= POSTERS_BOUND.toNanos()
                && (ended - began) * feed.scale() <= slide.toNanos();
      }
      if (!safe) {
        return Math.min(10, tenths + 1);
      }
    }
    return 0;
  }

  private double poster(int tenths) throws Exception {
    Feed<T> feed = feed(LENGTH);
    long end = feed.start() + Episode.SETTLING.toMillis();
    PosterState<T> state = filled(feed, end);
    state.packAfter(subject().size().dividedBy(10).multipliedBy(tenths));
    slide(state, end);
    long with = liveBytes();
    // Sliding past every record empties the windows.
    slide(state, end + subject().size().toMillis());
    return (with - liveBytes()) * feed.scale() / 1e6;
  }

  private double ours(ServiceTimes times) throws Exception {
    Feed<T> feed = feed(LENGTH);
    long end = feed.start() + Episode.SETTLING.toMillis();
    Threshold usual = new Guard(Course.BOUND, Controller.feedback());
    AtomicLong with = new AtomicLong();
    Threshold weighing =
        status -> {
          if (status.time() >= end && with.get() == 0) {
            with.set(liveBytes());
          }
          return usual.next(status);
        };
    new Episode<>(subject(), times, Course.BOUND, Duration.ofSeconds(1), RECORDS).play(weighing, 0);
    return (with.get() - liveBytes()) * feed.scale() / 1e6;
  }

  private PosterState<T> filled(Feed<T> feed, long end) throws Exception {
    PosterState<T> state = new PosterState<>(subject().size(), subject().slide(), timestamp);
    state.packAfter(subject().size());
    feed.until(end, (record, time) -> state.add(key.applyAsInt(record), record));
    return state;
  }

  private void slide(PosterState<T> state, long end) throws Exception {
    LongAdder results = new LongAdder();
    state.slide(end, (unused, records) -> results.add(function.applyAsLong(records)));
  }

  private Feed<T> feed(Duration length) {
    return new Feed<>(sample().draw(0, subject().size(), length, RECORDS));
  }

  private Sample<T> sample() {
    return new Moment(course.name(), Level.POSTER, 1).sample(course, Episode.SETTLING);
  }

  private Subject<T> subject() {
    return course.at(List.of(Level.POSTER)).on(sample());
  }

  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
