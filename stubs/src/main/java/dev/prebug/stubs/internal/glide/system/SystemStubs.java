package dev.prebug.stubs.internal.glide.system;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.journal.Entry.Log.Level;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.query.QueryOperator;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.automation.JobScheduler;
import dev.prebug.stubs.internal.glide.platform.JavaList;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.ScriptEncodings;
import dev.prebug.stubs.internal.glide.platform.SystemLog;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.platform.UserSession;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.glide.record.RecordWriter;
import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.internal.js.ScriptValues;
import dev.prebug.stubs.internal.js.syntax.ScriptParser;
import dev.prebug.stubs.internal.js.syntax.ScriptSyntaxException;
import dev.prebug.stubs.load.Export;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The part of {@code gs} that is not about dates, encoding or the user. */
public final class SystemStubs implements StubProvider {
  private static final String GLOBAL_SOURCE = "*** Script";
  private static final Pattern SUBSTITUTION = Pattern.compile("%[sdifoc]");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\d{1,3})}");

  @Override
  public void register(Stubs stubs) {
    StubType<Object> gs = stubs.type("gs");
    logging(gs, stubs.type("console"));
    messages(gs);
    gs.staticMethod("getProperty", SystemStubs::property)
        .staticMethod(
            "getEscapedProperty",
            call ->
                property(call) instanceof String text
                    ? ScriptEncodings.escapeMarkup(text)
                    : call.raw(1))
        .staticVoidMethod("setProperty", SystemStubs::setProperty)
        .staticMethod("nil", call -> call.string(0, "").isEmpty())
        .staticMethod("generateGUID", call -> Platform.of(call).newSysId())
        .staticVoidMethod(
            "sleep",
            call -> Platform.of(call).sleep(Duration.ofMillis(Math.max(0, call.integer(0)))))
        .staticMethod("include", SystemStubs::include)
        .staticMethod("getCurrentApplicationId", SystemStubs::applicationId)
        .staticMethod("getCallerScopeName", call -> call.context(Sandbox.class).callerScope())
        .staticMethod("getScriptError", SystemStubs::scriptError)
        .staticMethod("isValidScript", call -> scriptError(call) == null)
        .staticMethod("tableExists", SystemStubs::tableExists)
        .staticMethod("getDisplayColumn", call -> table(call).displayColumn().name())
        .staticMethod("getDisplayValueFor", SystemStubs::displayValueFor)
        .staticMethod(
            "getCurrentScopeName",
            call -> call.scope().equals(Sandbox.GLOBAL) ? "rhino.global" : call.scope())
        .staticMethod("executeNow", SystemStubs::executeNow)
        .staticVoidMethod("workflowFlush", SystemStubs::flushTriggers)
        .globalOnly("sleep", "log", "logWarning", "logError", "print");
    stubs
        .type("SncTriggerSynchronizer")
        .staticMethod("executeNow", SystemStubs::executeNow)
        .globalOnly();
  }

  private static void logging(StubType<Object> gs, StubType<Object> console) {
    for (Level level : Level.values()) {
      String name = level.name().toLowerCase(Locale.ROOT);
      gs.staticVoidMethod(name, call -> log(level, format(call.string(0), call, 1), call));
      console.staticVoidMethod(name, call -> log(level, substitute(call, 0), call));
    }
    Map.of("log", Level.INFO, "logWarning", Level.WARN, "logError", Level.ERROR)
        .forEach(
            (name, level) ->
                gs.staticVoidMethod(
                    name,
                    call ->
                        call.context(SystemLog.class)
                            .write(level, call.string(0), call.string(1, GLOBAL_SOURCE))));
    gs.staticVoidMethod("print", call -> Platform.of(call).log(Level.INFO, call.string(0)));
    console
        .staticVoidMethod("log", call -> log(Level.INFO, substitute(call, 0), call))
        .staticVoidMethod(
            "assert",
            call -> {
              if (!call.bool(0)) {
                log(Level.ERROR, substitute(call, 1), call);
              }
            });
    gs.staticMethod("isDebugging", call -> false);
  }

  private static void log(Level level, String text, Call call) {
    call.context(SystemLog.class)
        .write(level, text, call.scope().equals(Sandbox.GLOBAL) ? GLOBAL_SOURCE : call.scope());
  }

  /** Fills %s and the like as a console does, and appends the values that are left. */
  private static String substitute(Call call, int from) {
    Deque<String> values = new ArrayDeque<>(texts(call, from));
    values.push(
        SUBSTITUTION
            .matcher(requireNonNullElse(values.poll(), ""))
            .replaceAll(
                found -> {
                  String value = requireNonNullElse(values.poll(), found.group());
                  return found.group().equals("%c") && !value.equals("%c")
                      ? ""
                      : Matcher.quoteReplacement(value);
                }));
    return String.join(" ", values);
  }

  private static void messages(StubType<Object> gs) {
    for (String kind : List.of("Info", "Error", "Success", "High", "Moderate", "Low")) {
      gs.staticVoidMethod(
          "add" + kind + "Message",
          call -> Platform.of(call).addMessage(kind.toLowerCase(Locale.ROOT), call.string(0)));
    }
    gs.staticVoidMethod(
            "addMessage", call -> Platform.of(call).addMessage(call.string(0), call.string(1)))
        .staticMethod("getInfoMessages", call -> new JavaList(session(call).messages("info")))
        .staticMethod(
            "getErrorMessages",
            call ->
                call.scope().equals(Sandbox.GLOBAL)
                    ? new JavaList(session(call).messages("error"))
                    : session(call).messages("error"))
        .staticVoidMethod("flushMessages", call -> session(call).flushMessages())
        .staticMethod("getMessage", SystemStubs::message)
        .staticMethod("getMessageLang", SystemStubs::messageInLanguage)
        .staticMethod("getMessageS", call -> message(call).replace("'", "\\'"))
        .staticMethod("getEscapedMessage", call -> ScriptEncodings.escapeMarkup(message(call)))
        .staticVoidMethod(
            "setRedirect", call -> Platform.of(call).addMessage("redirect", call.string(0)))
        .staticVoidMethod(
            "setReturn", call -> Platform.of(call).addMessage("return", call.string(0)));
  }

  private static UserSession session(Call call) {
    return Platform.of(call).session();
  }

  private static String message(Call call) {
    return format(translate(call, session(call).user.language()), call, 1);
  }

  private static String messageInLanguage(Call call) {
    return format(translate(call, call.string(1)), call, 2);
  }

  private static String translate(Call call, String language) {
    return call.context(Export.class).records("sys_ui_message").stream()
        .filter(it -> it.get("key").equals(call.string(0)) && it.get("language").equals(language))
        .map(it -> it.get("message"))
        .findFirst()
        .orElseGet(() -> language.equals("en") ? call.string(0) : translate(call, "en"));
  }

  static String applicationId(Call call) {
    Platform platform = Platform.of(call);
    StoredRow application =
        platform.firstRow(platform.db().table("sys_scope"), "scope", call.scope());
    if (application == null && !call.scope().equals(Sandbox.GLOBAL)) {
      throw call.notModelled(
          "The sys_id of " + call.scope(), "Load the application's sys_app record.");
    }
    return application == null ? Sandbox.GLOBAL : application.sysId();
  }

  private static @Nullable String scriptError(Call call) {
    try {
      ScriptParser.check(call.string(0));
      return null;
    } catch (ScriptSyntaxException e) {
      return e.messageWithPlace();
    }
  }

  /** Fills {0}, {1} and so on from the last arguments, or from one array. */
  private static String format(String template, Call call, int from) {
    if (call.size() <= from) {
      return template;
    }
    List<String> values =
        ScriptValues.isArray(call.raw(from)) ? JavaList.texts(call, from) : texts(call, from);
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            found -> {
              int index = Integer.parseInt(found.group(1));
              return Matcher.quoteReplacement(
                  index < values.size() ? values.get(index) : found.group());
            });
  }

  private static List<String> texts(Call call, int from) {
    return IntStream.range(from, call.size()).mapToObj(call::string).toList();
  }

  private static @Nullable Object property(Call call) {
    Platform platform = Platform.of(call);
    String value = call.context(SystemProperties.class).get(call.string(0));
    if (value != null) {
      return value;
    }
    if (call.isMissing(1)) {
      platform.observe(
          ObservationKind.PROPERTY_NOT_SET, call.string(0), "gs.getProperty returned null");
      return null;
    }
    return call.string(1);
  }

  /** An application can set only the properties of its own scope. */
  private static void setProperty(Call call) {
    String name = call.string(0);
    boolean isForeign =
        !call.scope().equals(Sandbox.GLOBAL)
            && call.context(Export.class).records("sys_properties").stream()
                .anyMatch(
                    it ->
                        it.name().equals(name)
                            && !it.scope().equals(call.scope())
                            && !name.startsWith(call.scope() + "."));
    if (isForeign) {
      Platform.of(call)
          .observe(
              ObservationKind.CROSS_SCOPE_REFUSED,
              name,
              call.scope() + " cannot set another scope's property");
    } else {
      String sysId = call.context(SystemProperties.class).set(name, call.string(1, ""));
      if (!call.isMissing(2)) {
        Platform.of(call)
            .put("sys_properties", Map.of("sys_id", sysId, "description", call.string(2)));
      }
    }
  }

  private static boolean include(Call call) {
    String name = call.string(0);
    if (!name.equals("PrototypeServer") && !call.context(Sandbox.class).include(name)) {
      throw call.notModelled("The Script Include " + name, "Load its file, or add it as a stub.");
    }
    return true;
  }

  private static boolean tableExists(Call call) {
    Platform platform = Platform.of(call);
    boolean exists = platform.db().schema().find(call.string(0)) != null;
    if (!exists) {
      platform.assume("The table " + call.string(0) + " does not exist.");
    }
    return exists;
  }

  private static TableSchema table(Call call) {
    return call.context(Database.class).table(call.string(0));
  }

  private static @Nullable String displayValueFor(Call call) {
    var record = new GlideRecord(Platform.of(call), table(call));
    return record.get("sys_id", call.string(1)) ? record.displayValue(call.string(2)) : null;
  }

  private static void flushTriggers(Call call) {
    Platform platform = Platform.of(call);
    String sysId = GlideRecord.argument(call, 0).sysId();
    if (sysId != null) {
      var triggers = new GlideRecord(platform, platform.db().table("sys_trigger"));
      triggers.query.add("document_key", "=", sysId);
      triggers.query.add("state", "=", "0").or("state", QueryOperator.EQUALS, "");
      call.context(RecordWriter.class).deleteAll(triggers);
    }
  }

  private static @Nullable String executeNow(Call call) {
    return call.context(JobScheduler.class).executeNow(GlideRecord.argument(call, 0));
  }
}
