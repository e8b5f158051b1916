package dev.txhound.instrument.probe;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What woven code calls, with a method's operands or with its result and its failure. */
@FunctionalInterface
public interface RawHook extends BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> {}
