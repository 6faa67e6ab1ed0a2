package dev.prebug.mutation.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prebug.mutation.MutationException;
import dev.prebug.mutation.internal.model.ProjectPaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/**
 * The tests that the project's build leaves out. They may reach a live system, so a mutation run
 * leaves them out too, also when it is started from an IDE.
 *
 * @param tags tag expressions
 * @param files Surefire's patterns for files of tests
 */
record BuildExclusions(List<String> tags, List<String> files) {
  private static final String GROUPS = "excludedGroups";

  /** The profiles are those of a plain build. One that is asked for may select the mutation run. */
  private static final String SUREFIRE =
      "(/project | /project/profiles/profile[activation[activeByDefault='true'"
          + " or property[starts-with(name, '!') or starts-with(value, '!')]]])"
          + "/build//plugin[artifactId='maven-surefire-plugin']//configuration/";

  private static final Pattern PROPERTY = Pattern.compile("\\$\\{([^}]+)}");
  private static final Pattern GRADLE =
      Pattern.compile("(?m)^(?:(?!//).)*?excludeTags\\s*\\(?((?:\\s*(['\"])[^'\"\\n]+\\2\\s*,?)+)");

  static BuildExclusions ofThisJvm() {
    return of(ProjectPaths.root(), System.getProperties());
  }

  static BuildExclusions of(Path module, Properties system) {
    try {
      List<Document> poms = pomsFrom(module.resolve("pom.xml"));
      List<String> tags = new ArrayList<>();
      List<String> files = valuesOf(SUREFIRE + "excludes/exclude", poms, system);
      Optional<Properties> fork = settingsOfFork(system.getProperty("sun.java.command", ""));
      if (fork.isPresent()) {
        // Maven has resolved profiles and parents for these. It does not pass on the patterns.
        tags.add(fork.get().getProperty("excludegroups", ""));

      } else {
        tags.addAll(valuesOf(SUREFIRE + GROUPS, poms, system));
        tags.add(property(GROUPS, poms, system));
        tags.addAll(gradleTags(module));
      }
      tags.removeIf(String::isBlank);
      return new BuildExclusions(tags, files);
    } catch (IOException | SAXException | ParserConfigurationException e) {
      throw new MutationException(
          "Cannot tell which tests the build in " + module + " excludes: " + e.getMessage(), e);
    }
  }

  /** Tells whether the patterns exclude a class, or with a name after "#", a method of it. */
  boolean excludes(String className, String method) {
    String path = className.replace('.', '/');
    for (String pattern : files.stream().flatMap(each -> split(each)).toList()) {
      if (pattern.startsWith("%regex[")) {
        if ((path + ".class").matches(pattern.substring(7, pattern.length() - 1))) {
          return true;
        }
        continue;
      }
      String[] parts = pattern.split("#", 2);
      String file = parts[0].replaceFirst("\\.(java|class|\\*)$", "").replace('.', '/');
      if (path.matches("(.*/)?" + regexOf(file))
          && (parts.length == 1 || method.matches(regexOf(parts[1]).replace("\\+", "|")))) {
        return true;
      }
    }
    return false;
  }

  private static Stream<String> split(String patterns) {
    return (patterns.startsWith("%regex[")
            ? Stream.of(patterns)
            : Stream.of(patterns.split(",", -1)))
        .map(String::strip);
  }

  private static String regexOf(String glob) {
    return Pattern.compile("\\*\\*/?|\\W")
        .matcher(glob)
        .replaceAll(
            token ->
                switch (token.group()) {
                  case "**/" -> "(.*/)?";
                  case "**" -> ".*";
                  case "*" -> "[^/]*";
                  case "?" -> ".";
                  default -> Matcher.quoteReplacement("\\" + token.group());
                });
  }

  /** Surefire starts a fork with a folder, and then the names of its files of settings. */
  private static Optional<Properties> settingsOfFork(String command) throws IOException {
    Matcher fork =
        Pattern.compile("(?:surefirebooter\\S*\\.jar|ForkedBooter) (.+) \\S+-jvmRun\\d+ (\\S+).*")
            .matcher(command);
    Path file = fork.find() ? Path.of(fork.group(1), fork.group(2)) : null;
    if (file == null || !Files.isRegularFile(file)) {
      return Optional.empty();
    }
    Properties settings = new Properties();
    try (InputStream in = Files.newInputStream(file)) {
      settings.load(in);
    }
    return Optional.of(settings);
  }

  /** Returns a POM and its parents, as far as they lie in the folders above. */
  private static List<Document> pomsFrom(Path pom)
      throws IOException, SAXException, ParserConfigurationException {
    List<Document> poms = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (Path file = pom; Files.isRegularFile(file) && seen.add(ProjectPaths.real(file)); ) {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      Document document = factory.newDocumentBuilder().parse(file.toFile());
      poms.add(document);
      if (textsAt("/project/parent", document).isEmpty()) {
        break;
      }
      Path parent =
          file.resolveSibling(
              textsAt("/project/parent/relativePath", document).stream().findFirst().orElse(".."));
      file = Files.isDirectory(parent) ? parent.resolve("pom.xml") : parent;
    }
    return poms;
  }

  private static List<String> valuesOf(String path, List<Document> poms, Properties system) {
    return poms.stream()
        .flatMap(pom -> textsAt(path, pom).stream())
        .map(
            text ->
                PROPERTY
                    .matcher(text)
                    .replaceAll(
                        name -> Matcher.quoteReplacement(property(name.group(1), poms, system))))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static String property(String name, List<Document> poms, Properties system) {
    return system.getProperty(
        name,
        poms.stream()
            .flatMap(pom -> textsAt("/project/properties/*[name()='" + name + "']", pom).stream())
            .findFirst()
            .orElse(""));
  }

  private static List<String> textsAt(String path, Document pom) {
    try {
      XPath xpath = XPathFactory.newDefaultInstance().newXPath();
      NodeList nodes = (NodeList) xpath.evaluate(path, pom, XPathConstants.NODESET);
      return IntStream.range(0, nodes.getLength())
          .mapToObj(i -> nodes.item(i).getTextContent().strip())
          .toList();
    } catch (XPathExpressionException e) {
      throw new IllegalArgumentException(path, e);
    }
  }

  private static List<String> gradleTags(Path module) throws IOException {
    List<String> tags = new ArrayList<>();
    for (Path file : List.of(module.resolve("build.gradle"), module.resolve("build.gradle.kts"))) {
      if (Files.isRegularFile(file)) {
        GRADLE
            .matcher(new String(Files.readAllBytes(file), UTF_8))
            .results()
            .forEach(call -> tags.add(call.group(1).replaceAll("['\"]", "")));
      }
    }
    return tags;
  }
}
