package dev.prebug.core.data.internal.infer;

import dev.prebug.core.data.DataException;
import dev.prebug.core.data.DataFormat;
import dev.prebug.core.data.internal.read.CellText;
import dev.prebug.support.Wording;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column of text that reads its cells as other types, in the one format that fits them all. */
public final class TextColumn {
  private final String title;
  private final List<String> values;
  private final BitSet numbers;
  private final IntFunction<String> locations;
  private final DataFormat format;
  private final DateOrders orders;

  /**
   * The column before rows were dropped from it, which has the most evidence of how it is written.
   */
  private final TextColumn whole;

  private @Nullable Evidence dayFirst;
  private @Nullable Evidence decimalPoint;

  /** The first row that can only be read one way, and the first that can only be read the other. */
  private record Evidence(int inFavour, int against) {
    boolean isEmpty() {
      return inFavour < 0 && against < 0;
    }

    @Nullable Boolean verdict() {
      return (inFavour < 0) == (against < 0) ? null : Boolean.valueOf(against < 0);
    }
  }

  TextColumn(
      String title,
      List<String> values,
      BitSet numbers,
      IntFunction<String> locations,
      DataFormat format,
      DateOrders orders,
      @Nullable TextColumn whole) {
    this.whole = whole == null ? this : whole;
    this.title = title;
    this.values = values;
    this.numbers = numbers;
    this.locations = locations;
    this.format = format;
    this.orders = orders;
  }

  TextColumn withValues(List<String> others) {
    BitSet stillNumbers = new BitSet();
    numbers.stream()
        .filter(row -> others.get(row).equals(values.get(row)))
        .forEach(stillNumbers::set);
    return new TextColumn(title, others, stillNumbers, locations, format, orders, null);
  }

  /** Returns a column of other values that are spelled as these are. */
  public TextColumn withValuesAlike(List<String> others) {
    return new TextColumn(
        title, others, numbers, locations, settledFormat(), new DateOrders(List.of()), null);
  }

  /** Returns the order of day and month and the decimal mark, as far as they are known. */
  DataFormat settledFormat() {
    Boolean day = format.dayFirst();
    if (day == null) {
      Evidence evidence = whole.dayFirstEvidence();
      day =
          evidence.isEmpty()
              ? values.stream()
                  .map(orders::isDayFirst)
                  .filter(Objects::nonNull)
                  .findFirst()
                  .orElse(null)
              : evidence.verdict();
    }
    Character mark = format.decimalMark();
    return format(
        day, mark == null ? whole.decimalPointEvidence().verdict() : Boolean.valueOf(mark == '.'));
  }

  static DataFormat format(@Nullable Boolean dayFirst, @Nullable Boolean decimalPoint) {
    DataFormat.Builder format = DataFormat.builder();
    if (dayFirst != null) {
      format = dayFirst ? format.dayFirst() : format.monthFirst();
    }
    return (decimalPoint == null ? format : format.decimalMark(decimalPoint ? '.' : ',')).build();
  }

  /**
   * Returns a cell's date so many days later, spelled as the cell is, with the same time of day.
   * Its year may have two digits.
   */
  public String datePlusDays(int row, int days) {
    String text = values.get(row).strip();
    if (format.dayFirst() == null
        && text.matches("\\d\\d-\\d\\d-\\d\\d( .*)?")
        && isRealDate("20" + text)) {
      throw problem(
          row,
          "may have the year first or last. Write the year with four digits, or use"
              + " DataFormat.builder().dayFirst() or monthFirst()");
    }
    try {
      DateText date = DateText.parse(DateText.withCentury(text));
      DayMonthOrder order = orderOf(row, date);
      return DateText.respell(text, date.moment(order).local().toLocalDate().plusDays(days), order);
    } catch (DateTimeException e) {
      throw problem(row, String.valueOf(e.getMessage()));
    }
  }

  TextColumn only(int[] rows) {
    BitSet kept = new BitSet();
    for (int i = 0; i < rows.length; i++) {
      kept.set(i, numbers.get(rows[i]));
    }
    List<String> some = Arrays.stream(rows).mapToObj(values::get).toList();
    return new TextColumn(title, some, kept, row -> location(rows[row]), format, orders, whole);
  }

