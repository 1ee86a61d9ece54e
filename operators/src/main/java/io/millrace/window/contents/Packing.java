package io.millrace.window.contents;

import java.io.IOException;

/** Packs and unpacks the state of one key. Neither changes a result. */
public interface Packing<C> {
  boolean isUnpacked(C state);

  /** The time of the key's newest record. */
  long lastActive(C state) throws IOException;

  /** Returns how many records had to be encoded. */
  int pack(C state) throws IOException;

  void unpack(C state) throws IOException;
}
