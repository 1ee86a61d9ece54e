package io.millrace.workload.load;

/** Reads one partition. The task's thread moves it; any thread may ask how far it has come. */
final class Cursor {
  private final Partition from;
  private final Timetable timetable;
  private final String splitId;
  private volatile long offset;
  private long nextDueTime;
  private long dueByThen;

  Cursor(Partition from, Timetable timetable) {
    this.from = from;
    this.timetable = timetable;
    this.splitId = from.splitId();
    this.offset = from.offset();
    findDueTime();
  }

  String splitId() {
    return splitId;
  }

  long offset() {
    return offset;
  }

  long nextSequence() {
    return from.index() + offset * from.count();
  }

  long nextDueMillis() {
    return from.startMillis() + nextDueTime;
  }

  Event take() {
    long sequence = nextSequence();
    Event event = new Event(sequence, nextDueMillis(), timetable.key(sequence));
    offset = sequence / from.count() + 1;
    if (nextSequence() >= dueByThen) {
      findDueTime();
    }
    return event;
  }

  /** The records of this partition that are due and not yet read. */
  long backlog(long nowMillis) {
    long ahead = timetable.dueBy(nowMillis - from.startMillis()) - nextSequence();
    return ahead <= 0 ? 0 : (ahead - 1) / from.count() + 1;
  }

  Partition position() {
    return new Partition(from.index(), from.count(), from.startMillis(), offset);
  }

  private void findDueTime() {
    nextDueTime = timetable.dueTime(nextSequence(), nextDueTime);
    dueByThen = timetable.dueBy(nextDueTime);
  }
}
