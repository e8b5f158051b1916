package dev.txhound.report.html;

import static dev.txhound.log.FindingText.printable;
import static java.util.stream.Collectors.toList;

import dev.txhound.log.FindingText;
import dev.txhound.report.Words;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values that one part of the HTML template can name. */
final class View {
  final Map<String, Object> values = new HashMap<>();

  View with(String name, String text) {
    values.put(name, printable(text));
    return this;
  }

  View with(String name, long number) {
    values.put(name, number);
    return this;
  }

  View with(String name, boolean flag) {
    values.put(name, flag);
    return this;
  }

  View with(String name, @Nullable View part) {
    values.put(name, part == null ? false : part.values);
    return this;
  }

  View texts(String name, Collection<String> texts) {
    return list(name, texts, FindingText::printable);
  }

  <T> View each(String name, Collection<T> items, Function<T, View> view) {
    return list(name, items, item -> view.apply(item).values);
  }

  /** The template asks {@code name?} for what stands around a list. */
  private <T> View list(String name, Collection<T> items, Function<T, Object> value) {
    values.put(name, items.stream().map(value).collect(toList()));
    return with(name + "?", !items.isEmpty());
  }

  View leftOut(String name, Collection<?> items, int shown, String noun) {
    return with(
        name,
        items.size() <= shown
            ? ""
            : "Not shown: "
                + Words.plural(items.size() - shown, noun)
                + ", which --format json lists.");
  }
}
