package dev.prebug.mutation.internal.run;

import static dev.prebug.mutation.internal.model.MutationSetting.CONFIGURATION;
import static dev.prebug.mutation.internal.model.MutationSetting.HEAP_MEGABYTES;
import static dev.prebug.mutation.internal.model.MutationSetting.TESTS;
import static dev.prebug.support.ConfigurationParameter.OUTPUT;
import static dev.prebug.support.ConfigurationParameter.SEED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prebug.mutation.internal.model.ClassPath;
import dev.prebug.mutation.internal.model.MutationSettings;
import dev.prebug.mutation.internal.protocol.WorkerMessages.JvmDefaults;
import dev.prebug.mutation.internal.worker.WorkerAgent;
import dev.prebug.mutation.internal.worker.WorkerMain;
import dev.prebug.support.ConfigurationParameter;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.module.ModuleDescriptor.Provides;
import java.lang.module.ResolvedModule;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/** How to start a worker that resembles the user's JVM in all that a test could notice. */
public final class WorkerLauncher {
  /** Debuggers, coverage agents and memory settings are not passed on. */
  private static final Pattern PASSED_ON =
      Pattern.compile(
          "--add-(opens|exports)=(?!.*=(?!ALL-UNNAMED))(java|jdk)\\..*|--add-modules=(java|jdk)\\..*"
              + "|--enable-(preview|native-access=ALL-UNNAMED)|-Xss.*|-(ea|da|enableassertions|disableassertions)(:.*)?"
              + "|-javaagent:(?!.*(jacoco|idea_rt|debugger-agent|intellij-coverage)).*"
              + "|-D(?!com\\.sun\\.management|java\\.class\\.path|jdk\\.module).*");

  private static final Pattern JVMS_OWN =
      Pattern.compile(
          "java\\.(class|vm|home|runtime|specification|vendor|version|io\\.tmpdir)(\\..*)?"
              + "|sun\\.(arch|boot|cpu|java|jnu|management|os)\\..*"
              + "|jdk\\.(module\\..*|debug)|os\\.(name|arch|version)|user\\.dir");

  private final List<String> options = new ArrayList<>();
  private final String classPath;
  private final JvmDefaults environment;

  /** Prepares for tests of the mutated classes, or of scripts where there are none. */
  public WorkerLauncher(
      MutationSettings settings, ClassPath classPath, List<String> mutated, List<String> tests) {
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(PASSED_ON.asMatchPredicate())
        .forEach(options::add);
    options.addAll(
        List.of(
            "-Xmx" + settings.get(HEAP_MEGABYTES) + "m",
            "-XX:+ExitOnOutOfMemoryError",
            // A run is too short for the optimising compiler to pay off.
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Dfile.encoding=" + Charset.defaultCharset().name(),
            "-D" + WorkerMain.PROPERTY + "=true"));
    this.classPath =
        classPath.entries().stream()
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));

    if (mutated.isEmpty()) {
      // No bytecode is changed, and verifying that of GraalJS is much of a worker's start.
      options.addAll(
          List.of(
              "-XX:+IgnoreUnrecognizedVMOptions",
              "-XX:+UnlockDiagnosticVMOptions",
              "-XX:-BytecodeVerificationRemote"));
      // Each test runs a wide part of GraalJS a little. Where Spring starts, this would cost time.
      options.add("-XX:CompileThresholdScaling=0.2");
    }

    Map<String, String> properties = new HashMap<>();
    for (String name : System.getProperties().stringPropertyNames()) {
      if (!JVMS_OWN.matcher(name).matches()) {
        properties.put(name, System.getProperty(name, ""));
      }
    }
    // JUnit's launcher may have been given these, and a worker has no launcher.
    for (ConfigurationParameter parameter : List.of(SEED, OUTPUT)) {
      settings
          .get(CONFIGURATION)
          .text(parameter)
          .ifPresent(value -> properties.put(parameter.key(), value));
    }
    environment =
        new JvmDefaults(
            properties,
            Locale.getDefault(),
            Locale.getDefault(Locale.Category.FORMAT),
            TimeZone.getDefault().getID(),
            (settings.get(TESTS).isEmpty() ? WorkerLauncher.class : settings.get(TESTS).get(0))
                .desiredAssertionStatus(),
            ReloadedEntries.of(classPath, mutated, tests).stream().map(Path::toString).toList());
  }

  JvmDefaults environment() {
    return environment;
  }

  /** Starts a worker. Its options go into a file, since a class path can outgrow a command line. */
  Process start(Path temp) throws IOException {
    Path optionsFile = temp.resolve("jvm.args");
    String quoted =
        Stream.of(
                List.of("-javaagent:" + writeAgent(temp)),
                options,
                List.of("-Djava.io.tmpdir=" + temp, "-cp", classPath))
            .flatMap(List::stream)
            .map(
                option ->
                    '"'
                        + option.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")
                        + '"')
            .collect(Collectors.joining("\n"));
    Files.write(
        optionsFile, quoted.getBytes(Charset.forName(System.getProperty("native.encoding"))));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder builder =
        new ProcessBuilder(java, "@" + optionsFile, WorkerMain.class.getName(), temp.toString());
    // Their options are among this JVM's arguments, which have been filtered above.
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    return builder.redirectErrorStream(true).start();
  }

  /**
   * Writes the jar that names the agent. The JVM adds it to the class path, so it also lists the
   * services that modules provide, which a worker would otherwise not find.
   */
  private static Path writeAgent(Path temp) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", WorkerAgent.class.getName());
    manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
    Map<String, String> services = new TreeMap<>();
    for (ResolvedModule module : ModuleLayer.boot().configuration().modules()) {
      if (module.reference().location().filter(uri -> uri.getScheme().equals("file")).isPresent()) {
        for (Provides each : module.reference().descriptor().provides()) {
          services.merge(
              each.service(), String.join("\n", each.providers()) + "\n", String::concat);
        }
      }
    }
    Path jar = temp.resolve("agent.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (Map.Entry<String, String> service : services.entrySet()) {
        out.putNextEntry(new ZipEntry("META-INF/services/" + service.getKey()));
        out.write(service.getValue().getBytes(UTF_8));
      }
    }
    return jar;
  }
}
