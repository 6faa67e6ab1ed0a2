package dev.prebug.examples.hrsync.hr;

import dev.prebug.examples.hrsync.hr.Employment.Status;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Someone in the HR system.
 *
 * @param hrId the HR system's own id
 * @param personId the id from the legacy database
 * @param managerId the manager's HR id
 * @param employments active contracts first, then by start date
 */
public record Person(
    String hrId,
    String personId,
    @Nullable String managerId,
    String firstName,
    String lastName,
    Division division,
    String workEmail,
    String privateEmail,
    List<Employment> employments) {

  /** Sorts the contracts. */
  public Person {
    employments =
        employments.stream()
            .sorted(Comparator.comparing(Employment::status).thenComparing(Employment::startDate))
            .toList();
  }

  /** Returns whether every day from the first contract's start up to {@code day} is covered. */
  public boolean employedWithoutGapUntil(LocalDate day) {
    boolean everyEndIsBridged =
        employments.stream()
            .allMatch(
                e ->
                    e.endDate() == null
                        || !e.endsBefore(day)
                        || employedOn(e.endDate().plusDays(1)));
    return employedOn(day) && everyEndIsBridged;
  }

  /** Returns whether a contract covers the day. */
  public boolean employedOn(LocalDate day) {
    return employments.stream().anyMatch(e -> e.covers(day));
  }

  /** Returns whether a contract is active. */
  public boolean isActive() {
    return employments.get(0).status() == Status.ACTIVE;
  }

  /** Returns whether a contract has been activated. Until then the service shows nothing. */
  public boolean hasStarted() {
    return employments.get(0).status() != Status.PENDING;
  }

  Person with(List<Employment> next) {
    return new Person(
        hrId, personId, managerId, firstName, lastName, division, workEmail, privateEmail, next);
  }

  Person reportingTo(String id) {
    return new Person(
        hrId, personId, id, firstName, lastName, division, workEmail, privateEmail, employments);
  }
}
