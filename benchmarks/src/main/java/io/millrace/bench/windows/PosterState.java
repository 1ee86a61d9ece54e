package io.millrace.bench.windows;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import org.xerial.snappy.Snappy;

/**
 * The method of Liu and Gulisano's poster (ICPE 2025): one window per key, which goes through Java
 * serialization and Snappy once the key has been idle for D, and is then unpacked and repacked at
 * each slide. It gets the leanest setting: a plain map, no timers, no checkpoints and input in
 * order.
 */
public final class PosterState<T> {
  /** A list of records, or its bytes. */
  private final Map<Integer, Object> windows = new HashMap<>();

  private final long size;
  private final long slide;
  private final ToLongFunction<T> timestamp;
  private long idle;

  /** Starts with D at zero. */
  public PosterState(Duration size, Duration slide, ToLongFunction<T> timestamp) {
    this.size = size.toMillis();
    this.slide = slide.toMillis();
    this.timestamp = timestamp;
  }

  /** Sets D. */
  public void packAfter(Duration time) {
    idle = time.toMillis();
  }

  public void add(int key, T record) throws IOException, ClassNotFoundException {
    Object window = windows.get(key);
    List<T> records = window == null ? new ArrayList<>() : unpack(window);
    records.add(record);
    windows.put(key, idle == 0 ? pack(records) : records);
  }

  /** Shows every key's window that has this end, and lets go of what the next does not hold. */
  public void slide(long end, BiConsumer<Integer, List<T>> function)
      throws IOException, ClassNotFoundException {
    for (var entries = windows.entrySet().iterator(); entries.hasNext(); ) {
      Map.Entry<Integer, Object> entry = entries.next();
      List<T> records = unpack(entry.getValue());
      function.accept(entry.getKey(), records);
      int expired = 0;
      while (expired < records.size()
          && timestamp.applyAsLong(records.get(expired)) < end + slide - size) {
        expired++;
      }
      records.subList(0, expired).clear();
      if (records.isEmpty()) {
        entries.remove();
      } else if (end - timestamp.applyAsLong(records.get(records.size() - 1)) >= idle) {
        entry.setValue(pack(records));
      }
    }
  }

  private byte[] pack(List<T> records) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(records);
    }
    return Snappy.compress(bytes.toByteArray());
  }

  @SuppressWarnings("unchecked") // A window is a list of records, or what pack() made of one.
  private List<T> unpack(Object window) throws IOException, ClassNotFoundException {
    if (!(window instanceof byte[] packed)) {
      return (List<T>) window;
    }
    try (var in = new ObjectInputStream(new ByteArrayInputStream(Snappy.uncompress(packed)))) {
      return (List<T>) in.readObject();
    }
  }
}
