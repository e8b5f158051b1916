package dev.txhound.instrument.integration.kotlin;

import dev.txhound.support.reflect.FieldReader;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.work.Coroutines;
import java.lang.reflect.Field;
import java.util.Optional;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Finds the coroutine that a continuation belongs to. A block of {@code withContext} or {@code
 * coroutineScope} is part of the coroutine that called it, which waits for it.
 */
@NullMarked
final class CoroutineIdentity implements Coroutines.Identity {
  private static final FieldReader CALLER = new FieldReader("completion");
  private static final FieldReader CALLER_OF_SCOPE = new FieldReader("uCont");

  /** Of each class of contexts, the key of its job. Empty without kotlinx.coroutines. */
  private final ClassValue<Optional<Field>> jobKeys =
      new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> step) {
          try {
            return Optional.of(
                Class.forName("kotlinx.coroutines.Job", false, step.getClassLoader())
                    .getField("Key"));
          } catch (ReflectiveOperationException absent) {
            return Optional.empty();
          }
        }
      };

  @Override
  public Object of(Object step) {
    Object outermost = outermost(step);
    Object job = jobOf(outermost);
    // A library's own continuation, as in a pipeline, hides its caller but shares that one's job.
    while (job != null && job != outermost) {
      outermost = outermost(job);
      job = outermost == job ? null : jobOf(outermost);
    }
    return outermost;
  }

  private static Object outermost(Object step) {
    Object reached = step;
    for (Object caller = step; caller != null; ) {
      reached = caller;
      caller = CALLER.existsIn(reached) ? CALLER.read(reached) : CALLER_OF_SCOPE.read(reached);
    }
    return reached;
  }

  private @Nullable Object jobOf(Object continuation) {
    Field key = jobKeys.get(continuation.getClass()).orElse(null);
    try {
      return key == null
          ? null
          : Getters.get(
              Getters.get(continuation, "getContext"), "get", keyType(key), key.get(null));
    } catch (ReflectiveOperationException noContinuation) {
      return null;
    }
  }

  /** The type that {@code CoroutineContext.get} takes. */
  @SuppressWarnings("unchecked")
  private static Class<Object> keyType(Field key) {
    return (Class<Object>) key.getType().getInterfaces()[0];
  }
}
