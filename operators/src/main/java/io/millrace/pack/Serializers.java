package io.millrace.pack;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;

/** Hands out the serializers that stored bytes depend on, so that their owner can version them. */
public interface Serializers {
  /** A serializer that the caller has to itself. */
  <T> TypeSerializer<T> of(TypeInformation<T> type);
}
