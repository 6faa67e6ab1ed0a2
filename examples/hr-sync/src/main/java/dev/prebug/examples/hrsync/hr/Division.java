package dev.prebug.examples.hrsync.hr;

/** A part of the company: a number on the bus, and its name over REST. */
public enum Division {
  ADM,
  TEK,
  SAL,
  OPS
}
