package dev.prebug.stubs.script;

/**
 * Adds or overrides platform APIs. Pass one to {@code ServiceNow.builder().stubs(...)}, or name it
 * in {@code META-INF/services/dev.prebug.stubs.script.StubProvider}. The built-in stubs are
 * providers too. They register first, then listed providers, then the builder's; the last wins.
 */
@FunctionalInterface
public interface StubProvider {
  /** Registers stubs for one new instance. */
  void register(Stubs stubs);
}
