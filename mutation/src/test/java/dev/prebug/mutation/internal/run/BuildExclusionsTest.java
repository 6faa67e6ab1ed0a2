package dev.prebug.mutation.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildExclusionsTest {
  @TempDir Path folder;

  @Test
  void readsSurefiresSettingsFromAPomAndItsParent() throws IOException {
    Files.writeString(
        folder.resolve("pom.xml"),
        """
        <project xmlns="http://maven.apache.org/POM/4.0.0">
          <properties><skipped>live, slow</skipped></properties>
          <build><pluginManagement><plugins><plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <excludedGroups>${skipped}</excludedGroups>
              <excludes>
                <exclude>**/*LiveTest.java</exclude>
                <exclude>**/e2e/**, com.example.PayTest#sends*+calls</exclude>
                <exclude>%regex[.*(Cat|Dog)Test.*]</exclude>
              </excludes>
            </configuration>
          </plugin></plugins></pluginManagement></build>
        </project>
        """);
    Path module = Files.createDirectory(folder.resolve("module"));
    Files.writeString(module.resolve("pom.xml"), "<project><parent/></project>");

    BuildExclusions build = BuildExclusions.of(module, new Properties());

    assertThat(build.tags()).containsExactly("live, slow");
    assertThat(List.of("com.example.BankLiveTest", "com.e2e.web.PayTest", "com.DogTest"))
        .allMatch(name -> build.excludes(name, "any"));
    assertThat(build.excludes("com.example.PayTest", "sendsMail")).isTrue();
    assertThat(build.excludes("com.example.PayTest", "calls")).isTrue();
    assertThat(build.excludes("com.example.PayTest", "adds")).isFalse();
  }

  @Test
  void readsTheProfilesThatAPlainBuildHas() throws IOException {
    String profile =
        """
        <profile><activation><property><name>%s</name></property></activation>
          <build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId>
            <configuration><excludes><exclude>%s</exclude></excludes></configuration>
          </plugin></plugins></build></profile>
        """;
    Files.writeString(
        folder.resolve("pom.xml"),
        "<project><profiles>%s%s</profiles></project>"
            .formatted(
                profile.formatted("!live", "**/*LiveTest"),
                profile.formatted("audit", "**/*Test")));

    assertThat(BuildExclusions.of(folder, new Properties()).files())
        .containsExactly("**/*LiveTest");
  }

  @Test
  void readsGradlesTags() throws IOException {
    Files.writeString(
        folder.resolve("build.gradle.kts"),
        "useJUnitPlatform {\n  excludeTags(\"live\", \"slow\")\n  // excludeTags(\"old\")\n}");

    assertThat(BuildExclusions.of(folder, new Properties()).tags()).containsExactly("live, slow");
  }

  @Test
  void notBindsTighterThanAndWhichBindsTighterThanOr() {
    assertThat(TagExpression.parse("a | b & !c"))
        .accepts(Set.of("a", "c"), Set.of("b"))
        .rejects(Set.of("b", "c"), Set.of());
    assertThat(TagExpression.parse("(a, b) & any()")).accepts(Set.of("b")).rejects(Set.of("c"));
    assertThatThrownBy(() -> TagExpression.parse("a &")).hasMessageContaining("'a &'");
  }
}
