package io.millrace.window;

import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;

/** Where a test keeps keyed state. */
enum Backend {
  HEAP,
  ROCKSDB,
  ROCKSDB_WITH_HEAP_TIMERS;

  Configuration settings() {
    return Configuration.fromMap(
        Map.of(
            "state.backend.type",
            this == HEAP ? "hashmap" : "rocksdb",
            "state.backend.rocksdb.timer-service.factory",
            this == ROCKSDB ? "ROCKSDB" : "HEAP"));
  }

  StateBackend create() {
    return this == HEAP
        ? new HashMapStateBackend()
        : new EmbeddedRocksDBStateBackend().configure(settings(), getClass().getClassLoader());
  }
}
