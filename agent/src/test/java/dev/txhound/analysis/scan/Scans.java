package dev.txhound.analysis.scan;

import dev.txhound.log.LogReader;
import dev.txhound.log.field.FindingFields;
import dev.txhound.report.Period;
import dev.txhound.report.Report;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Packs what a scan reads, and reads what it writes. */
final class Scans {
  private Scans() {}

  static Report reportOf(Scan scan, Path folder) throws IOException {
    Path log = scan.writeTo(Files.createTempDirectory(folder, "logs"), "test");
    Report report = new Report(Period.ALWAYS);
    try (InputStream in = Files.newInputStream(log)) {
      new LogReader(report::add, report.losses::add).read(log.toString(), in);
    }
    return report;
  }

  static Set<String> openers(Report report) {
    return report.findings().stream()
        .map(finding -> finding.site(FindingFields.TRANSACTION_SITE).method())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  static byte[] zip(Map<String, byte[]> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }
}
