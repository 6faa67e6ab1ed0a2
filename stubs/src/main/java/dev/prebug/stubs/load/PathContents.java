package dev.prebug.stubs.load;

import dev.prebug.stubs.load.internal.ExportListing;
import dev.prebug.stubs.load.internal.SkippedLogic;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Everything found under one path, before repeats and deletions are settled. */
final class PathContents {
  /** The files that the rest can do without until a test reaches them. */
  private static final Pattern STANDS_ALONE =
      Pattern.compile(
          "(sys_hub_flow|sys_hub_action_type_definition|sys_module|sys_data_source)_.*");

  final List<RecordVersion> changes = new ArrayList<>();
  final List<Skipped> skipped = new ArrayList<>();
  final List<CalibrationOutput> calibrations = new ArrayList<>();

  private PathContents() {}

  static PathContents of(Path path) {
    var reading = new PathContents();
    List<ExportFolder.File> files = reading.withinApplications(ExportFolder.read(path));
    var scripts = new ScriptFiles(path, files, reading);
    XmlReader xml = null;
    for (ExportFolder.File file : files) {
      switch (file.extension()) {
        case "xml" -> {
          xml = xml == null ? new XmlReader() : xml;
          reading.xml(xml, file, scripts);
        }
        case "txt", "log" ->
            Optional.ofNullable(CalibrationOutput.in(file)).ifPresent(reading.calibrations::add);
        case "js" -> scripts.add(file);
        case "ts" -> reading.skip(file, "TypeScript is not run. Load what the build makes of it");
        case "zip" -> reading.skip(file, "a zip inside a zip is not opened");
        default -> {}
      }
    }
    scripts.finish();
    if (reading.changes.isEmpty() && reading.calibrations.isEmpty()) {
      var message =
          new StringBuilder(path + " holds nothing to load: no export XML and no .js file");
      reading.skipped.stream().limit(5).forEach(skipped -> message.append("\n  ").append(skipped));
      throw new ExportException(message.toString());
    }
    return reading;
  }

  void skip(ExportFolder.File file, String reason) {
    skipped.add(Skipped.file(file.path, reason));
  }

  private void xml(XmlReader reader, ExportFolder.File file, ScriptFiles scripts) {
    if (scripts.isSynced(file)) {
      skip(file, "not a server script");
      return;
    }
    try {
      changes.addAll(XmlRecords.in(reader, file.path, file.content));
    } catch (ExportException | XmlReader.ForeignXml foreign) {
      Matcher alone = STANDS_ALONE.matcher(file.name());
      if (alone.matches()) {
        skipped.add(
            new Skipped(
                alone.group(1),
                file.name(),
                file.path,
                1,
                SkippedLogic.DAMAGED + foreign.getMessage()));
        return;
      }
      if (foreign instanceof ExportException broken) {
        throw broken;
      }
      // A repository may hold a pom.xml, but these folders hold nothing except records.
      Path folder = file.path.getParent();
      if (folder != null
          && List.of("update", "dictionary", "author_elective_update")
              .contains(ExportListing.nameOf(folder))) {
        throw new ExportException(String.valueOf(foreign.getMessage()), foreign);
      }
      skip(file, String.valueOf(foreign.getMessage()));
    }
  }

  /** Only the folder that Studio's properties name, or that the SDK has built, is installed. */
  private List<ExportFolder.File> withinApplications(List<ExportFolder.File> files) {
    var applications = new HashMap<Path, Path>();
    for (ExportFolder.File file : files) {
      Path repository = file.path.getParent();
      if (file.name().equals("sn_source_control.properties") && repository != null) {
        Path application = repository.resolve(applicationPath(file)).normalize();
        if (files.stream().noneMatch(other -> other.path.normalize().startsWith(application))) {
          throw new ExportException(
              file.path + " names the folder " + application + ", which is not there");
        }
        applications.put(repository, application);
      } else if (file.name().equals("now.config.json") && repository != null) {
        Path built = repository.resolve("dist/app").normalize();
        if (files.stream().anyMatch(other -> other.path.normalize().startsWith(built))) {
          applications.put(repository, built);
        }
      }
    }
    var kept = new ArrayList<ExportFolder.File>();
    for (ExportFolder.File file : files) {
      Path application = applicationAround(file.path, applications);
      if (application == null || file.path.normalize().startsWith(application)) {
        kept.add(file);
      } else if (!List.of("properties", "json", "ts").contains(file.extension())) {
        skip(file, "outside the application's folder, " + application);
      }
    }
    return kept;
  }

  private static @Nullable Path applicationAround(Path file, Map<Path, Path> applications) {
    Path folder = file.getParent();
    while (folder != null && !applications.containsKey(folder)) {
      folder = folder.getParent();
    }
    return applications.get(folder);
  }

  private static String applicationPath(ExportFolder.File file) {
    var properties = new Properties();
    try {
      properties.load(new ByteArrayInputStream(file.content));
    } catch (IOException | IllegalArgumentException e) {
      throw new ExportException(file.path + " cannot be read: " + e.getMessage(), e);
    }
    return properties.getProperty("path", "").strip().replaceFirst("^/+", "");
  }
}
