package dev.txhound.instrument.integration.fit;

import dev.txhound.analysis.stack.MainProgram;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.instrument.integration.Catalogue;
import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.jdbc.pool.PoolNames;
import dev.txhound.instrument.weave.HookNames;
import dev.txhound.instrument.weave.HookTable;
import dev.txhound.log.Problems;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.config.Options;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.LibraryNames;
import dev.txhound.support.library.Packages;
import dev.txhound.watch.zombie.CancelThreads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** All that one integration expects of its library, gathered by running it and from its code. */
final class Declaration {
  /** Some hooks are declared only under one of these. */
  private static final String EVERYTHING =
      "mode=fail,export=otel,export=slf4j,zombies=cancel,call-timeout=1s";

  private static final String[] LIBRARIES = Catalogue.packages().toArray(new String[0]);

  final List<Versions> ranges;
  private final Fit fit = new Fit();
  private final Integration integration;
  private final List<String> packages;
  private final Map<String, Name> names = new TreeMap<>();

  /** The texts in its code that need no check of their own. */
  private final Set<String> explained = new HashSet<>();

  Declaration(Integration integration, List<String> packages) {
    this.integration = integration;
    this.packages = packages;
    integration.fits(fit);
    ranges = LibraryNames.rangesOf(fit);
  }

  List<String> faults() throws Exception {
    Folder folder = new Folder(integration);
    run();
    folder.texts.stream()
        .map(text -> text.replace('/', '.'))
        .filter(text -> text.matches("[\\w$.]+") && Packages.startsWithAny(text, LIBRARIES))
        .filter(text -> !explained.contains(text))
        .forEach(
            text -> add(ofText(text, text.matches(".*[.$]") || folder.prefixes.contains(text))));
    return faultsIn(folder);
  }

  private void run() throws Exception {
    Libraries libraries = new Libraries(Catalogue.packages());
    integration.describe(libraries.describe(packages));
    Apis apis = new Apis();
    integration.declare(apis);

    Options options = Options.readAlone(EVERYTHING);
    Problems problems = new Problems();
    MainProgram main = MainProgram.of("com.shop.Main", "lib/*", libraries);
    Stacks stacks = new Stacks(new Origins(List.of(), main, libraries));
    Rules rules =
        new Rules(
            new CurrentOptions(options),
            stacks,
            new CancelThreads(Thread::new, problems),
            problems);
    HookTable table = new HookTable();
    Probes probes = new Probes(new Hooks(table, problems, rules.tasks), rules, options, null);
    HookNames hooks = new HookNames(table, libraries);
    integration.install(probes);

    hooks.addedSince(explained).forEach(this::add);
    PoolNames.of(probes.jdbc().pools).forEach(this::add);
    LibraryNames.of(libraries, explained).forEach(this::add);
    LibraryNames.of(apis, explained).forEach(this::add);
    LibraryNames.of(fit).forEach(this::add);
    packages.forEach(prefix -> add(ofText(prefix, true)));
  }

  private List<String> faultsIn(Folder folder) throws IOException {
    List<String> faults = new ArrayList<>(Fitting.faultsOf(names.values(), ranges));
    List<MemberPath> reads = LibraryNames.readsOf(fit);
    folder.members.stream()
        .filter(member -> reads.stream().noneMatch(read -> read.passes(member)))
        .forEach(member -> faults.add("Fit.reads does not say which class has " + member));
    folder.untraced.forEach(method -> faults.add(method + " reads a name that is no constant"));
    return faults;
  }

  private void add(Name name) {
    names.putIfAbsent(name.label, name);
  }

  /** A class, a member, or the key of an attribute, which its class makes of its own name. */
  private static Name ofText(String text, boolean isPrefix) {
    if (isPrefix) {
      return LibraryNames.ofPrefix(text);
    }
    int dot = text.lastIndexOf('.');
    String outer = text.substring(0, dot);
    String last = text.substring(dot + 1);
    return new Name(
        text,
        release -> release.has(text) || (release.has(outer) && release.mentions(outer, last)));
  }
}
