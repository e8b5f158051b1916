package com.example.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** The jar's {@code report} command, run as a user would run it. */
final class Txhound {
  private static final String FAULTY_CHECKOUT = "com.example.shop.Checkout.payInOneTransaction(";

  final String jar;

  Txhound(Path jar) {
    this.jar = jar.toAbsolutePath().normalize().toString();
  }

  /** Reads the logs of the shops that worked in these folders. */
  byte[] report(String format, Path... shopFolders) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                ShopProcess.JAVA,
                ShopProcess.QUICK_COMPILER,
                "-jar",
                jar,
                "report",
                "--format",
                format));
    for (Path folder : shopFolders) {
      command.add(folder.resolve("txhound").toString());
    }
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    byte[] report = process.getInputStream().readAllBytes();
    if (process.waitFor() != 0) {
      throw new IOException("txhound report ended with exit code " + process.exitValue());
    }
    return report;
  }

  /** In faulty checkouts a second. Empty if the report has too little data to say. */
  OptionalDouble predictedDryRate(Path shopFolder) throws IOException, InterruptedException {
    JsonNode report = new ObjectMapper().readTree(report("json", shopFolder));
    for (JsonNode site : report.at("/pools/0/sizing/sites")) {
      if (site.path("site").asText().startsWith(FAULTY_CHECKOUT)
          && site.path("dryRate").isNumber()) {
        return OptionalDouble.of(site.path("dryRate").doubleValue());
      }
    }
    return OptionalDouble.empty();
  }
}
