package dev.prebug.examples.hrsync.hr;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** What a clerk can do in the HR system. People are named by their legacy id. */
public sealed interface HrCommand {
  /** Starts to describe a hire: from today, with no end, and with two equal ids. */
  static Hire hire(String personId) {
    return new Hire(
        personId, personId, "Åse", "Berg", "Engineer", personId + "@home.example", null, null);
  }

  /** A new person with a first contract, which starts today if {@code start} is null. */
  record Hire(
      String personId,
      String hrId,
      String firstName,
      String lastName,
      String title,
      String privateEmail,
      @Nullable LocalDate start,
      @Nullable LocalDate end)
      implements HrCommand {

    /** Sets an HR id that differs from the legacy id. */
    public Hire hrId(String id) {
      return new Hire(personId, id, firstName, lastName, title, privateEmail, start, end);
    }

    /** Sets the name. */
    public Hire named(String first, String last) {
      return new Hire(personId, hrId, first, last, title, privateEmail, start, end);
    }

    /** Sets the job title. */
    public Hire title(String text) {
      return new Hire(personId, hrId, firstName, lastName, text, privateEmail, start, end);
    }

    /** Sets the private address. */
    public Hire privateEmail(String address) {
      return new Hire(personId, hrId, firstName, lastName, title, address, start, end);
    }

    /** Sets the first day. */
    public Hire from(LocalDate day) {
      return new Hire(personId, hrId, firstName, lastName, title, privateEmail, day, end);
    }

    /** Sets the last day, or none. */
    public Hire until(@Nullable LocalDate day) {
      return new Hire(personId, hrId, firstName, lastName, title, privateEmail, start, day);
    }
  }

  /** Another contract: concurrent, back to back, or after a gap. It cannot start in the past. */
  record AddContract(String personId, String title, LocalDate start, @Nullable LocalDate end)
      implements HrCommand {}

  /** Ends every contract by a day that is not in the past. */
  record Terminate(String personId, LocalDate lastDay) implements HrCommand {}

  /** Replaces the main position, from a day that may be in the past. */
  record Promote(String personId, String title, LocalDate since) implements HrCommand {}

  /** Gives a share of the main position's time to another position. */
  record AddPosition(String personId, String title, int percent) implements HrCommand {}

  /** Makes one person report to another. */
  record ChangeManager(String personId, String managersPersonId) implements HrCommand {}
}
