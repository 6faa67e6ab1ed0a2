package dev.prebug.clock;

import java.time.Clock;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/** The extension behind {@link VirtualTime}. Other extensions get the test's clock from it. */
public final class VirtualTimeExtension implements ParameterResolver {
  static final String DEFAULT_START = "2026-01-01T00:00";
  static final String DEFAULT_ZONE = "UTC";

  // On Java 19 and later an executor is AutoCloseable, and JUnit would close a bare one, which
  // would run its remaining tasks after the test.
  private record Holder(VirtualClock clock) {}

  /**
   * Returns the clock of the test that {@code context} belongs to, and creates it on first use.
   * Without {@link VirtualTime} it has that annotation's defaults.
   */
  public static VirtualClock clockOf(ExtensionContext context) {
    if (context.getTestMethod().isEmpty()) {
      throw new ExtensionConfigurationException(
          "Each test has a clock of its own, so there is none for BeforeAll, AfterAll or a"
              + " constructor that runs once for the class. Ask for it in the test or BeforeEach.");
    }
    ExtensionContext.Store store = context.getStore(Namespace.create(VirtualTimeExtension.class));
    Holder holder = store.get(Holder.class, Holder.class);
    if (holder == null) {
      holder = new Holder(VirtualClock.at(startOf(context)));
      store.put(Holder.class, holder);
    }
    return holder.clock();
  }

  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == VirtualClock.class || type == Clock.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return clockOf(context);
  }

  private static ZonedDateTime startOf(ExtensionContext context) {
    Optional<VirtualTime> settings =
        AnnotationSupport.findAnnotation(context.getElement(), VirtualTime.class);
    if (settings.isPresent()) {
      return parse(settings.get().start(), settings.get().zone());
    }
    return context
        .getParent()
        .map(VirtualTimeExtension::startOf)
        .orElseGet(() -> parse(DEFAULT_START, DEFAULT_ZONE));
  }

  private static ZonedDateTime parse(String start, String zoneName) {
    try {
      ZoneId zone = ZoneId.of(zoneName);
      if (!start.contains("T")) {
        return LocalDate.parse(start).atStartOfDay(zone);
      }
      TemporalAccessor time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              start, OffsetDateTime::from, LocalDateTime::from);
      if (time instanceof OffsetDateTime exact) {
        return exact.atZoneSameInstant(zone);
      }
      LocalDateTime local = LocalDateTime.from(time);
      if (zone.getRules().getValidOffsets(local).isEmpty()) {
        throw new DateTimeException("daylight saving skips that time");
      }
      return local.atZone(zone);
    } catch (DateTimeException e) {
      throw new ExtensionConfigurationException(
          ("@VirtualTime(start = \"%s\", zone = \"%s\") is not valid: %s."
                  + " Write it like start = \"2026-03-02T08:00\", zone = \"Europe/Oslo\".")
              .formatted(start, zoneName, e.getMessage()),
          e);
    }
  }
}
