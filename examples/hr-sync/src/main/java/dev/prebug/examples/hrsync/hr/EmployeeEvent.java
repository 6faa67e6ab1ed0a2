package dev.prebug.examples.hrsync.hr;

/** The message on the topic. */
record EmployeeEvent(
    Type eventType, String personId, Division division, String workEmail, String privateEmail) {

  enum Type {
    INSERTED,
    UPDATED,
    DELETED
  }

  static EmployeeEvent of(Type type, Person person) {
    return new EmployeeEvent(
        type, person.personId(), person.division(), person.workEmail(), person.privateEmail());
  }
}
