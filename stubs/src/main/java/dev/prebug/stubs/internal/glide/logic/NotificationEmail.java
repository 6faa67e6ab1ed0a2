package dev.prebug.stubs.internal.glide.logic;

import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.platform.UnappliedSettings;
import dev.prebug.stubs.internal.glide.record.GlideElement;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.glide.system.EmailStubs;
import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.script.ScriptSource;
import dev.prebug.stubs.script.Stubs;
import dev.prebug.stubs.store.FieldType;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the e-mail of a notification: its template, variables and mail scripts. */
public final class NotificationEmail {
  private static final Pattern VARIABLE =
      Pattern.compile(
          "\\$\\{(\\{mail_script:[^{}]+}|[^{}]+)}|<mail_script>(.*?)</mail_script>",
          Pattern.DOTALL);
  private static final Pattern LINK =
      Pattern.compile("(?:([\\w.]*)\\.)?(URI|URI_REF)(?:\\+(.*))?", Pattern.DOTALL);
  private static final String JOURNAL_LINES = "glide.email.journal.lines";
  private static final String MAIL_SCRIPT = "mail_script:";

  private record TemplatePrinter(StringBuilder text) {}

  private final Platform platform;
  private final ExportRecord notification;
  private final @Nullable GlideRecord current;
  private final GlideRecord event;
  private final GlideRecord email;

  NotificationEmail(
      Platform platform,
      ExportRecord notification,
      @Nullable GlideRecord current,
      GlideRecord event) {
    this.platform = platform;
    this.notification = notification;
    this.current = current;
    this.event = event;
    email = new GlideRecord(platform, platform.db().table("sys_email"));
  }

  /** Adds the {@code template} of a mail script. */
  public static void register(Stubs stubs) {
    stubs
        .type("TemplatePrinter", TemplatePrinter.class)
        .voidMethod("print", (printer, call) -> printer.text.append(call.string(0)))
        .voidMethod(
            "space",
            (printer, call) ->
                printer.text.append(
                    "&nbsp;".repeat((int) Math.max(0, Math.min(call.integer(0), 1000)))));
  }

  /** Returns the row, not yet stored. What a mail script sets on it wins. */
  GlideRecord to(Set<String> recipients) {
    email.set("recipients", String.join(",", recipients));
    email.set("direct", String.join(",", recipients));
    email.set("user", notification.get("from"));
    email.set("reply_to", notification.get("reply_to"));
    email.set("importance", notification.get("importance"));
    if (current != null) {
      email.set("target_table", current.rowClass().name());
      email.set("instance", current.sysId());
    }
    email.set("subject", fill(text("subject"), false).replaceAll("\\R", " "));
    boolean isPlain = notification.get("content_type").equals("text/plain");
    String body =
        isPlain
            ? fill(text("message_text", "message"), false)
            : fill(inLayout(text("message_html", "message")), true);
    email.set("content_type", isPlain ? "text/plain" : "text/html");
    if (email.get("body") == null) {
      email.set("body", body);
    }
    email.set("body_text", isPlain ? body : fill(text("message_text"), false));
    return email;
  }

  /** Returns the first of these fields that the notification fills, or else its template. */
  private String text(String... fields) {
    return Stream.concat(Stream.of(notification), template().stream())
        .flatMap(record -> Stream.of(fields).map(record::get))
        .filter(text -> !text.isBlank())
        .findFirst()
        .orElse("");
  }

  private Optional<ExportRecord> template() {
    return linked("sysevent_email_template", notification.get("template"));
  }

  private String inLayout(String body) {
    return template()
        .flatMap(template -> linked("sys_email_layout", template.get("email_layout")))
        .map(layout -> layout.get(layout.flag("advanced") ? "advanced_layout" : "layout"))
        .filter(layout -> layout.contains("${notification:body}"))
        .map(layout -> layout.replace("${notification:body}", body))
        .orElse(body);
  }

  private Optional<ExportRecord> linked(String table, String sysId) {
    Optional<ExportRecord> found =
        platform.export().records(table).stream()
            .filter(it -> it.sysId().equals(sysId))
            .findFirst();
    if (found.isEmpty() && !sysId.isEmpty()) {
      platform.assume(
          "The %s of the notification '%s' is not loaded, and adds nothing."
              .formatted(table, notification.name()));
    }
    return found;
  }

