package dev.txhound.analysis.scan;

import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.Annotated;
import dev.txhound.analysis.classfile.ClassFile;
import dev.txhound.analysis.classfile.Classes;
import dev.txhound.analysis.classfile.MethodInfo;
import dev.txhound.analysis.reach.Analysis;
import dev.txhound.log.LogRecord;
import dev.txhound.log.LogWriter;
import dev.txhound.log.Problems;
import dev.txhound.log.field.AcceptedFields;
import dev.txhound.log.field.EndFields;
import dev.txhound.log.field.Field;
import dev.txhound.log.field.ScanFields;
import dev.txhound.support.Site;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.config.Options;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Mark;
import dev.txhound.support.library.Packages;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One run of the command {@code scan}. */
public final class Scan {
  /** Keeps a record far beneath the longest line that is read. */
  private static final int NAMES_PER_RECORD = 1000;

  public final int classCount;
  public final int declaredCount;
  public final int findingCount;

  /** Why a violation may be missing. */
  public final Problems problems = new Problems();

  /** What else it has left out, which is not expected to hide a violation. */
  public final List<String> notes;

  private final Options options;
  private final Libraries libraries;
  private final List<LogRecord<?>> records = new ArrayList<>();
  private final Transactions.Found found = new Transactions.Found();
  private final Map<String, String> acceptances = new TreeMap<>();

  // What coverage needs, and what tells which entries of a baseline are gone.
  private final Set<String> methods = new TreeSet<>();
  private final Set<String> callbacks = new TreeSet<>();
  private final Set<String> remote = new TreeSet<>();

  /** Takes the libraries with all of their integrations. */
  public Scan(List<Path> inputs, List<List<Path>> classPaths, Libraries libraries, Options options)
      throws IOException {
    this.options = options;
    this.libraries = libraries;
    try (Program program = new Program(libraries)) {
      program.read(inputs, classPaths, options.packages());
      program.omissions.doubts.forEach(problems::unscanned);
      notes = List.copyOf(program.omissions.notes);
      program.views().forEach(this::follow);
      Collection<List<ClassFile>> scanned = program.scanned();
      addAcceptances();
      addFindings();
      addCode(scanned);
      classCount =
          (int) scanned.stream().flatMap(List::stream).map(file -> file.name).distinct().count();
      declaredCount = found.declared.size();
      findingCount = found.predictions.size();
    }
  }

  private void follow(Program.View program) {
    Apis apis = libraries.allApis();
    Analysis analysis =
        new Analysis(
            program,
            apis,
            options.io(),
            apis.marked(Mark.INTERCEPTS_OWN_CALLS).stream().anyMatch(program::uses));
    CallerIndex callers = new CallerIndex(analysis);
    Transactions transactions =
        new Transactions(analysis, callers, libraries.generated, options, found);
    for (ClassFile file : program.scanned) {
      // What a framework has generated at build time only passes calls on.
      if (!libraries.generated.isProxy(file.name)) {
        file.methods().stream().filter(MethodInfo::hasBody).forEach(transactions::follow);
        noteAcceptances(file);
      }
    }
    noteMethods(program, analysis, callers, transactions);
  }

  private void addFindings() {
    int id = 0;
    for (Prediction prediction : found.predictions.values()) {
      records.add(prediction.toRecord(++id, options));
    }
    if (!found.cut.isEmpty()) {
      problems.scanCut(found.cut.iterator().next(), found.cut.size() - 1);
    }
  }

  private void noteAcceptances(ClassFile file) {
    noteAcceptance(file.name, file);
    file.methods().stream()
        .filter(method -> !method.isGenerated())
        .forEach(method -> noteAcceptance(file.name + "#" + method.name, method));
  }

  private void noteAcceptance(String name, Annotated place) {
    String reason = Classes.reasonOf(place);
    if (reason != null) {
      acceptances.put(name, reason);
    }
  }

  private void addAcceptances() {
    acceptances.forEach(
        (name, reason) ->
            records.add(
                new LogRecord<>(AcceptedFields.TYPE)
                    .with(AcceptedFields.PLACE, name)
                    .with(AcceptedFields.REASON, reason)));
  }

  private void noteMethods(
      Classes program, Analysis analysis, CallerIndex callers, Transactions transactions) {
    for (ClassFile file : program.application()) {
      for (MethodInfo method : file.methods()) {
        String id = transactions.siteOf(method, 0).methodId();
        methods.add(id);
        if (analysis.isRemote(file.name, method)) {
          remote.add(id);
        } else if (callers.mayBeCallback(method)) {
          callbacks.add(id);
        }
      }
      if (program.lineage(file.name).stream()
              .anyMatch(type -> !program.isApplication(type) && !type.startsWith("java."))
          && file.isInterface()) {
        // It may have any method from a library, as a repository has.
        methods.add(file.name + ".*");
      }
    }
  }

  private void addCode(Collection<List<ClassFile>> scanned) {
    add(
        ScanFields.PACKAGES,
        scanned.stream().flatMap(Scan::packagesOf).distinct().collect(toList()));
    add(
        ScanFields.DECLARED,
        found.declared.values().stream().map(Site::toString).collect(toList()));
    add(ScanFields.UNSURE, found.unsure);
    add(ScanFields.METHODS, methods);
    add(ScanFields.CALLBACKS, callbacks);
    add(ScanFields.REMOTE, remote);
  }

  /** For each owner, the longest package that all of its classes are in or beneath. */
  private static Stream<String> packagesOf(List<ClassFile> files) {
    Map<String, String> byOwner = new TreeMap<>();
    for (ClassFile file : files) {
      byOwner.merge(
          Packages.root(file.name),
          file.name.substring(0, file.name.lastIndexOf('.') + 1),
          (common, next) -> {
            int differ = Arrays.mismatch(common.toCharArray(), next.toCharArray());
            return differ < 0
                ? common
                : common.substring(0, common.lastIndexOf('.', differ - 1) + 1);
          });
    }
    return byOwner.values().stream();
  }

  private void add(Field<ScanFields, List<String>> field, Collection<String> names) {
    List<String> all = new ArrayList<>(names);
    for (int start = 0; start < all.size(); start += NAMES_PER_RECORD) {
      records.add(
          new LogRecord<>(ScanFields.TYPE)
              .with(field, all.subList(start, Math.min(all.size(), start + NAMES_PER_RECORD))));
    }
  }

  /** Writes its log, in place of that of an earlier scan with the same name. */
  public Path writeTo(Path dir, String name) throws IOException {
    Path file = dir.resolve("txhound-scan-" + name + ".jsonl");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    LogWriter log = LogWriter.ofScan(new CurrentOptions(options), problems, bytes);
    records.forEach(log::add);
    log.add(new LogRecord<>(EndFields.TYPE));
    log.flush();
    Files.createDirectories(dir);
    Path next = Files.createTempFile(dir, ".txhound", ".tmp");
    try {
      Files.write(next, bytes.toByteArray());
      return Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(next);
    }
  }
}
