package dev.prebug.core.producer.internal;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.http.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Lets the finders make the pages on a clock small, and see which were served. */
public final class PageMonitor {
  private static final int LONGEST_LIST_BY_ONES = 4;

  private final Map<String, Integer> sizes = new HashMap<>();
  private Predicate<String> wantsSmallPages = path -> false;
  private Consumer<ServedPage> listener = page -> {};

  /**
   * The items from {@code from} up to {@code to} of a list, as the answer to a request.
   *
   * @param next the parameter that asks for the page after it, such as {@code page=3}
   * @param sizeAsAsked whether the request named a size that the producer grants
   */
  public record ServedPage(
      Request request, List<?> all, int from, int to, String next, boolean sizeAsAsked) {
    /** Returns the items after this page. */
    public List<?> rest() {
      return all.subList(to, all.size());
    }
  }

  private PageMonitor() {}

  public static PageMonitor of(VirtualClock clock) {
    return clock.shared(PageMonitor.class, unused -> new PageMonitor());
  }

  public synchronized void watch(Predicate<String> smallAt, Consumer<ServedPage> told) {
    wantsSmallPages = smallAt;
    listener = told;
  }

  /** Cuts a list that would fit one page into three or more, whose size holds to the last. */
  public synchronized int sizeOf(String path, boolean isFirstPage, int items, int usual) {
    if (!wantsSmallPages.test(path)) {
      return usual;
    }
    if (isFirstPage) {
      int small = items <= LONGEST_LIST_BY_ONES ? 1 : Math.max(2, items / 3);
      sizes.put(path, items > usual ? usual : small);
    }
    return Math.min(usual, sizes.getOrDefault(path, usual));
  }

  public synchronized void served(ServedPage page) {
    listener.accept(page);
  }
}