  private String fill(String text, boolean isHtml) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1) == null
                        ? run(
                            ScriptSource.of(notification.name(), found.group(2)),
                            notification.scope())
                        : value(found.group(1).strip(), isHtml)));
  }

  private String value(String variable, boolean isHtml) {
    if (variable.startsWith("{")) {
      platform.assume("The text of ${" + variable + "} is not sanitized.");
      return value(variable.substring(1, variable.length() - 1), isHtml);
    }
    if (variable.startsWith(MAIL_SCRIPT)) {
      return mailScript(variable.substring(MAIL_SCRIPT.length()).strip());
    }
    Matcher link = LINK.matcher(variable);
    if (link.matches()) {
      return link(
          link.group(1), link.group(2).equals("URI_REF"), Objects.toString(link.group(3), ""));
    }
    // A journal may be followed by a number of entries.
    String path = variable.replaceFirst("^current\\.", "").replaceFirst(":\\d+$", "");
    if (!path.matches("[a-z0-9_.]+")) {
      platform.assume("The notification variable ${" + variable + "} gives no text.");
      return "";
    }
    GlideRecord record = path.startsWith("event.") ? event : current;
    GlideElement field = record == null ? null : record.element(path.replaceFirst("^event\\.", ""));
    if (field == null) {
      return "";
    }
    String text =
        field.column.internalType().startsWith("journal")
            ? field.journal(entries(variable))
            : field.displayValue() + zoneOf(field);
    return isHtml && !field.column.internalType().endsWith("html") ? escaped(text) : text;
  }

  /** Returns the short name of the zone that follows a time (c_SpecifyingTheTimeZone). */
  private String zoneOf(GlideElement field) {
    String value = field.column.type() == FieldType.DATE_TIME ? field.value() : null;
    LocalDateTime utc = value == null ? null : StoredDates.parse(value);
    if (utc == null
        || "false"
            .equals(platform.service(SystemProperties.class).get("glide.email.append.timezone"))) {
      return "";
    }
    ZoneId zone = platform.zone();
    boolean isSummer = zone.getRules().isDaylightSavings(utc.toInstant(ZoneOffset.UTC));
    return " " + TimeZone.getTimeZone(zone).getDisplayName(isSummer, TimeZone.SHORT, Locale.US);
  }

  private long entries(String variable) {
    var properties = platform.service(SystemProperties.class);
    if (variable.matches(".*:\\d{1,9}")) {
      return Long.parseLong(variable.substring(variable.indexOf(':') + 1));
    }
    return "-1".equals(properties.get(JOURNAL_LINES)) ? -1 : properties.number(JOURNAL_LINES, 3);
  }

  private String link(@Nullable String reference, boolean showsName, String arguments) {
    GlideElement field = current == null || reference == null ? null : current.element(reference);
    StoredRow row = current == null ? null : current.row();
    if (reference != null) {
      row = field == null ? null : platform.db().referenced(field.record.row(), field.column);
    }
    return row == null
        ? ""
        : "<a href=\"%snav_to.do?uri=%s.do%%3Fsys_id=%s%s\">%s</a>"
            .formatted(
                escaped(platform.service(SystemProperties.class).instanceUrl()),
                row.table().name(),
                escaped(row.sysId()),
                escaped(arguments.replace("&amp;", "&").replace("&", "%26")),
                showsName ? escaped(platform.db().displayValue(row)) : "LINK");
  }

  private String mailScript(String name) {
    for (ExportRecord record : platform.export().records("sys_script_email")) {
      ScriptSource script = record.script("script");
      if (record.name().equals(name) && script != null) {
        return run(script, record.scope());
      }
    }
    platform
        .unapplied()
        .requireWaiver(
            UnappliedSettings.MAIL_SCRIPTS,
            "The mail script '" + name + "'",
            "Load it. An instance that lacks it sends no e-mail at all (KB0754244)");
    return "";
  }

  private String run(ScriptSource script, String scope) {
    var printer = new TemplatePrinter(new StringBuilder());
    Map<String, @Nullable Object> variables = new LinkedHashMap<>();
    variables.put("current", current);
    variables.put("template", printer);
    variables.put("email", new EmailStubs.Email(email));
    variables.put("email_action", notification.fields());
    variables.put("event", event);
    platform.sandbox().run(script, scope, variables);
    return printer.text.toString();
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
