package dev.txhound.instrument.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class HookTest {
  @Test
  void whenTheSecondOfTwoHooksFailsTheFirstIsLeftAgain() {
    ThreadContext thread = ThreadContext.current();
    Hook<Object, Object> excuses =
        (context, subject, detail) -> {
          context.excused = true;
          return (result, failure) -> context.excused = false;
        };
    Hook<Object, Object> fails =
        (context, subject, detail) -> {
          assertThat(context.excused).isTrue();
          throw new StackOverflowError();
        };
    assertThatThrownBy(() -> Hook.both(excuses, fails).enter(thread, null, null))
        .isInstanceOf(StackOverflowError.class);
    assertThat(thread.excused).isFalse();
  }
}
