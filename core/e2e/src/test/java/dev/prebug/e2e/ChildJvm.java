package dev.prebug.e2e;

import dev.prebug.e2e.system.Command;
import java.nio.file.Path;
import java.time.Duration;

/** Runs a class in a JVM with a heap of 64 MB, whose temporary files stay in the given folder. */
final class ChildJvm {
  private ChildJvm() {}

  static void run(Class<?> main, Path folder) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Command.of(
            java,
            "-Xmx64m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + folder,
            main.getName(),
            folder.toString())
        .with("CLASSPATH", System.getProperty("java.class.path"))
        .run(Duration.ofMinutes(15));
  }
}
