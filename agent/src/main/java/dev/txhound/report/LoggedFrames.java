package dev.txhound.report;

import dev.txhound.instrument.integration.Integrations;
import dev.txhound.support.Site;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Libraries;
import java.util.List;
import java.util.Map;

/** Reads the lines of a logged stack, which have the names of their class files. */
public final class LoggedFrames {
  private static final Libraries LIBRARIES = Integrations.describeAll();

  private LoggedFrames() {}

  /** By the method that somebody wrote. */
  public static Site siteOf(String line) {
    Site frame = Site.parse(line);
    Map.Entry<String, String> written =
        LIBRARIES.generated.written(frame.className(), frame.method());
    return new Site(written.getKey(), written.getValue(), frame.file(), frame.line());
  }

  public static boolean isLibrary(String className) {
    return LIBRARIES.isLibrary(className);
  }

  /**
   * Whether a scan sees each call that a chain names so. It sees only some uses of a plain socket.
   */
  static boolean isKnownClient(String methodId) {
    Site call = Site.parse(methodId + "()");
    Apis.Match match = LIBRARIES.allApis().find(List.of(call.className()), call.method(), null);
    return match != null && match.api.kind.isIo();
  }
}
