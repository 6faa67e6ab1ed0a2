package dev.prebug.core.bus;

/** What a key or token allows. */
public enum Right {
  /** Receiving and settling; the role Data Receiver. */
  LISTEN,
  /** Sending; the role Data Sender. */
  SEND,
  /** Everything; the role Data Owner. */
  MANAGE
}
