package dev.txhound.watch.work;

import dev.txhound.support.Fingerprints;
import dev.txhound.support.TaskField;
import dev.txhound.support.WeakIdentityMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Remembers who handed off each task, until it has run. A weak reference is as large as a task, so
 * the tasks of a long queue are known only by their identity hash, unless they have a {@link
 * TaskField}.
 */
final class TaskTags<V> {
  static final int MAX_REFERENCES = 16_384;

  private static final class Tag<V> {
    final V owner;

    /**
     * An object that is queued more than once keeps its tag, since no run is known to be the last.
     */
    final boolean repeats;

    Tag(V owner, boolean repeats) {
      this.owner = owner;
      this.repeats = repeats;
    }
  }

  private final Predicate<V> isOver;
  private final WeakIdentityMap<Tag<V>> tags = new WeakIdentityMap<>();
  private final Map<V, Fingerprints> backlogs = new ConcurrentHashMap<>();

  /** The backlog of an owner that is over is forgotten. */
  TaskTags(Predicate<V> isOver) {
    this.isOver = isOver;
  }

  @SuppressWarnings("unchecked") // Nothing else is put there.
  @Nullable V get(@Nullable Object task) {
    if (task != null && TaskField.isIn(task)) {
      return (V) TaskField.get(task);
    }
    Tag<V> tag = tags.get(task);
    if (tag != null) {
      return tag.owner;
    }
    Map.Entry<V, Fingerprints> backlog = backlogOf(task);
    return backlog == null ? null : backlog.getKey();
  }

  void put(Object task, V owner) {
    if (TaskField.isIn(task)) {
      TaskField.set(task, owner);
      return;
    }
    boolean known = get(task) != null;
    if (known || tags.size() < MAX_REFERENCES) {
      tags.put(task, new Tag<>(owner, known && !(task instanceof Future)));
    } else {
      backlogs.computeIfAbsent(owner, first -> new Fingerprints()).add(Fingerprints.of(task));
    }
  }

  /** One run of it has ended, or for a thread begun. */
  void ran(Object task) {
    Tag<V> tag = TaskField.isIn(task) ? null : tags.get(task);
    if (tag == null) {
      remove(task);
    } else if (!tag.repeats) {
      tags.remove(task, tag);
    }
  }

  void remove(Object task) {
    if (TaskField.isIn(task)) {
      TaskField.set(task, null);
    } else if (tags.remove(task) == null) {
      removeFromBacklog(task);
    }
  }

  private void removeFromBacklog(Object task) {
    Map.Entry<V, Fingerprints> backlog = backlogOf(task);
    if (backlog != null) {
      backlog.getValue().remove(Fingerprints.of(task));
    }
  }

  private Map.@Nullable Entry<V, Fingerprints> backlogOf(@Nullable Object task) {
    if (task == null || backlogs.isEmpty()) {
      return null;
    }
    for (var all = backlogs.entrySet().iterator(); all.hasNext(); ) {
      Map.Entry<V, Fingerprints> backlog = all.next();
      if (isOver.test(backlog.getKey())) {
        all.remove();
      } else if (backlog.getValue().contains(Fingerprints.of(task))) {
        return backlog;
      }
    }
    return null;
  }
}
