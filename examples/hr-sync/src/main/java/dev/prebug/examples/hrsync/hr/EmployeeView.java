package dev.prebug.examples.hrsync.hr;

import dev.prebug.examples.hrsync.hr.Employment.Status;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What REST shows on a given day, with what the caller asked to have included. */
record EmployeeView(LocalDate today, boolean hrId, boolean ended, boolean future) {
  private static final int DAYS_A_LEAVER_STAYS_VISIBLE = 30;

  record Email(String type, String address, boolean isPrimary) {}

  record Employee(
      @Nullable String hrId,
      String personId,
      @Nullable String managerId,
      String firstName,
      String lastName,
      Division division,
      List<Email> emails,
      List<Employment> employments) {}

  boolean shows(Person person) {
    LocalDate oldest = today.minusDays(DAYS_A_LEAVER_STAYS_VISIBLE);
    return person.hasStarted()
        && (ended || person.employments().stream().anyMatch(e -> !e.endsBefore(oldest)));
  }

  Employee of(Person person) {
    return new Employee(
        hrId ? person.hrId() : null,
        person.personId(),
        person.managerId(),
        person.firstName(),
        person.lastName(),
        person.division(),
        List.of(
            new Email("work", person.workEmail(), true),
            new Email("private", person.privateEmail(), false)),
        person.employments().stream().filter(this::includes).toList());
  }

  private boolean includes(Employment employment) {
    return employment.status() == Status.PENDING
        ? future
        : ended || !employment.endsBefore(today.minusDays(1));
  }
}
