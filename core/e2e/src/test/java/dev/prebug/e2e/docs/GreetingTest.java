package dev.prebug.e2e.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.prebug.e2e.Attempt;
import dev.prebug.e2e.E2eTest;
import java.util.concurrent.CompletableFuture;

class GreetingTest {
  @E2eTest
  void greetsInTheBackground(Attempt attempt) {
    var greeting = CompletableFuture.supplyAsync(() -> "hello");

    attempt.await("the greeting is ready", greeting::isDone);

    assertEquals("hello", greeting.join());
  }
}
