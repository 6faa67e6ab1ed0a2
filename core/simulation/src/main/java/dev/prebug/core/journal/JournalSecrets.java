package dev.prebug.core.journal;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.http.Headers;
import dev.prebug.core.http.Response;
import dev.prebug.support.secrets.SecretNames;
import dev.prebug.support.secrets.Secrets;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The secrets of one simulation, which its timeline, its failures and its reports do not show. It
 * learns them from the journal's headers, addresses, bodies and log lines, and from {@link #add}.
 * The entries themselves keep their text, so that a test can check it.
 */
public final class JournalSecrets {
  /** How many signed tokens are learned on each side of a new text, and at the journal's end. */
  private static final int NEAR = 100;

  /** The message that a script has filled the heap is masked too, so reading must need little. */
  private static final int REMEMBERED_TEXTS = 10_000;

  private final EntryStore entries;
  private final Secrets secrets = new Secrets();
  private final Set<Map.Entry<String, String>> unreadSettings = new LinkedHashSet<>();
  private final Deque<Headers.Header> latestSigned = new ArrayDeque<>();
  private final Set<Map.Entry<String, Integer>> unreadCuts = new LinkedHashSet<>();
  private int signedToLearn;
  private int entriesRead;

  JournalSecrets(EntryStore entries) {
    this.entries = entries;
  }

  /** Masks a value of four characters or more wherever it stands, also escaped or in Base64. */
  public void add(String secret) {
    secrets.add(requireNonNull(secret, "secret"));
  }

  /** Masks the value of a setting if its name, such as {@code hr.api.password}, says to. */
  public synchronized void addIfSecret(String name, String value) {
    unreadSettings.add(Map.entry(name, value));
  }

  /**
   * Notes that a text was cut to a length, as by a column. If the cut goes through a secret, the
   * start that is left is masked too.
   */
  public synchronized void addCut(String whole, int length) {
    unreadCuts.add(Map.entry(whole, length));
  }

  /** Returns a text with {@code ***} for each secret, known by its name, shape or value. */
  public String mask(String text) {
    return upToDate().mask(text);
  }

  /** Returns the values that are known so far. */
  public Set<String> values() {
    return upToDate().values();
  }

  /** Most runs print nothing, so the entries are read only when something is to be masked. */
  private synchronized Secrets upToDate() {
    List<Entry> unread = entries.from(entriesRead);
    entriesRead += unread.size();
    Set<String> texts = new HashSet<>();
    for (Entry entry : unread) {
      if (texts.size() > REMEMBERED_TEXTS) {
        learnAndForget(texts);
      }
      int before = texts.size();
      read(entry, texts);
      if (texts.size() > before) {
        learnLatestSigned();
        signedToLearn = NEAR;
      }
    }
    learnLatestSigned();
    learnAndForget(texts);
    unreadSettings.forEach(setting -> secrets.learnSetting(setting.getKey(), setting.getValue()));
    unreadSettings.clear();
    unreadCuts.forEach(cut -> learnStart(cut.getKey(), cut.getValue()));
    unreadCuts.clear();
    return secrets;
  }

  private void learnStart(String whole, int length) {
    BitSet marks = secrets.find(whole);
    if (marks.get(length)) {
      secrets.add(whole.substring(marks.previousClearBit(length) + 1, length));
    }
  }

  private void learnAndForget(Set<String> texts) {
    texts.forEach(text -> secrets.learn(Secrets.in(text)));
    texts.clear();
  }

  private void read(Entry entry, Set<String> texts) {
    if (entry instanceof Entry.Message message) {
      texts.add(message.body());
      message
          .properties()
          .forEach(
              (name, value) -> {
                if (SecretNames.isSecret(name, value)) {
                  addIfSecret(name, value);
                }
              });
    } else if (entry instanceof Entry.Exchange exchange) {
      texts.add(exchange.request().uri().toString());
      texts.add(exchange.request().body());
      read(exchange.request().headers());
      Response response = exchange.response();
      if (response != null) {
        texts.add(response.body());
        read(response.headers());
      }
    } else if (entry instanceof Entry.Log log) {
      texts.add(log.text());
    } else if (entry instanceof Entry.Note note) {
      texts.add(note.text());
    }
  }

  private void read(Headers headers) {
    for (Headers.Header header : headers.all()) {
      if (header.value().startsWith("SharedAccessSignature ")) {
        readSigned(header);
      } else {
        addIfSecret(header.name(), header.value());
      }
    }
  }

  /**
   * A poller may sign a token for each request, and a year of them would fill the heap. Its shape
   * masks such a token, and a signature that stands alone in a text makes that text a new one. So a
   * long stretch in which no text is new needs none of its tokens learned.
   */
  private void readSigned(Headers.Header header) {
    if (header.equals(latestSigned.peekLast())) {
      return;
    }
    if (signedToLearn > 0) {
      signedToLearn--;
      addIfSecret(header.name(), header.value());
    }
    if (latestSigned.size() == NEAR) {
      latestSigned.removeFirst();
    }
    latestSigned.add(header);
  }

  private void learnLatestSigned() {
    latestSigned.forEach(header -> addIfSecret(header.name(), header.value()));
    latestSigned.clear();
  }
}
