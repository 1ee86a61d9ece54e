package io.millrace.window.contents;

import io.millrace.pack.Effort;
import java.io.IOException;

/** Packs and unpacks the state of one key. Neither changes a result. */
public interface Packing<C> {
  boolean isUnpacked(C state);

  /** The time of the key's newest record. */
  long lastActive(C state) throws IOException;

  /** How many records have to be decoded, and later encoded, for one more to join a packed key. */
  int newestRun(C state) throws IOException;

  /** Whether a window's result has to be made from the records. */
  boolean needsRecords(C state, long window);

  /** The work done on all keys so far. */
  Effort effort();

  /** Returns how many records had to be encoded. */
  int pack(C state) throws IOException;

  void unpack(C state) throws IOException;
}
