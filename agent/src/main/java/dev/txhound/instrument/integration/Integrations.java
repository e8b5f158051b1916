package dev.txhound.instrument.integration;

import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.integration.jdk.JdkIntegration;
import dev.txhound.instrument.integration.jta.JtaIntegration;
import dev.txhound.instrument.weave.Weaving;
import dev.txhound.log.Problems;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Packages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Loads each integration of the {@link Catalogue} when the first class of its library loads. */
public final class Integrations implements Weaving.Loading {
  /** The place at which the names of packages differ most. */
  private static final int TELLING_INDEX = 4;

  private static final int BUCKETS = 32;

  private final class Lazy {
    final Catalogue.Entry entry;
    volatile boolean loaded;
    boolean declared;

    Lazy(Catalogue.Entry entry) {
      this.entry = entry;
    }

    /** Other threads that load a class of the library wait here, so that none passes unwoven. */
    synchronized void load() {
      if (loaded) {
        return;
      }
      try {
        install(entry.create(), entry.packages);
      } catch (RuntimeException | LinkageError e) {
        requireNonNull(problems).unwoven(entry.packages.get(0) + "*", e);
      }
      loaded = true;
    }
  }

  public final Libraries libraries = new Libraries(Catalogue.packages());

  /** Each is a package, in the JVM's internal spelling, and an integration that waits for it. */
  private final List<List<Map.Entry<String, Lazy>>> triggers = new ArrayList<>();

  private final List<Lazy> all = new ArrayList<>();
  private final Lock declaring = new ReentrantLock();
  private @Nullable Apis apis;

  private @Nullable Probes probes;
  private @Nullable Problems problems;

  public Integrations() {
    for (Catalogue.Entry entry : Catalogue.ENTRIES) {
      all.add(new Lazy(entry));
    }
    libraries.declareApisBy(this::apis);
    libraries.declareFitsBy(Integrations::fitFor);
  }

  private static Fit fitFor(String className) {
    Fit fit = new Fit();
    for (Catalogue.Entry entry : Catalogue.ENTRIES) {
      if (Packages.startsWithAny(className, entry.packages.toArray(new String[0]))) {
        entry.create().fits(fit);
      }
    }
    return fit;
  }

  /** For logs and class files, which may have any library. It installs no integration. */
  public static Libraries describeAll() {
    Libraries libraries = new Integrations().libraries;
    new JdkIntegration().describe(libraries.describe(List.of()));
    for (Catalogue.Entry entry : Catalogue.ENTRIES) {
      entry.create().describe(libraries.describe(entry.packages));
    }
    return libraries;
  }

  private Apis apis(boolean alsoOfAbsent) {
    declaring.lock();
    try {
      if (apis == null) {
        apis = new Apis();
        new JdkIntegration().declare(apis);
        new JtaIntegration().declare(apis);
      }
      for (Lazy lazy : all) {
        if (!lazy.declared && (lazy.loaded || alsoOfAbsent)) {
          lazy.entry.create().declare(apis);
          lazy.declared = true;
        }
      }
      return apis;
    } finally {
      declaring.unlock();
    }
  }

  /** Installs the standards, which any class may implement, and awaits the rest. */
  public void start(Probes seams, Problems faults) {
    probes = seams;
    problems = faults;
    install(new JdkIntegration(), List.of());
    install(new JtaIntegration(), List.of());
    for (int i = 0; i < BUCKETS; i++) {
      triggers.add(new ArrayList<>());
    }
    for (Lazy lazy : all) {
      for (String name : lazy.entry.packages) {
        String internal = name.replace('.', '/');
        triggersLike(internal).add(Map.entry(internal, lazy));
      }
    }
  }

  private void install(Integration integration, List<String> packages) {
    integration.describe(libraries.describe(packages));
    integration.install(requireNonNull(probes));
  }

  private List<Map.Entry<String, Lazy>> triggersLike(String name) {
    return name.length() > TELLING_INDEX
        ? triggers.get(name.charAt(TELLING_INDEX) % BUCKETS)
        : List.of();
  }

  @Override
  public boolean loadFor(String className) {
    boolean loadedOne = false;
    List<Map.Entry<String, Lazy>> candidates = triggersLike(className);
    for (int i = 0; i < candidates.size(); i++) {
      Lazy lazy = candidates.get(i).getValue();
      if (!lazy.loaded && className.startsWith(candidates.get(i).getKey())) {
        lazy.load();
        loadedOne = true;
      }
    }
    return loadedOne;
  }
}
