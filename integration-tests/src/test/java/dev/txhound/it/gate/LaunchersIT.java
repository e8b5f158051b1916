package dev.txhound.it.gate;

import static dev.txhound.it.support.Run.FILE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Jars;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.example.server.Launcher;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The main class may be a server's, and then the sites are in what that starts. */
class LaunchersIT {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLauncherIsNotTheApplication(boolean deploysAFolder) throws Exception {
    Jvm jvm = Jvm.withAgent();
    Path server = Jars.pack(jvm.folder.resolve("server.jar"), Map.of(), Launcher.class);
    String classPath = server + File.pathSeparator + Jars.of(org.h2.Driver.class);
    List<String> arguments = new ArrayList<>();
    if (deploysAFolder) {
      arguments.add(Jars.of(LaunchedShop.class) + "/");
    } else {
      classPath +=
          File.pathSeparator
              + Jars.pack(jvm.folder.resolve("shop.jar"), Map.of(), LaunchedShop.class);
    }
    arguments.addAll(List.of(LaunchedShop.class.getName(), "pay", "refund", "ship"));
    Run run =
        jvm.await(
            jvm.classPath(classPath).startMain(Launcher.class, arguments.toArray(new String[0])));
    assertThat(run.verdicts()).containsExactlyInAnyOrder(FILE + " in pay", FILE + " in refund");
    assertThat(run.verdictsByOpener())
        .containsExactlyInAnyOrder(FILE + " since pay", FILE + " since refund");
  }
}
