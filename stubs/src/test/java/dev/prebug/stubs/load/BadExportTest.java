package dev.prebug.stubs.load;

import static dev.prebug.stubs.load.ExportFiles.record;
import static dev.prebug.stubs.load.ExportFiles.recordUpdate;
import static dev.prebug.stubs.load.ExportFiles.unload;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadExportTest {
  @TempDir Path root;
  private ExportFiles files;

  @BeforeEach
  void folder() {
    files = new ExportFiles(root);
  }

  private static AbstractThrowableAssert<?, ?> assertRefused(Path path) {
    return assertThatThrownBy(() -> Export.read(path)).isInstanceOf(ExportException.class);
  }

  private Path zip(String entry, byte[] content, int times) throws IOException {
    Path zip = root.resolve("app.zip");
    try (var out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.setLevel(Deflater.BEST_SPEED);
      out.putNextEntry(new ZipEntry(entry));
      for (int i = 0; i < times; i++) {
        out.write(content);
      }
    }
    return zip;
  }

  @Test
  void aMissingOrEmptyPathIsNamed() {
    assertRefused(root.resolve("nope")).hasMessageContainingAll("no file or folder", "nope");
    assertRefused(root).hasMessageContaining("holds nothing to load");
  }

  @Test
  void truncatedXmlNamesTheFileAndPlace() {
    files.write("ok.js", "1;");
    files.write("cut.xml", "<unload>\n<sys_user>\n<name>Ol");

    assertRefused(root).hasMessageContaining("cut.xml:3:9: cannot be read as XML");
  }

  @Test
  void aBrokenPayloadNamesItsLineInTheOuterFile() {
    files.write("set.xml", unload(record("sys_update_xml", "payload=\n<record_update>\n<a></b>")));

    assertRefused(root).hasMessageContaining("set.xml:4:");
  }

  @Test
  void foreignXmlIsRefusedUnlessItOnlyLiesBesideAnExport() {
    Path pom = files.write("pom.xml", "<?xml version=\"1.0\"?>\n<project/>");
    assertRefused(pom).hasMessageContainingAll("pom.xml:2", "<project>");

    files.write("ok.js", "1;");
    assertThat(Export.read(root).skipped().get("file"))
        .extracting(Skipped::name)
        .containsExactly("pom.xml");

    files.write("update/sys_script_1.xml", "<!DOCTYPE html><html/>");
    assertRefused(root).hasMessageContainingAll("sys_script_1.xml:1", "<html>");
  }

  @Test
  void anExternalEntityIsNeverResolved() {
    Path other = files.write("other.txt", "contents of the other file");
    String xml =
        "<!DOCTYPE unload [<!ENTITY x SYSTEM \"%s\">]><unload><sys_user><name>&x;</name></sys_user></unload>"
            .formatted(other.toUri());

    assertRefused(files.write("a.xml", xml))
        .hasMessageContaining("DOCTYPE")
        .hasMessageNotContaining("contents of");
    assertRefused(files.write("b.xml", unload(record("sys_update_xml", "payload=" + xml))))
        .hasMessageContaining("DOCTYPE");
  }

  @Test
  void endlessNestingIsRefused() {
    assertRefused(files.write("a.xml", "<unload>" + "<a>".repeat(50_000)))
        .hasMessageContaining("100 deep");

    String xml = recordUpdate();
    for (int i = 0; i < 5; i++) {
      xml = unload(record("sys_update_xml", "payload=" + xml));
    }
    assertRefused(files.write("b.xml", xml)).hasMessageContaining("4 deep");
  }

  @Test
  void aRecordThatCannotBeUsedIsNamed() {
    assertRefused(files.update("a.xml", record("sys_dictionary", "name=u_t", "element=Bad Name")))
        .hasMessageContainingAll("a.xml:2", "Bad Name");
    assertRefused(files.update("b.xml", record("sys_db_object", "name=u_t", "extends=u_t")))
        .hasMessageContaining("extend each other");
  }

  @Test
  void settingsThatCannotBeUsedAreNamed() {
    files.write("a/sn_source_control.properties", "path=moved");
    files.write("b/_map.json", "{");

    assertRefused(root.resolve("a")).hasMessageContainingAll("moved", "not there");
    assertRefused(root.resolve("b")).hasMessageContaining("_map.json cannot be read as JSON");
  }

  @Test
  void aZipIsReadAsAFolderAndNothingIsWritten() throws IOException {
    Path zip = zip("app-main/Hr.js", "var Hr = 1;".getBytes(UTF_8), 1);

    assertThat(Export.read(zip).scripts().get(0).file()).isEqualTo(zip.resolve("app-main/Hr.js"));
    assertThat(root.toFile().list()).containsExactly("app.zip");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../out.js", "a/../../out.js", "/out.js", "..\\out.js", "C:/out.js"})
  void aZipEntryOutsideItsFolderIsRefused(String entry) throws IOException {
    assertRefused(zip(entry, new byte[1], 1)).hasMessageContaining("outside its own folder");
  }

  @Test
  void aZipCannotExpandWithoutLimit() throws IOException {
    assertRefused(zip("big.xml", new byte[1 << 20], 257))
        .hasMessageContainingAll("big.xml", "256 MB");
  }

  @Test
  void aBrokenZipIsNamed() {
    assertRefused(files.write("app.zip", "PK half"))
        .hasMessageContaining("app.zip cannot be read as a zip");
  }
}
