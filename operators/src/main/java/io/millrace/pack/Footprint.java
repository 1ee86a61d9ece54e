package io.millrace.pack;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that objects of one kind take, from a sample, for a JVM with compressed
 * references. It sizes caches and feeds metrics; no result depends on it.
 */
public final class Footprint {
  private static final int HEADER = 12;
  private static final int REFERENCE = 4;
  private static final int MAP_ENTRY = 40;
  private static final int MOST_OBJECTS = 10_000;
  private static final int RAREST = 4096;

  private double mean;
  private int samples;
  private int skip;

  /** Shows an object. The first few are measured, later ones ever more rarely. */
  public void offer(Object object) {
    if (--skip < 0) {
      samples = Math.min(samples + 1, RAREST);
      skip = Math.min(samples * samples / 16, RAREST);
      mean += (measure(object) - mean) / Math.min(samples, 32);
    }
  }

  /** The mean size of recent samples, with all that they refer to. */
  public long bytes() {
    return (long) mean;
  }

  private static long measure(Object root) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> pending = new ArrayDeque<>(List.of(root));
    Consumer<@Nullable Object> follow =
        next -> {
          if (next != null && !(next instanceof Enum<?>) && seen.add(next)) {
            pending.add(next);
          }
        };
    long bytes = 0;
    for (int measured = 0; !pending.isEmpty(); measured++) {
      if (measured == MOST_OBJECTS) {
        return bytes + pending.size() * 32L;
      }
      bytes += (shallow(pending.remove(), follow) + 7) & ~7L;
    }
    return bytes;
  }

  private static long shallow(Object object, Consumer<@Nullable Object> follow) {
    if (object instanceof String text) {
      return 40L + text.length();
    }
    if (object instanceof Collection<?> collection) {
      collection.forEach(follow);
      return 48 + (long) collection.size() * (object instanceof List<?> ? REFERENCE : MAP_ENTRY);
    }
    if (object instanceof Map<?, ?> map) {
      map.keySet().forEach(follow);
      map.values().forEach(follow);
      return 64 + (long) map.size() * MAP_ENTRY;
    }
    if (object instanceof Object[] array) {
      Arrays.asList(array).forEach(follow);
    }
    Class<?> type = object.getClass();
    return type.isArray()
        ? 16 + Array.getLength(object) * width(type.getComponentType())
        : HEADER + fields(object, follow);
  }

  private static long fields(Object object, Consumer<@Nullable Object> follow) {
    long bytes = 0;
    for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        int modifiers = field.getModifiers();
        if (Modifier.isStatic(modifiers)) {
          continue;
        }
        bytes += width(field.getType());
        boolean owned = !field.getType().isPrimitive() && !Modifier.isTransient(modifiers);
        if (owned && !type.getModule().isNamed() && field.trySetAccessible()) {
          try {
            follow.accept(field.get(object));
          } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
          }
        }
      }
    }
    return bytes;
  }

  private static long width(Class<?> type) {
    return switch (type.getName()) {
      case "long", "double" -> 8;
      case "short", "char" -> 2;
      case "byte", "boolean" -> 1;
      default -> REFERENCE;
    };
  }
}
