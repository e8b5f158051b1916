package dev.txhound.instrument.probe.server;

import static dev.txhound.support.reflect.Reach.reach;

import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Packages;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.work.Work;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds whether the result of a task or a call goes to a response, through the promises and
 * subscribers of libraries. They are looked into only once a client has left or a deadline has
 * passed.
 */
public final class Callbacks {
  private static final int MAX_OBJECTS = 512;

  private final Hooks hooks;
  private final List<String> links = new CopyOnWriteArrayList<>();
  private final Set<String> linkInterfaces = ConcurrentHashMap.newKeySet();
  private final Set<String> fieldsToSources = ConcurrentHashMap.newKeySet();

  Callbacks(Hooks hooks) {
    this.hooks = hooks;
    passThrough(CompletableFuture.class.getName(), "src", "snd");
  }

  /**
   * Objects whose class's name starts so pass a result on.
   *
   * @param toSources the fields that lead back, to sources whose other callbacks wait for no task
   */
  public void passThrough(String prefix, String... toSources) {
    Collections.addAll(fieldsToSources, toSources);
    links.add(prefix);
  }

  /** The same for whatever implements the interface, in any library. */
  public void passThroughAny(String interfaceName, String... toSources) {
    Collections.addAll(fieldsToSources, toSources);
    linkInterfaces.add(interfaceName);
  }

  /**
   * For a call, whose client gives the answer to the first object.
   *
   * @param answers tests whether an object can answer the request
   */
  public RequestPart.Task from(Object first, Predicate<Object> answers) {
    return new Chain(null, first, answers);
  }

  /** The method runs in a task that has begun, and its subject leads to that task's callbacks. */
  public void follow(HookPoint<Object, Void> point, Libraries libraries) {
    follow(point, subject -> subject, libraries);
  }

  /**
   * The same, where the finder leads past the task's own code.
   *
   * @param exchanges names classes that a callback would have only to answer, though a task may
   *     have them just to read the request
   */
  public void follow(
      HookPoint<Object, Void> point,
      InboundRequests.Finder finder,
      Libraries libraries,
      String... exchanges) {
    Predicate<Object> answers =
        link ->
            libraries.inherits(Role.MEANS_TO_ANSWER, link.getClass())
                || Packages.startsWithAny(link.getClass().getName(), exchanges);
    hooks.addUnlessIdle(
        point,
        (thread, subject, none) -> {
          Work work = thread.work();
          RequestPart outer = work.requestPart();
          Object first = outer == null || outer.isDispatch() ? null : finder.find(subject);
          if (outer == null || first == null) {
            return null;
          }
          RequestPart part = outer.runs(new Chain(work, first, answers), outer);
          work.setRequestPart(part);
          return (result, failure) -> {
            part.finished();
            work.setRequestPart(outer);
          };
        });
  }

  private final class Chain implements RequestPart.Task {
    private final @Nullable Work work;
    private final Object first;
    private final Predicate<Object> answers;

    Chain(@Nullable Work work, Object first, Predicate<Object> answers) {
      this.work = work;
      this.first = first;
      this.answers = answers;
    }

    @Override
    public boolean completes(Object awaited) {
      return reached().contains(awaited);
    }

    @Override
    public boolean answers() {
      return reached().stream().anyMatch(answers);
    }

    private Set<Object> reached() {
      // A running stage has let go of its future.
      return reach(Callbacks.this::next, MAX_OBJECTS, first, work == null ? null : work.result());
    }
  }

  private List<@Nullable Object> next(Object link) {
    Class<?> type = link.getClass();
    boolean isLibrarys = links.stream().anyMatch(type.getName()::startsWith);
    if (!isLibrarys && !type.isSynthetic() && !type.isAnonymousClass() && !implementsLink(type)) {
      return List.of();
    }
    return isLibrarys && link instanceof ArrayList
        ? Arrays.asList(((ArrayList<?>) link).toArray())
        : FieldReader.valuesOf(link, name -> !fieldsToSources.contains(name));
  }

  private boolean implementsLink(@Nullable Class<?> type) {
    return type != null
        && (linkInterfaces.contains(type.getName())
            || implementsLink(type.getSuperclass())
            || Arrays.stream(type.getInterfaces()).anyMatch(this::implementsLink));
  }
}
