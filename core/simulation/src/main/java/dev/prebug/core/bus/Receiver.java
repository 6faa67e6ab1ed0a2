package dev.prebug.core.bus;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Where a Java consumer gets messages: a subscription, or its dead letters. */
public sealed interface Receiver permits Subscription, MessageQueue {
  /** Locks and returns the first message that is available now. Settle it before the lock ends. */
  default Optional<ReceivedMessage> receive() {
    return receive(Duration.ZERO);
  }

  /** Like {@link #receive()}, but lets virtual time pass until a message comes or the wait ends. */
  Optional<ReceivedMessage> receive(Duration longestWait);

  /** Removes and returns the first message that is available now. */
  Optional<ReceivedMessage> receiveAndDelete();

  /** Returns every message that is on its way, waiting or locked, and changes nothing. */
  List<Message> peek();
}
