package dev.txhound.watch.work;

import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.support.Fingerprints;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TaskTagsTest {
  private final Set<String> over = new HashSet<>();
  private final TaskTags<String> tags = new TaskTags<>(over::contains);

  private List<Object> queue(int count, String owner) {
    List<Object> tasks =
        Stream.<Object>generate(CompletableFuture::new).limit(count).collect(toList());
    tasks.forEach(task -> tags.put(task, owner));
    return tasks;
  }

  @Test
  void eachTaskOfALongQueueKeepsItsOwnerUntilItHasRun() {
    List<Object> tasks = queue(10 * TaskTags.MAX_REFERENCES, "export");
    for (Object task : tasks) {
      assertThat(tags.get(task)).isEqualTo("export");
      tags.ran(task);
    }
    assertThat(tasks).allMatch(task -> tags.get(task) == null);
  }

  @Test
  void theBacklogOfAnOwnerThatIsOverIsForgotten() {
    List<Object> first = queue(TaskTags.MAX_REFERENCES, "export");
    Object last = queue(1, "checkout").get(0);
    assertThat(tags.get(last)).isEqualTo("checkout");
    over.add("checkout");
    assertThat(tags.get(last)).isNull();
    assertThat(tags.get(first.get(0))).isEqualTo("export");
  }

  @Test
  void aTaskThatIsQueuedTwiceKeepsItsOwnerForTheSecondRun() {
    Runnable task = () -> {};
    tags.put(task, "export");
    tags.put(task, "export");
    tags.ran(task);
    assertThat(tags.get(task)).isEqualTo("export");
  }

  @Test
  void fingerprintsAgreeWithASet() {
    Random random = new Random(1);
    Fingerprints prints = new Fingerprints();
    Set<Integer> expected = new HashSet<>();
    for (int i = 0; i < 200_000; i++) {
      int print = random.nextInt(3000) * 7919 | Integer.MIN_VALUE;
      assertThat(prints.contains(print)).isEqualTo(expected.contains(print));
      // It fills and empties by turns.
      if (i / 25_000 % 2 == 0 && random.nextInt(4) > 0) {
        prints.add(print);
        expected.add(print);
      } else {
        prints.remove(print);
        expected.remove(print);
      }
    }
  }
}
