package dev.prebug.core.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.core.data.DataFormat;
import dev.prebug.core.data.DataRow;
import dev.prebug.core.data.Dataset;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetsDocTest {
  @TempDir Path folder;

  @Test
  void reading() throws IOException {
    Files.writeString(folder.resolve("people.csv"), "personId;start;end\n0018575400;25.03.2026;\n");

    Dataset data = Dataset.read(folder);
    DataRow person = data.table("people").rows().get(0);

    assertThat(person.text("personId")).isEqualTo("0018575400");
    assertThat(person.date("start")).isEqualTo("2026-03-25");
    assertThat(person.optionalDate("end")).isEmpty();
  }

  @Test
  void format() throws IOException {
    Files.writeString(
        folder.resolve("people.csv"),
        "name;start\nÅse;01/02/2026\n",
        Charset.forName("windows-1252"));

    DataFormat format =
        DataFormat.builder().charset(Charset.forName("windows-1252")).dayFirst().build();
    Dataset data = Dataset.read(folder, format);

    assertThat(data.table("people").rows().get(0).date("start")).isEqualTo("2026-02-01");
  }
}
