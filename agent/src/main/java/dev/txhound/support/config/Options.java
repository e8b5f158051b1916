package dev.txhound.support.config;

import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The agent's options, checked and merged from the flag, properties, variables and a file. */
public final class Options {
  private final Mode mode;
  private final File dir;
  private final long diskBytes;
  private final boolean logsToStandardError;
  private final @Nullable String service;
  private final @Nullable ListenAddress metrics;
  private final long longNanos;
  private final long waitNanos;
  private final Map<Rule, Level> levels = new EnumMap<>(Rule.class);
  private final boolean cancelsZombies;
  private final @Nullable Duration deadline;
  private final @Nullable Duration callTimeout;
  private final Routes routes;
  private final AllowList allowed;
  private final MethodList io = new MethodList();
  private final List<ListItem> ioItems = new ArrayList<>();
  private final @Nullable Baseline baseline;
  private final List<String> packages = new ArrayList<>();
  private final Set<Export> exports = new HashSet<>();

  /** What is built into the hooks or the log, and so cannot change while the agent runs. */
  private final List<Object> foundation;

  public static Options read(
      String flag,
      Properties properties,
      Map<String, String> environment,
      Consumer<String> warnings)
      throws BadOptionException {
    return read(List.of(), flag, properties, environment, warnings);
  }

  /** The options of one {@code attach}, without those of its JVM. */
  public static Options readAlone(String attached) throws BadOptionException {
    return read(List.of(attached), "", new Properties(), Map.of(), warning -> {});
  }

  /** Reads the JVM's own options, beneath those of each {@code attach}, the latest first. */
  public static Options read(
      List<String> attached,
      String flag,
      Properties properties,
      Map<String, String> environment,
      Consumer<String> warnings)
      throws BadOptionException {
    List<Source> sources = new ArrayList<>();
    for (String pairs : attached) {
      Source source = Source.ofPairs(pairs, "the options of attach");
      sources.add(source);
      // Or its file could change nothing that the JVM was started with.
      if (source.has("config")) {
        sources.add(ConfigFile.read(path(source, "config")));
      }
    }
    int firstOwn = sources.size();
    sources.add(Source.ofFlag(flag));
    sources.add(Source.ofProperties(properties));
    sources.add(Source.ofEnvironment(environment, warnings));
    Source config = first(sources.subList(firstOwn, sources.size()), "config");
    if (config.has("config")) {
      sources.add(ConfigFile.read(path(config, "config")));
    }
    sources.add(
        Source.ofFlag(
            "mode=report,dir=txhound,disk=100MB,records=file,long=1s,wait=100ms,zombies=report,routes=GET *,routes=HEAD *"));
    return new Options(sources);
  }

  private Options(List<Source> sources) throws BadOptionException {
    Source modeSource = first(sources, "mode");
    mode = oneOf(Mode.values(), modeSource, "mode", modeSource.single("mode"));
    dir = new File(path(first(sources, "dir"), "dir")).getAbsoluteFile();
    diskBytes = Sizes.parse(first(sources, "disk"), "disk");
    Source log = first(sources, "records");
    logsToStandardError =
        oneOf(new String[] {"file", "stderr"}, log, "records", log.single("records"))
            .equals("stderr");
    Source named = first(sources, "service");
    service =
        named.has("service") && !named.single("service").isEmpty() ? named.single("service") : null;
    Source served = first(sources, "metrics");
    metrics = served.turnsOn("metrics") ? new ListenAddress(served, "metrics") : null;
    longNanos = Durations.parse(first(sources, "long"), "long").toNanos();
    waitNanos = Durations.parse(first(sources, "wait"), "wait").toNanos();
    Source zombies = first(sources, "zombies");
    cancelsZombies =
        oneOf(new String[] {"report", "cancel"}, zombies, "zombies", zombies.single("zombies"))
            .equals("cancel");
    deadline = optionalDuration(sources, "deadline");
    callTimeout = optionalDuration(sources, "call-timeout");
    routes = new Routes(first(sources, "routes"));
    allowed = new AllowList(first(sources, "allow"));
    Source ioSource = first(sources, "io");
    for (String entry : ioSource.list("io")) {
      ListItem item = new ListItem(entry);
      io.add(ioSource, "io", item);
      ioItems.add(item);
    }

    Source baselineSource = first(sources, "baseline");
    baseline =
        baselineSource.turnsOn("baseline") ? new Baseline(path(baselineSource, "baseline")) : null;
    readPackages(first(sources, "packages"));
    Source exported = first(sources, "export");
    for (String name : exported.list("export")) {
      if (!name.equalsIgnoreCase("off")) {
        exports.add(oneOf(Export.values(), exported, "export", name));
      }
    }
    for (Source source : sources) {
      for (Map.Entry<Rule, Level> moved : readLevels(source, sources).entrySet()) {
        levels.putIfAbsent(moved.getKey(), moved.getValue());
      }
    }
    foundation =
        List.of(
            mode == Mode.FAIL,
            callTimeout != null,
            ioSource.list("io"),
            packages,
            exports,
            dir,
            logsToStandardError,
            String.valueOf(service));
  }

