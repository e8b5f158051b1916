package dev.txhound.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.txhound.log.field.CommonFields;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The names of this service and its host, found without any lookup. */
public final class Labels {
  private static volatile @Nullable String hostName;

  private Labels() {}

  public static LogRecord<CommonFields> of(@Nullable String service, String program) {
    return LogRecord.<CommonFields>item()
        .with(
            CommonFields.SERVICE,
            firstOf(
                service,
                System.getProperty("otel.service.name"),
                System.getenv("OTEL_SERVICE_NAME"),
                System.getProperty("spring.application.name"),
                System.getenv("SPRING_APPLICATION_NAME"),
                program))
        .with(CommonFields.HOST, hostName());
  }

  public static String hostName() {
    String known = hostName;
    if (known == null) {
      known = firstOf(kernelsHostName(), System.getenv("HOSTNAME"), System.getenv("COMPUTERNAME"));
      hostName = known;
    }
    return known;
  }

  private static String firstOf(@Nullable String... names) {
    for (String name : names) {
      if (name != null && !name.isBlank()) {
        return name.strip();
      }
    }
    return "unknown";
  }

  private static @Nullable String kernelsHostName() {
    try (InputStream in =
        new BufferedInputStream(new FileInputStream("/proc/sys/kernel/hostname"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException notLinux) {
      return null;
    }
  }
}
