package dev.prebug.core.bus;

import dev.prebug.core.journal.Journal;

/** A choice made where Microsoft's documents leave the live service's behaviour open. */
enum Assumption {
  DEFAULT_TIMEOUT("a receive without ?timeout waits %s seconds"),
  MISSING_ENTITY("a topic or subscription that does not exist gives %s"),
  LOST_LOCK("settling a message whose lock is lost gives %s"),
  RENEWAL("renewing a lock gives 200"),
  THROTTLING("a throttled request gives 429"),
  SESSION_OVER_REST("a REST receive from a subscription that requires sessions gives 400"),
  SESSION_LOCKS("one receiver holds every session, as session locks are not modelled"),
  ENTRA_ERRORS("a refused bearer token gives 401 with the same XML as a refused SAS token"),
  TOKEN_ERRORS("Entra refuses a token request with OAuth's error and error_description alone"),
  NON_ASCII_HEADER("text outside ASCII in a property header arrives unchanged, as UTF-8"),
  BARE_STRING("a send with an unquoted text in a property header gives 400"),
  DEAD_LETTER_HEADERS(
      "a dead letter read over REST has the headers DeadLetterReason and"
          + " DeadLetterErrorDescription, and its DeliveryCount goes on counting"),
  SCHEDULED_TTL("the time to live of a scheduled message starts when it falls due"),
  ANONYMOUS("requests need no token, although the real service always asks for one");

  private final String text;

  Assumption(String text) {
    this.text = text;
  }

  void recordIn(Journal journal) {
    journal.assume("Service Bus: " + text + ".");
  }

  void recordIn(Journal journal, long setting) {
    journal.assume("Service Bus: " + text.replace("%s", Long.toString(setting)) + ".");
  }
}
