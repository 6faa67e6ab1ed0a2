package dev.prebug.examples.hrsync.hr;

import dev.prebug.core.data.DataRow;
import dev.prebug.core.data.Dataset;
import dev.prebug.examples.hrsync.hr.Employment.Status;
import java.time.LocalDate;
import java.util.List;

/** Reads the HR system's export. */
final class People {
  private People() {}

  static List<Person> in(Dataset data) {
    return data.table("people").rows().stream().map(People::person).toList();
  }

  private static Person person(DataRow row) {
    LocalDate start = row.date("startDate");
    Position position = new Position(row.text("title"), start, 100);
    return new Person(
        row.text("hrId"),
        row.text("personId"),
        row.isEmpty("managerId") ? null : row.text("managerId"),
        row.text("firstName"),
        row.text("lastName"),
        Division.valueOf(row.text("division")),
        row.text("workEmail"),
        row.text("privateEmail"),
        List.of(new Employment(Status.ACTIVE, start, null, List.of(position))));
  }
}
