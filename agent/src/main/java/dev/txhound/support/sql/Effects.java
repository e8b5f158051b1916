package dev.txhound.support.sql;

import java.util.ArrayList;
import java.util.List;

/** The effects of some commands in order, each with the name that its command gave. */
final class Effects {
  private final List<Effect> effects = new ArrayList<>();

  /** Only hashes, since a name may be a secret. */
  private final List<Integer> names = new ArrayList<>();

  static Effects of(Effect... effects) {
    Effects all = new Effects();
    for (Effect effect : effects) {
      all.add(effect);
    }
    return all;
  }

  void add(Effect effect) {
    add(effect, "");
  }

  void add(Effect effect, String name) {
    add(effect, name.hashCode());
  }

  /** Leaves out repeats, so that a batch of a million inserts has one effect. */
  private void add(Effect effect, int name) {
    if (effect.counts() || effects.isEmpty() || effects.get(effects.size() - 1) != effect) {
      effects.add(effect);
      names.add(name);
    }
  }

  void addAll(Effects more) {
    for (int i = 0; i < more.effects.size(); i++) {
      add(more.effects.get(i), more.nameAt(i));
    }
  }

  void replace(Effect old, Effect effect) {
    effects.replaceAll(each -> each == old ? effect : each);
  }

  boolean has(Effect effect) {
    return effects.contains(effect);
  }

  int nameAt(int index) {
    return names.get(index);
  }

  List<Effect> list() {
    return List.copyOf(effects);
  }
}
