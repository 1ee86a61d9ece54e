package io.millrace.workload.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.workload.load.Event;
import io.millrace.workload.load.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.DoubleToIntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.util.Collector;

/** A list of sentences, of which a record's key picks one. It travels with the job. */
public final class Text implements FlatMapFunction<Event, Sentence> {
  private static final long LARGEST_FILE = 64 << 20;
  private static final int GENERATED_SENTENCES = 2048;
  private static final int GENERATED_WORDS = 5000;
  private static final List<String> COMMONEST = List.of("the", "and", "to", "a", "of", "it", "in");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");

  /** How long a sentence may be. One that is longer goes on in the next. */
  public record Limit(int words, int characters) {
    public static Limit ofWords(int words) {
      checkArgument(words >= 1 && words <= 1000, "A sentence has from 1 to 1000 words.");
      return new Limit(words, Integer.MAX_VALUE);
    }
  }

  private final List<String> sentences = new ArrayList<>();

  private Text() {}

  /** Sentences of the full length, whose words are as unevenly frequent as a language's. */
  public static Text generated(Limit limit) {
    SplittableRandom random = new SplittableRandom(0);
    DoubleToIntFunction ranks = new Keys.Zipf(GENERATED_WORDS, 1).quantiles();
    Text text = new Text();
    text.add(
        random
            .doubles((long) GENERATED_SENTENCES * limit.words())
            .mapToObj(share -> word(ranks.applyAsInt(share)))
            .toList(),
        limit);
    return text;
  }

  /** The sentences of a UTF-8 file, in lower case and without punctuation. */
  public static Text of(Path file, Limit limit) {
    Text text = new Text();
    for (String sentence : read(file).toLowerCase(Locale.ROOT).split("[.!?]", -1)) {
      text.add(WORD.matcher(sentence).results().map(MatchResult::group).toList(), limit);
    }
    checkArgument(!text.sentences.isEmpty(), "%s holds no words; give --text a text.", file);
    return text;
  }

  public String sentence(int key) {
    return sentences.get(key % sentences.size());
  }

  @Override
  public void flatMap(Event event, Collector<Sentence> out) {
    out.collect(new Sentence(event.sequence(), event.key(), sentence(event.key())));
  }

  private void add(List<String> words, Limit limit) {
    int from = 0;
    while (from < words.size()) {
      int to = from + 1;
      long characters = words.get(from).length();
      while (to < words.size() && to - from < limit.words()) {
        characters += 1 + words.get(to).length();
        if (characters > limit.characters()) {
          break;
        }
        to++;
      }
      sentences.add(String.join(" ", words.subList(from, to)));
      from = to;
    }
  }

  private static String word(int rank) {
    return rank < COMMONEST.size() ? COMMONEST.get(rank) : Long.toString(rank * 7919L, 36);
  }

  private static String read(Path file) {
    try {
      checkArgument(Files.size(file) <= LARGEST_FILE, "%s is over 64 MB; give a part of it.", file);
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new IllegalArgumentException(file + " cannot be read; give --text a text file.", e);
    }
  }
}
