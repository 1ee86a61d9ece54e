package io.millrace.store;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.SubtaskSample;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * The core's records as JSON. Their components' names are so part of the store's format: to change
 * one takes a migration, and a test opens a store of each released format to hold that.
 */
final class Bodies {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .addModules(new Jdk8Module(), new JavaTimeModule())
          .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .addMixIn(OperatorId.class, IdAsText.class)
          .addMixIn(JobGraph.class, GraphAsList.class)
          .addMixIn(SubtaskSample.class, AsArray.class)
          .build();

  private Bodies() {}

  static String text(Object value) {
    try {
      return JSON.writeValueAsString(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <T> T fromText(String text, Class<T> type) {
    try {
      return JSON.readValue(text, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static byte[] packed(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      JSON.writeValue(new GZIPOutputStream(bytes), value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static <T> T fromPacked(byte[] bytes, Class<T> type) {
    try {
      return JSON.readValue(
          new GZIPInputStream(new ByteArrayInputStream(bytes), bytes.length), type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  abstract static class IdAsText {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    IdAsText(String value) {}

    @JsonValue
    abstract String value();
  }

  abstract static class GraphAsList {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    GraphAsList(List<Operator> operators) {}

    @JsonValue
    abstract List<Operator> operators();
  }

  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  abstract static class AsArray {}
}
