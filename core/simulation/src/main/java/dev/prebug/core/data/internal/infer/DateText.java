package dev.prebug.core.data.internal.infer;

import dev.prebug.core.data.internal.read.CellText;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A date as someone wrote it. The message of each {@link DateTimeException} completes a sentence
 * that starts with the value.
 *
 * @param year the year
 * @param first the day, unless the month comes first
 * @param second the month, unless the month comes first
 * @param orderIsOpen whether the text leaves open which of the two is the day
 * @param time whatever follows the date
 */
record DateText(int year, int first, int second, boolean orderIsOpen, String time) {
  private static final String REST = "(?:(?:T|,? +)(.+))?";
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)" + REST);
  private static final Pattern COMPACT = Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)");
  private static final Pattern YEAR_LAST =
      Pattern.compile("(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?(\\d{4}|\\d\\d)" + REST);
  private static final Pattern DAY_AND_NAME =
      Pattern.compile(
          "(\\d\\d?)(?:\\.|st|nd|rd|th)?[ -]?(\\p{L}+)\\.?,?[ -]?(\\d{4}|\\d\\d)" + REST);
  private static final Pattern NAME_AND_DAY =
      Pattern.compile("(\\p{L}+)\\.? (\\d\\d?)(?:st|nd|rd|th)?,? (\\d{4})" + REST);
  private static final Pattern TIME =
      Pattern.compile(
          "(?i)(?:kl\\.? ?)?(\\d\\d?)[:.](\\d\\d)(?:[:.](\\d\\d)(?:[.,](\\d{1,9}))?)? ?([AP]M)?"
              + " ?(Z|UTC|[-+]\\d\\d(?::?\\d\\d)?)?");
  private static final Pattern SERIAL = Pattern.compile("\\d{5}([.,]\\d+)?");
  private static final Map<String, Integer> MONTHS = monthNames();

  private static Map<String, Integer> monthNames() {
    Map<String, Integer> names = new HashMap<>();
    for (String language : List.of("en", "nb", "sv", "da", "de")) {
      for (Month month : Month.values()) {
        String name =
            CellText.fold(month.getDisplayName(TextStyle.FULL, Locale.forLanguageTag(language)));
        for (int length = 3; length <= name.length(); length++) {
          names.put(name.substring(0, length), month.getValue());
        }
      }
    }
    return Map.copyOf(names);
  }

  private DateText(int year, int day, int month, String time) {
    this(year, day, month, /* orderIsOpen= */ false, time);
  }

  static DateText parse(String text) {
    Matcher m = YEAR_FIRST.matcher(text);
    if (m.matches()) {
      return new DateText(number(m, 1), number(m, 4), number(m, 3), rest(m, 5));
    }
    if (m.usePattern(YEAR_LAST).matches()) {
      return new DateText(
          year(m, 4), number(m, 1), number(m, 3), /* orderIsOpen= */ true, rest(m, 5));
    }
    if (m.usePattern(COMPACT).matches()) {
      return new DateText(number(m, 1), number(m, 3), number(m, 2), "");
    }
    if (m.usePattern(DAY_AND_NAME).matches()) {
      return new DateText(year(m, 3), number(m, 1), month(m.group(2)), rest(m, 4));
    }
    if (m.usePattern(NAME_AND_DAY).matches()) {
      return new DateText(year(m, 3), number(m, 2), month(m.group(1)), rest(m, 4));
    }
    throw new DateTimeException(
        SERIAL.matcher(text).matches()
            ? "may be a spreadsheet's serial number for a date. Format the cell as a date, or write"
                + " it like 2026-03-31"
            : "is not a date. Write it like 2026-03-31");
  }

  static boolean isDate(String text) {
    try {
      String time = parse(text).time();
      return time.isEmpty() || TIME.matcher(time).matches();
    } catch (DateTimeException e) {
      return false;
    }
  }

  static boolean isUnclearDate(String text) {
    try {
      if (isDate(text)) {
        DateText date = parse(text);
        date.moment(DayMonthOrder.DAY_FIRST);
        return date.orderIsOpen();
      }
      return false;
    } catch (DateTimeException notInTheCalendar) {
      return true;
    }
  }

  /**
   * Returns a date with a year of two digits as one of this century, and any other text as it is.
   * The century only decides whether 00 is a leap year.
   */
  static String withCentury(String text) {
    Matcher m = YEAR_LAST.matcher(text);
    int year = m.matches() ? 4 : m.usePattern(DAY_AND_NAME).matches() ? 3 : 0;
    return year > 0 && m.group(year).length() == 2
        ? new StringBuilder(text).insert(m.start(year), "20").toString()
        : text;
  }

  /** Reads a time of day. A cell stored as a number is refused: 8.25 may mean 8:25 or 8:15. */
  static LocalTime time(String text, boolean isNumber) {
    Matcher m = TIME.matcher(text);
    if (isNumber || !m.matches() || m.group(6) != null) {
      throw new DateTimeException("is not a time");
    }
    return timeOfDay(m);
  }

  /** Returns 1 if the text must have the day first, -1 if the month, and otherwise 0. */
  static int provesDayFirst(String text) {
    Matcher m = YEAR_LAST.matcher(text);
    return m.matches() ? Boolean.compare(number(m, 1) > 12, number(m, 3) > 12) : 0;
  }

  /** Whether a text is a time of day with a colon. With a point, it may be a number. */
  static boolean isTime(String text) {
    return text.indexOf(':') > 0
        && DateOrders.isInCalendar("2000-01-01 " + text, DayMonthOrder.DAY_FIRST);
  }

  /**
   * Writes another date in place of the one in a text. A month's name gives way to ISO's form, or
   * to its English abbreviation where that form would need a century.
   */
  static String respell(String text, LocalDate date, DayMonthOrder order) {
    boolean dayFirst = order == DayMonthOrder.DAY_FIRST;
    int day = date.getDayOfMonth();
    int month = date.getMonthValue();
    Matcher m = YEAR_FIRST.matcher(text);
    if (m.matches()) {
      return replace(m, 1, date.getYear(), 3, month, 4, day);
    }
    if (m.usePattern(YEAR_LAST).matches()) {
      int year = m.group(4).length() == 2 ? date.getYear() % 100 : date.getYear();
      return replace(m, 1, dayFirst ? day : month, 3, dayFirst ? month : day, 4, year);
    }
    if (m.usePattern(COMPACT).matches()) {
      return replace(m, 1, date.getYear(), 2, month, 3, day);
    }
    if (m.usePattern(DAY_AND_NAME).matches() && m.group(3).length() == 2) {
      String name = date.getMonth().getDisplayName(TextStyle.SHORT, Locale.ENGLISH);
      boolean isCapitals = m.group(2).chars().allMatch(Character::isUpperCase);
      return replace(m, 1, day, 3, date.getYear() % 100)
          .replace(m.group(2), isCapitals ? name.toUpperCase(Locale.ROOT) : name);
    }
    return (date + " " + parse(text).time()).strip();
  }

  private static String replace(Matcher date, int... groupsAndNumbers) {
    StringBuilder text = new StringBuilder(date.group());
    for (int i = groupsAndNumbers.length - 2; i >= 0; i -= 2) {
      int group = groupsAndNumbers[i];
      String number = Integer.toString(groupsAndNumbers[i + 1]);
      String zeros = "0".repeat(Math.max(0, date.group(group).length() - number.length()));
      text.replace(date.start(group), date.end(group), zeros + number);
    }
    return text.toString();
  }

  boolean orderMatters() {
    return orderIsOpen && first != second;
  }

  CellTime moment(DayMonthOrder assumed) {
    boolean dayFirst = assumed == DayMonthOrder.DAY_FIRST;
    LocalDate date;
    try {
      date = dayFirst ? LocalDate.of(year, second, first) : LocalDate.of(year, first, second);
    } catch (DateTimeException e) {
      String order = dayFirst ? " with the day first" : " with the month first";
      throw new DateTimeException("is not a day in the calendar" + (orderIsOpen ? order : ""), e);
    }
    if (time.isEmpty()) {
      return new CellTime(date.atStartOfDay(), /* hasTime= */ false, null);
    }
    Matcher m = TIME.matcher(time);
    try {
      if (m.matches()) {
        String offset = rest(m, 6).toUpperCase(Locale.ROOT).replace("UTC", "Z");
        return new CellTime(
            date.atTime(timeOfDay(m)),
            /* hasTime= */ true,
            offset.isEmpty() ? null : ZoneOffset.of(offset));
      }
    } catch (DateTimeException e) {
      throw new DateTimeException("has a time that does not exist", e);
    }
    throw new DateTimeException("does not end in a time. Write it like 2026-03-31 14:30");
  }

  private static LocalTime timeOfDay(Matcher m) {
    int hour = number(m, 1);
    if (m.group(5) != null) {
      if (hour > 12) {
        throw new DateTimeException("Hour " + hour + " with AM or PM");
      }
      hour = hour % 12 + (m.group(5).equalsIgnoreCase("PM") ? 12 : 0);
    }
    int nanos = Integer.parseInt((rest(m, 4) + "000000000").substring(0, 9));
    return LocalTime.of(hour, number(m, 2), m.group(3) == null ? 0 : number(m, 3), nanos);
  }

  private static int year(Matcher m, int group) {
    if (m.group(group).length() < 4) {
      throw new DateTimeException(
          "has a year of two digits, which leaves the century open. Write all four");
    }
    return number(m, group);
  }

  private static int month(String name) {
    Integer month = MONTHS.get(CellText.fold(name));
    if (month == null) {
      throw new DateTimeException("names no month that Prebug knows. Write it like 2026-03-31");
    }
    return month;
  }

  private static int number(Matcher m, int group) {
    return Integer.parseInt(m.group(group));
  }

  private static String rest(Matcher m, int group) {
    return m.group(group) == null ? "" : m.group(group);
  }
}
