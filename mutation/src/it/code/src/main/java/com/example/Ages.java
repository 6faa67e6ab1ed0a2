package com.example;

/** The code under test. */
public final class Ages {
  private Ages() {}

  /** Tells whether someone may vote. */
  public static boolean isAdult(int age) {
    return age >= 18;
  }
}
