package dev.prebug.stubs.internal.db.schema;

/** The choices about tables and queries where the platform's documentation is silent. */
public final class DatabaseAssumptions {
  public static final String ROW_ORDER =
      "Row order without orderBy: Rows come in the order in which they were inserted.";
  public static final String EMPTY_SORTS_FIRST =
      "Where empty values sort: Empty values come first in ascending order.";
  public static final String EMPTY_OPERAND =
      "A query for an empty value: Equal to '' or null matches the empty rows.";
  public static final String TRAILING_SPACES =
      "Trailing spaces in a query: Equality ignores trailing spaces.";
  public static final String UNFOLDED_LETTERS =
      "Æ and Ø in a query: They match themselves in either case, not AE or O.";
  public static final String OPERAND_OF_WRONG_TYPE =
      "A query value that does not fit the field's type: It equals no row's value.";
  public static final String PERCENT_SIGN =
      "% in the value of a text operator: It is a percent sign, not a wildcard.";
  public static final String DATE_DIFFERENCE =
      "LESSTHAN: A difference of exactly the given units is not less, although its page says 'no more than'.";
  public static final String KEYWORD_SEARCH =
      "Keyword search: Each word must occur in some text field. There is no stemming or ranking.";
  public static final String BOOLEAN_TEXT =
      "Other text in a true/false field: All but true and 1 is stored as false.";
  public static final String UNREADABLE_TEXT =
      "Unreadable text in a number or date field: It empties the field. A choice's label gives its value.";
  public static final String ROUNDING =
      "More decimals than a decimal field holds: The value is rounded half up.";
  public static final String MONEY =
      "A currency or price: The session's currency is US dollars, and so is a loaded amount, whatever its code.";

  public static final String ISO_DATE_TIME =
      "An ISO timestamp with a T: A date-time field and GlideDateTime read its start and ignore the rest, so it keeps its date and loses its time.";

  public static final String USER_NAME_SPLIT =
      "Writing sys_user.name: The first word becomes the first name and the rest the last name; a lone word is the last name.";

  private DatabaseAssumptions() {}
}
