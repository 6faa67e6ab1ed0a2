package dev.prebug.e2e.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Masks secrets: those it was told, and whatever stands where secrets usually stand. */
public final class Redactor {
  /** What stands in a secret's place. */
  public static final String MASK = "***";

  // A shorter value, such as the password "test", would be masked all over ordinary text.
  private static final int SHORTEST_LEARNED = 8;
  private static final String WORD =
      "(?:password|passwd|passphrase|pwd|secret|token|api[-_]?key|access[-_]?key|private[-_]?key"
          + "|subscription[-_]key|account[-_]?key|functions[-_]key|credentials?|signature|session[-_]?id)"
          + "(?:[-_]?(?:key|value|hash))?";
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i)" + WORD + "|authorization|cookie|(?:^|[-_])(?:key|pass|auth)$");
  private static final String VALUE = "(\"[^\"\\n]*+\"|'[^'\\n]*+'|[^\\s\"'&;,<>)}\\\\]++)";

  // In each pattern, group 1 is the secret.
  private static final List<Pattern> PLACES =
      Stream.of(
              "://[^\\s/:@\"]{0,200}+:([^\\s/\"]{1,500})@",
              "://([^\\s/:@\"]{16,500}+)@",
              "jdbc:oracle:\\w++:[^\\s/@]++/([^\\s@]++)@",
              "(?:authorization|cookie)\\\\?[\"']? ?[:=] ?\\[?\\\\?[\"']?([^\\r\\n\"'\\\\]++)",
              "\\bBearer ([\\w.~+/=-]{8,}+)",
              "(?<![\\w-])(eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*+)",
              "[?&](?:key|sig|code|auth|pass|jwt|ticket|session)=([^\\s&#\"'<>]++)",
              WORD + "\\\\\" ?: ?\\\\\"([^\"\\\\]++)",
              WORD + "[\"']?(?: ?: ?| = |=)" + VALUE,
              "[-_](?:key|pass)=" + VALUE,
              "(?<![\\w-])--?[\\w-]{0,40}" + WORD + " (?!-)" + VALUE,
              "(?<!\\S)(?:-u|--user)[ =]'?[^\\s:]{1,200}+:([^\\s']++)",
              "\\b(?:mysql|mariadb)[^\\n]{0,200} -p([^\\s']++)",
              "\\b(?:redis-cli[^\\n]{0,200} -a|(?:login|sqlcmd)[^\\n]{0,200} -p) " + VALUE)
          .map(regex -> Pattern.compile(regex, Pattern.CASE_INSENSITIVE))
          .toList();

  // Longest first, so that a secret which contains another is masked whole.
  private final Map<String, Pattern> known =
      new ConcurrentSkipListMap<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  /** Whether a header, variable or field of this name usually holds a secret. */
  public static boolean isSecretName(String name) {
    return SECRET_NAME.matcher(name).find();
  }

  /** The values in the text that stand where secrets usually stand. */
  public static List<String> secretsIn(String text) {
    return PLACES.stream()
        .flatMap(place -> place.matcher(text).results())
        .map(found -> found.group(1).replaceAll("^[\"']|[\"']$", ""))
        .toList();
  }

  /** Masks this value wherever it occurs, also when it is URL-encoded. */
  public void add(String secret) {
    for (String form : List.of(secret, URLEncoder.encode(secret, UTF_8))) {
      known.put(form, Pattern.compile(Pattern.quote(form)));
    }
  }

  /** Masks values that are probably secrets, unless they are too short to tell from other text. */
  public void learn(Collection<String> candidates) {
    for (String candidate : candidates) {
      if (candidate.length() < SHORTEST_LEARNED) {
        continue;
      }
      if (candidate.chars().allMatch(Character::isLetter)) {
        // The password "postgres" must leave "org.postgresql" readable.
        known.putIfAbsent(candidate, Pattern.compile("\\b" + Pattern.quote(candidate) + "\\b"));
      } else {
        add(candidate);
      }
    }
  }

  /** The text with every secret masked. */
  public String redact(String text) {
    String result = redactKnown(text);
    for (Pattern place : PLACES) {
      result = maskGroup(place.matcher(result), result);
    }
    return result;
  }

  /** Masks known values only: for source code, where {@code token: x} is no secret. */
  public String redactKnown(String text) {
    String result = text;
    for (Map.Entry<String, Pattern> secret : known.entrySet()) {
      if (result.contains(secret.getKey())) {
        result = secret.getValue().matcher(result).replaceAll(MASK);
      }
    }
    return result;
  }

  private static String maskGroup(Matcher matcher, String text) {
    var masked = new StringBuilder();
    int copied = 0;
    while (matcher.find()) {
      char first = text.charAt(matcher.start(1));
      int quote = (first == '"' || first == '\'') && matcher.group(1).length() > 1 ? 1 : 0;
      masked.append(text, copied, matcher.start(1) + quote).append(MASK);
      copied = matcher.end(1) - quote;
    }
    return copied == 0 ? text : masked.append(text, copied, text.length()).toString();
  }
}
