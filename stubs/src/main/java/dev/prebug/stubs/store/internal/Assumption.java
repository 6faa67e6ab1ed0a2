package dev.prebug.stubs.store.internal;

/** The choices made here where the platform's documentation is silent. */
public enum Assumption {
  ROW_ORDER("Row order without orderBy", "Rows come in the order in which they were inserted."),
  EMPTY_SORTS_FIRST("Where empty values sort", "Empty values come first in ascending order."),
  EMPTY_OPERAND("A query for an empty value", "Equal to '' or null matches the empty rows."),
  TRAILING_SPACES("Trailing spaces in a query", "Equality ignores trailing spaces."),
  UNFOLDED_LETTERS("Æ and Ø in a query", "They match themselves in either case, not AE or O."),
  OPERAND_OF_WRONG_TYPE(
      "A query value that does not fit the field's type", "It equals no row's value."),
  PERCENT_SIGN("% in the value of a text operator", "It is a percent sign, not a wildcard."),
  DATE_DIFFERENCE(
      "MORETHAN and LESSTHAN", "The difference is counted in whole units, rounded down."),
  KEYWORD_SEARCH(
      "Keyword search",
      "Each word must occur in some text field. There is no stemming or ranking."),
  BOOLEAN_TEXT("Other text in a true/false field", "All but true and 1 is stored as false."),
  NUMBER_TEXT(
      "Text in a number field", "A choice's label gives its value. Other text empties the field."),
  ROUNDING("More than two decimals in a decimal field", "The value is rounded half up."),
  LARGE_INTEGER(
      "A value beyond 32 bits in an integer field",
      "It is kept. The platform's column may not hold it."),
  THOUSANDS(
      "The display value of a number",
      "It has commas between thousands, unless the field has the attribute format=none."),
  ISO_DATE_TIME(
      "An ISO 8601 value (with T) in a date-time field", "The date is kept and the time is lost."),
  DATE_TEXT("Unreadable text in a date field", "It empties the field."),
  DUPLICATE_KEY("A duplicate in a unique field", "The write fails and returns null."),
  USER_NAME_SPLIT(
      "Writing sys_user.name",
      "The first word becomes the first name and the rest the last name; a lone word is the last name.");

  final String topic;
  final String choice;

  Assumption(String topic, String choice) {
    this.topic = topic;
    this.choice = choice;
  }

  public String topic() {
    return topic;
  }

  public String choice() {
    return choice;
  }
}
