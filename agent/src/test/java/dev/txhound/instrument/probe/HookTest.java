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
          return context.io.print();
        };
    Hook<Object, Object> fails =
        (context, subject, detail) -> {
          assertThat(context.io.isExcused()).isTrue();
          throw new StackOverflowError();
        };
    assertThatThrownBy(() -> Hook.both(excuses, fails).enter(thread, null, null))
        .isInstanceOf(StackOverflowError.class);
    assertThat(thread.io.isExcused()).isFalse();
  }
}
