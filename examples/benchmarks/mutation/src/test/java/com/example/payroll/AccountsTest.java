package com.example.payroll;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class AccountsTest {
  @Test
  void acceptsALuhnNumber() {
    assertTrue(Accounts.passesLuhn("79927398713"));
  }

  @Test
  void refusesOtherNumbers() {
    assertFalse(Accounts.passesLuhn("79927398710"));
    assertFalse(Accounts.passesLuhn("7992x"));
  }

  @Test
  void acceptsAnIban() {
    assertTrue(Accounts.isIban("GB82 WEST 1234 5698 7654 32"));
  }

  @Test
  void refusesOtherIbans() {
    assertFalse(Accounts.isIban("GB83 WEST 1234 5698 7654 32"));
    assertFalse(Accounts.isIban("GB82"));
  }

  @Test
  void masksANumber() {
    assertEquals("**** **** 9012", Accounts.masked("123456789012"));
  }
}