  /** Returns the title as it was written. */
  public String title() {
    return title;
  }

  /** Returns the text of every cell. */
  public List<String> values() {
    return values;
  }

  /** Returns whether the file stores a cell as a number. */
  public boolean isNumber(int row) {
    return numbers.get(row);
  }

  /** Returns where a cell stands. */
  public String location(int row) {
    return locations.apply(row);
  }

  /** Returns a failure that names a cell and its value, and goes on with the given words. */
  public DataException problem(int row, String words) {
    return new DataException(location(row) + ": " + Wording.quote(values.get(row)) + " " + words);
  }

  private String required(int row, String type) {
    String value = values.get(row).strip();
    if (value.isEmpty()) {
      throw new DataException(location(row) + ": the cell is empty, but " + type + " is needed");
    }
    return value;
  }

  /** Returns whether a cell is spelled like a date, though it may be an ambiguous one. */
  public boolean looksLikeDate(int row) {
    return !CellText.isDigits(values.get(row)) && DateText.isDate(values.get(row));
  }

  /**
   * Returns whether a text is a day in the calendar, in one order of day and month or the other.
   */
  public static boolean isRealDate(String text) {
    return DateText.isDate(text)
        && Stream.of(DayMonthOrder.values())
            .anyMatch(order -> DateOrders.isInCalendar(text, order));
  }

  /** Returns whether a text is such a day with a year of two digits. */
  public static boolean isShortDate(String text) {
    String full = DateText.withCentury(text);
    return full.length() > text.length() && isRealDate(full);
  }

  /** Returns whether a text is a time of day, such as {@code 14:30}. */
  public static boolean isTime(String text) {
    return DateText.isTime(text);
  }

  /** Returns whether a text is spelled like a date, but one that a column might refuse. */
  public static boolean isUnclearDate(String text) {
    return !CellText.isDigits(text) && DateText.isUnclearDate(text);
  }

  /** Returns a cell as a time of day. */
  public LocalTime time(int row) {
    try {
      return DateText.time(required(row, "a time"), isNumber(row));
    } catch (DateTimeException e) {
      throw problem(row, "is not a time of day. Write it like 14:30");
    }
  }

  /** Returns a cell as a date. */
  public LocalDate date(int row) {
    CellTime moment = moment(row);
    if (moment.offset() != null && !moment.local().toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw problem(
          row, "is an instant, whose date depends on the zone. Read it with instant(...)");
    }
    return moment.local().toLocalDate();
  }

  /** Returns a cell as a date and time without an offset. */
  public LocalDateTime dateTime(int row) {
    CellTime moment = moment(row);
    if (moment.offset() != null) {
      throw problem(row, "has an offset, which would be lost. Read it with instant(...)");
    }
    return moment.local();
  }

  /** Returns a cell as an instant, in the given zone unless it has an offset. */
  public Instant instant(int row, ZoneId zone) {
    CellTime moment = moment(row);
    if (moment.offset() != null) {
      return moment.local().toInstant(moment.offset());
    }
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(moment.local());
    if (moment.hasTime() && offsets.size() != 1) {
      throw problem(
          row,
          (offsets.isEmpty() ? "never occurs" : "occurs twice")
              + " in "
              + zone
              + ", as the clocks"
              + " change. Add an offset such as +01:00");
    }
    return moment.local().atZone(zone).toInstant();
  }

  /** Returns a cell as a date with whatever time and offset it has. */
  public CellTime moment(int row) {
    try {
      DateText date = DateText.parse(required(row, "a date"));
      return date.moment(orderOf(row, date));
    } catch (DateTimeException e) {
      throw problem(row, String.valueOf(e.getMessage()));
    }
  }

  private DayMonthOrder orderOf(int row, DateText date) {
    return DayMonthOrder.dayFirstIf(!date.orderIsOpen() || isDayFirst(row, date));
  }

