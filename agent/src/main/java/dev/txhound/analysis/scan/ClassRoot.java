package dev.txhound.analysis.scan;

import java.util.ArrayList;
import java.util.List;

/** A folder, on disk or in an archive, at which the packages of some classes begin. */
final class ClassRoot {
  /** How the scan came to it. */
  enum Kind {
    /** Its place makes it the application's: it is an input, or the own folder of a war. */
    GIVEN,
    /** It stands in an input, in no order that a JVM is bound to. */
    PACKED,
    /** The manifest of an input leads to it. */
    LINKED,
    CLASS_PATH
  }

  final Kind kind;

  /** The jar or the folder that has it. */
  final String container;

  /** The same for the roots that one class loader reads. */
  final String deployment;

  final List<StoredClass> classes = new ArrayList<>();

  /** A jar may have been merged with its libraries. */
  boolean isInArchive;

  /** Empty unless a manifest names one. */
  String mainClass = "";

  ClassRoot(Kind kind, String container, String deployment) {
    this.kind = kind;
    this.container = container;
    this.deployment = deployment;
  }

  /** Whether the transactions of its classes are scanned, and not only their methods followed. */
  boolean isScanned() {
    return kind != Kind.CLASS_PATH;
  }

  /** Whether a JVM loads a class that both have from this one, which was found earlier. */
  boolean shadows(ClassRoot later) {
    return this != later
        && ((isScanned() && !later.isScanned())
            || (deployment.equals(later.deployment)
                && (kind == Kind.GIVEN || later.kind == Kind.LINKED || !later.isScanned())));
  }
}
