package dev.prebug.examples.hrsync.hr;

import dev.prebug.core.wire.DotNetName;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One contract. The main position comes first, and the end date is the last day at work. */
public record Employment(
    Status status, LocalDate startDate, @Nullable LocalDate endDate, List<Position> positions) {

  /** Where a contract stands. The service's two daily jobs move it on. */
  public enum Status {
    @DotNetName("Active")
    ACTIVE,
    @DotNetName("Ended")
    ENDED,
    @DotNetName("Pending")
    PENDING
  }

  /** Returns whether the day lies within the contract. */
  public boolean covers(LocalDate day) {
    return !startDate.isAfter(day) && !endsBefore(day);
  }

  boolean endsBefore(LocalDate day) {
    return endDate != null && endDate.isBefore(day);
  }

  Employment with(Status next) {
    return new Employment(next, startDate, endDate, positions);
  }

  Employment with(List<Position> next) {
    return new Employment(status, startDate, endDate, next);
  }

  Employment endingBy(LocalDate lastDay) {
    return endsBefore(lastDay) ? this : new Employment(status, startDate, lastDay, positions);
  }
}
