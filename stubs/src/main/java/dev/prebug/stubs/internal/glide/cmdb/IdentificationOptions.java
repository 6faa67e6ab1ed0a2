package dev.prebug.stubs.internal.glide.cmdb;

import java.util.Map;

/** The options of a call. The methods that take none act as if each were off. */
record IdentificationOptions(boolean isEnhanced, Map<?, ?> given) {
  boolean commitsPartly() {
    return comesWithPartialPayloads("partial_commits");
  }

  boolean mergesDuplicates() {
    return comesWithPartialPayloads("deduplicate_payloads");
  }

  boolean isOn(String name) {
    return String.valueOf(given.get(name)).equals("true");
  }

  private boolean comesWithPartialPayloads(String name) {
    return isEnhanced && !(isOff(name) && isOff("partial_payloads"));
  }

  private boolean isOff(String name) {
    return String.valueOf(given.get(name)).equals("false");
  }
}
