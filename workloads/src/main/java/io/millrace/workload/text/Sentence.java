package io.millrace.workload.text;

import java.util.List;

/**
 * One record of a text workload.
 *
 * @param sequence its place in the load
 * @param key the load's key, which has chosen the text
 * @param text words with one space between them
 */
public record Sentence(long sequence, int key, String text) {
  public List<String> words() {
    return List.of(text.split(" "));
  }

  public Sentence with(Iterable<String> words) {
    return new Sentence(sequence, key, String.join(" ", words));
  }
}