  /** The source that decides a key; one that lacks it if none has it. */
  private static Source first(List<Source> sources, String key) {
    for (Source source : sources) {
      if (source.has(key)) {
        return source;
      }
    }
    return sources.get(0);
  }

  private static @Nullable Duration optionalDuration(List<Source> sources, String key)
      throws BadOptionException {
    Source source = first(sources, key);
    return source.turnsOn(key) ? Durations.parse(source, key) : null;
  }

  private static Map<Rule, Level> readLevels(Source source, List<Source> sources)
      throws BadOptionException {
    Map<Rule, Level> moved = new EnumMap<>(Rule.class);
    for (Level level : Level.values()) {
      if (!first(sources, level.optionKey).equals(source)) {
        continue;
      }
      for (String name : source.list(level.optionKey)) {
        Level other = moved.put(oneOf(Rule.values(), source, level.optionKey, name), level);
        if (other != null && other != level) {
          throw source.bad(
              "'"
                  + name
                  + "' is under both '"
                  + other.optionKey
                  + "' and '"
                  + level.optionKey
                  + "'",
              "keep one");
        }
      }
    }
    return moved;
  }

  private void readPackages(Source source) throws BadOptionException {
    for (String given : source.list("packages")) {
      String name = given.replaceFirst("\\.\\**$", "");
      if (!name.matches("[\\p{javaJavaIdentifierPart}.]+")) {
        throw source.badValue("packages", given, "write a package, as in 'com.shop'");
      }
      packages.add(name);
    }
  }

  private static String path(Source source, String key) throws BadOptionException {
    String path = source.single(key);
    if (path.isEmpty()) {
      throw source.badValue(key, path, "write a path");
    }
    return path;
  }

  private static <T> T oneOf(T[] valid, Source source, String key, String value)
      throws BadOptionException {
    List<String> names = new ArrayList<>();
    for (T one : valid) {
      if (one.toString().equalsIgnoreCase(value)) {
        return one;
      }
      names.add(one.toString());
    }
    throw source.badValue(key, value, "did you mean '" + Spelling.nearest(value, names) + "'?");
  }

  public Mode mode() {
    return mode;
  }

  public File dir() {
    return dir;
  }

  public long diskBytes() {
    return diskBytes;
  }

  public boolean logsToStandardError() {
    return logsToStandardError;
  }

  public @Nullable String service() {
    return service;
  }

  public @Nullable ListenAddress metrics() {
    return metrics;
  }

  public long longNanos() {
    return longNanos;
  }

  public long waitNanos() {
    return waitNanos;
  }

  public boolean cancelsZombies() {
    return cancelsZombies;
  }

  public @Nullable Duration deadline() {
    return deadline;
  }

  public @Nullable Duration callTimeout() {
    return callTimeout;
  }

  /** The requests whose work may be stopped. */
  public Routes routes() {
    return routes;
  }

  public Level level(Rule rule) {
    return levels.getOrDefault(rule, rule.defaultLevel);
  }

  public AllowList allowed() {
    return allowed;
  }

  public List<ListItem> allowItems() {
    return allowed.items;
  }

  public List<ListItem> ioItems() {
    return ioItems;
  }

  /** The rules that are violations by default, and that have been moved to this level. */
  public List<String> loweredTo(Level level) {
    List<String> rules = new ArrayList<>();
    for (Rule rule : Rule.values()) {
      if (rule.defaultLevel == Level.VIOLATION && level(rule) == level) {
        rules.add(rule.toString());
      }
    }
    return rules;
  }

  /** The methods that count as network calls. */
  public boolean exportsAny() {
    return !exports.isEmpty();
  }

  public boolean exportsTo(Export export) {
    return exports.contains(export);
  }

  public MethodList io() {
    return io;
  }

  public @Nullable Baseline baseline() {
    return baseline;
  }

  /** Whether a verdict on a transaction, or on a lease, can depend on which methods it names. */
  public boolean needsExactSites(boolean ofTransaction) {
    return (mode == Mode.FAIL || baseline != null) && (ofTransaction || leaseCanViolate());
  }

  private boolean leaseCanViolate() {
    return level(Rule.IO_HOLDING_CONNECTION) == Level.VIOLATION
        || level(Rule.SECOND_CONNECTION) == Level.VIOLATION
        || level(Rule.HELD_CONNECTION) == Level.VIOLATION;
  }

  public List<String> packages() {
    return packages;
  }

  /** Whether an agent that runs with those options can take these as it is. */
  public boolean canReplace(Options running) {
    return foundation.equals(running.foundation);
  }
}
