package io.millrace.workload.text;

import java.util.List;
import org.ejml.data.DMatrixRMaj;

/**
 * One of the two sparse matrices of a sentence. Each word has a line, by its hash. The left matrix
 * counts how often one word directly follows another; the right one how often it comes at any later
 * place.
 *
 * @param cells row × size + column, once for each count
 */
@SuppressWarnings("ArrayRecordComponent") // Flink sends arrays cheaply, and nothing compares these.
public record Factor(long sequence, boolean left, int[] cells) {
  public static Factor of(Sentence sentence, boolean left, int size) {
    List<String> words = sentence.words();
    int[] lines = words.stream().mapToInt(word -> Math.floorMod(word.hashCode(), size)).toArray();
    int[] cells = new int[left ? lines.length - 1 : lines.length * (lines.length - 1) / 2];
    int filled = 0;
    for (int i = 0; i < lines.length; i++) {
      int end = left ? Math.min(i + 2, lines.length) : lines.length;
      for (int j = i + 1; j < end; j++) {
        cells[filled++] = lines[i] * size + lines[j];
      }
    }
    return new Factor(sentence.sequence(), left, cells);
  }

  void writeTo(DMatrixRMaj matrix) {
    matrix.zero();
    for (int cell : cells) {
      matrix.plus(cell, 1);
    }
  }
}
