package com.example.payroll;

/** Checks of account numbers. */
public final class Accounts {
  private Accounts() {}

  /** Tells whether the last digit is the Luhn check of the others. */
  public static boolean passesLuhn(String number) {
    int sum = 0;
    for (int i = 0; i < number.length(); i++) {
      int digit = number.charAt(number.length() - 1 - i) - '0';
      if (digit < 0 || digit > 9) {
        return false;
      }
      int weighted = i % 2 == 1 ? digit * 2 : digit;
      sum += weighted > 9 ? weighted - 9 : weighted;
    }
    return number.length() > 1 && sum % 10 == 0;
  }

  /** Tells whether an IBAN has a possible length and the right check digits. */
  public static boolean isIban(String text) {
    String iban = text.replace(" ", "");
    if (iban.length() < 15 || iban.length() > 34) {
      return false;
    }
    int rest = 0;
    for (int i = 0; i < iban.length(); i++) {
      char c = iban.charAt((i + 4) % iban.length());
      if (c >= '0' && c <= '9') {
        rest = (rest * 10 + (c - '0')) % 97;
      } else if (c >= 'A' && c <= 'Z') {
        rest = (rest * 100 + (c - 'A' + 10)) % 97;
      } else {
        return false;
      }
    }
    return rest == 1;
  }

  /** Hides all but the last four characters, in groups of four. */
  public static String masked(String number) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < number.length(); i++) {
      if (i > 0 && i % 4 == 0) {
        text.append(' ');
      }
      text.append(i < number.length() - 4 ? '*' : number.charAt(i));
    }
    return text.toString();
  }
}