  private boolean isDayFirst(int row, DateText date) {
    Boolean given = format.dayFirst();
    if (given != null) {
      return given;
    }
    Evidence evidence = whole.dayFirstEvidence();
    whole.refuseMixed(evidence, "has the day first", "has the month first");
    if (evidence.isEmpty() && date.orderMatters()) {
      Boolean elsewhere = orders.isDayFirst(values.get(row).strip());
      if (elsewhere != null) {
        return elsewhere;
      }
      throw problem(
          row,
          "may be "
              + date.moment(DayMonthOrder.DAY_FIRST).local().toLocalDate()
              + " or "
              + date.moment(DayMonthOrder.MONTH_FIRST).local().toLocalDate()
              + ", and no other date in the column tells which. Write it in one of those forms, or"
              + " use DataFormat.builder().dayFirst() or monthFirst()");
    }
    return evidence.against() < 0;
  }

  private synchronized Evidence dayFirstEvidence() {
    if (dayFirst == null) {
      dayFirst = gather(row -> DateText.provesDayFirst(values.get(row).strip()));
    }
    return dayFirst;
  }

  /** Returns a cell as a number. */
  public BigDecimal decimal(int row) {
    String text = required(row, "a number");
    DecimalMark mark =
        isNumber(row) || hasDecimalPoint(row, text) ? DecimalMark.POINT : DecimalMark.COMMA;
    BigDecimal number = NumberText.parse(text, mark);
    if (number == null) {
      boolean fitsOtherMark = NumberText.parse(text, mark.other()) != null;
      throw problem(row, "is not a number" + (fitsOtherMark ? " with a decimal " + mark : ""));
    }
    return number;
  }

  private boolean hasDecimalPoint(int row, String text) {
    Character given = format.decimalMark();
    if (given != null) {
      return given == '.';
    }
    Evidence evidence = whole.decimalPointEvidence();
    whole.refuseMixed(evidence, "takes the point as the decimal mark", "takes the comma");
    if (evidence.isEmpty()) {
      BigDecimal withPoint = NumberText.parse(text, DecimalMark.POINT);
      BigDecimal withComma = NumberText.parse(text, DecimalMark.COMMA);
      if (withPoint != null && withComma != null && withPoint.compareTo(withComma) != 0) {
        throw problem(
            row,
            "may be "
                + withPoint.toPlainString()
                + " or "
                + withComma.toPlainString()
                + ", and no other number in the column tells which. Use"
                + " DataFormat.builder().decimalMark(...)");
      }
    }
    return evidence.against() < 0;
  }

  private synchronized Evidence decimalPointEvidence() {
    if (decimalPoint == null) {
      decimalPoint =
          gather(row -> isNumber(row) ? 0 : NumberText.provesPoint(values.get(row).strip()));
    }
    return decimalPoint;
  }

  private Evidence gather(IntUnaryOperator vote) {
    int inFavour = -1;
    int against = -1;
    for (int row = values.size() - 1; row >= 0; row--) {
      int sign = vote.applyAsInt(row);
      inFavour = sign > 0 ? row : inFavour;
      against = sign < 0 ? row : against;
    }
    return new Evidence(inFavour, against);
  }

  private void refuseMixed(Evidence evidence, String one, String other) {
    if (evidence.inFavour() >= 0 && evidence.against() >= 0) {
      throw problem(
          evidence.inFavour(),
          one
              + ", but "
              + Wording.quote(values.get(evidence.against()))
              + " "
              + other
              + " ("
              + location(evidence.against())
              + "). Write the whole column in one way");
    }
  }

  /** Returns a cell as a whole number. */
  public int integer(int row) {
    try {
      return decimal(row).intValueExact();
    } catch (ArithmeticException e) {
      throw problem(row, "is not a whole number that fits an int");
    }
  }

  /** Returns a cell as yes or no. */
  public boolean bool(int row) {
    Boolean flag = flag(required(row, "true or false"));
    if (flag == null) {
      throw problem(row, "is not true or false. Write true, false, yes, no, ja, nei, 1 or 0");
    }
    return flag;
  }

  /** Returns what a word for yes or no means, and null for any other text. */
  public static @Nullable Boolean flag(String word) {
    return switch (CellText.fold(word)) {
      case "true", "yes", "y", "1", "ja", "j", "sann" -> true;
      case "false", "no", "n", "0", "nei", "nej", "nein", "usann" -> false;
      default -> null;
    };
  }
}
