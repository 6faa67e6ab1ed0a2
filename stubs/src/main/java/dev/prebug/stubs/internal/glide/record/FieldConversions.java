package dev.prebug.stubs.internal.glide.record;

import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.platform.UnappliedSettings;
import dev.prebug.stubs.load.internal.UnrunLogic.OnUse;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Refuses the values that an instance would change: foreign money, and HTML that it sanitizes. */
final class FieldConversions {
  private static final Pattern FOREIGN_MONEY = Pattern.compile("(?!USD)([A-Z]{3});");

  private static final Pattern TAG = Pattern.compile("<([a-zA-Z!][^\\s/<>]*+)([^>]*+)");
  private static final Pattern ATTRIBUTE =
      Pattern.compile("([^\\s/=]++)(?:\\s*+=\\s*+(\"[^\"]*+\"?|'[^']*+'?|\\S*+))?");
  private static final Pattern FOREIGN_PROTOCOL =
      Pattern.compile("(?i)[\"']?+\\s*+(?!(https?|mailto|data):)[^/?#:]*+:");

  // The sanitizer's default inclusion list, with the attributes of all its elements together.
  private static final Pattern TAGS =
      anyOf(
          """
          a b big blockquote body br button canvas caption center cite code col colgroup dd details
          div dl dt em fieldset figure font form h[1-6] head hr html i img input label legend li
          link map meta noscript ol option p pre samp select shape small span strike strong style
          sub summary sup table tbody td textarea tfoot th thead title tr tt u ul""");
  private static final Pattern ATTRIBUTES =
      anyOf(
          """
          abbr accesskey align alt axis background bgcolor border cellpadding cellspacing char
          charoff charset checked class clear color cols colspan content data-mce-bogus disabled
          face for frame headers height href hspace http-equiv id item(prop|ref|scope|type) label
          lang maxlength multiple name nohref noresize nowrap open readonly rel rows rowspan rules
          scheme scope selected shape size span square src start style summary title type usemap
          valign value vspace width xml:lang xml:space xmlns""");

  private FieldConversions() {}

  private static Pattern anyOf(String words) {
    return Pattern.compile(words.replaceAll("\\s+", "|"), Pattern.CASE_INSENSITIVE);
  }

  static void check(Platform platform, Column column, String text) {
    if (column.isMoney()) {
      platform.unapplied().reach(OnUse.LOCALE);
      Matcher code = FOREIGN_MONEY.matcher(text);
      if (code.lookingAt()) {
        platform
            .unapplied()
            .requireWaiver(
                UnappliedSettings.CURRENCIES,
                "The currency %s in %s".formatted(code.group(1), column),
                "An instance converts the amount when it is read or compared");
      }
    } else if (column.isHtml() && isSanitized(platform, column)) {
      platform.assume(PlatformAssumptions.ALLOWED_HTML);
      String removed = firstRemoved(text);
      if (removed != null) {
        platform
            .unapplied()
            .requireWaiver(
                UnappliedSettings.SANITIZER,
                "Sanitizing " + column,
                "An instance removes " + removed + " from it");
      }
    }
  }

  private static boolean isSanitized(Platform platform, Column column) {
    String all =
        platform
            .service(SystemProperties.class)
            .get("glide." + column.internalType() + ".sanitize_all_fields");
    return !"false".equals(column.attributes().getOrDefault("html_sanitize", all));
  }

  private static @Nullable String firstRemoved(String html) {
    for (Matcher tag = TAG.matcher(html); tag.find(); ) {
      if (!TAGS.matcher(tag.group(1)).matches()) {
        return "the tag <" + tag.group(1) + ">";
      }
      for (Matcher attribute = ATTRIBUTE.matcher(tag.group(2)); attribute.find(); ) {
        String name = attribute.group(1);
        if (!ATTRIBUTES.matcher(name).matches()
            || (name.matches("(?i)href|src")
                && FOREIGN_PROTOCOL.matcher(String.valueOf(attribute.group(2))).lookingAt())) {
          return "the attribute %s of <%s>".formatted(name, tag.group(1));
        }
      }
    }
    return null;
  }
}
