package dev.prebug.stubs.load.internal;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Lists the files under a path that an export may consist of, without reading them. */
public final class ExportListing {
  public static final int MOST_FILES = 100_000;

  private static final Set<String> SETTINGS =
      Set.of("sn_source_control.properties", "_map.json", "sinc.manifest.json", "now.config.json");
  private static final Set<String> EXTENSIONS = Set.of("xml", "js", "ts", "zip", "txt", "log");

  /** A longer text file is data or a log, not the output of a calibration. */
  private static final long LONGEST_TEXT = 16 << 20;

  private static final Set<String> NEVER_SOURCES = Set.of("node_modules", "__MACOSX");

  /** A file, with what tells whether it has changed. */
  public record ListedFile(Path path, long size, Instant modified) {}

  private ExportListing() {}

  /** Returns the files, and stops at the first one past {@link #MOST_FILES}. */
  public static List<ListedFile> of(Path root) throws IOException {
    List<ListedFile> files = new ArrayList<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return !folder.equals(root) && isHidden(nameOf(folder))
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = nameOf(file);
            if (matters(name)
                && (attributes.size() <= LONGEST_TEXT || !extensionOf(name).matches("txt|log"))) {
              files.add(
                  new ListedFile(
                      file, attributes.size(), attributes.lastModifiedTime().toInstant()));
            }
            return files.size() > MOST_FILES ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
          }
        });
    return files;
  }

  public static String nameOf(Path path) {
    return path.getFileName() == null ? "" : path.getFileName().toString();
  }

  public static boolean matters(String name) {
    return !isHidden(name) && (SETTINGS.contains(name) || EXTENSIONS.contains(extensionOf(name)));
  }

  public static boolean isHidden(String name) {
    return (name.startsWith(".") && name.length() > 1) || NEVER_SOURCES.contains(name);
  }

  public static String extensionOf(String name) {
    return name.indexOf('.') < 0
        ? ""
        : name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }
}
