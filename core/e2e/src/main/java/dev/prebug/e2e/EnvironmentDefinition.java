package dev.prebug.e2e;

/**
 * Declares an environment once. A run makes one instance, which tests may take as a parameter to
 * reach its URLs, databases and toggles.
 */
public interface EnvironmentDefinition {
  /** Describes the environment. It is called once, and should start nothing itself. */
  Environment environment();
}
