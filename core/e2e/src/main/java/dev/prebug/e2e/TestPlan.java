package dev.prebug.e2e;

import static java.util.stream.Collectors.joining;

import dev.prebug.e2e.internal.Text;
import dev.prebug.e2e.internal.evidence.RunFolder;
import dev.prebug.e2e.report.AttemptResult;
import dev.prebug.e2e.report.Problem;
import dev.prebug.e2e.report.TestResult;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/** What all attempts of one test have in common. */
record TestPlan(
    String id,
    String name,
    String rerun,
    Settings settings,
    RunFolder folder,
    EnvironmentDefinition definition,
    RunningEnvironment environment,
    Optional<KnownError> knownError,
    Pattern knownErrorPattern,
    Optional<Pattern> expectedLog) {

  static TestPlan of(ExtensionContext context, Run run) {
    Method method = context.getRequiredTestMethod();
    Class<?> testClass = context.getRequiredTestClass();
    RunFolder folder = run.folder();
    Run.Declared declared = run.environment(definitionOf(context));
    Optional<KnownError> knownError = AnnotationSupport.findAnnotation(method, KnownError.class);
    if (knownError.isPresent() && knownError.get().value().isBlank()) {
      throw new ExtensionConfigurationException("@KnownError must say what is wrong");
    }
    Optional<Pattern> expectedLog =
        AnnotationSupport.findAnnotation(method, ExpectLog.class)
            .map(expect -> Text.regex(expect.value(), 0, "@ExpectLog"));
    if (expectedLog.isPresent() && expectedLog.get().matcher("").find()) {
      throw new ExtensionConfigurationException(
          "@ExpectLog matches empty text, so it would hide every error");
    }
    String displayName = context.getDisplayName();
    return new TestPlan(
        id(context),
        testClass.getSimpleName()
            + ": "
            + (displayName.startsWith(method.getName() + "(") ? method.getName() : displayName),
        run.settings().rerun(testClass, method, declared.environment().versions()),
        run.settings(),
        folder,
        declared.definition(),
        declared.environment(),
        knownError,
        Text.regex(knownError.map(KnownError::matching).orElse(""), 0, "@KnownError's matching"),
        expectedLog);
  }

  /** The class and method, with the parameter types only where overloads need them. */
  static String id(ExtensionContext context) {
    Method method = context.getRequiredTestMethod();
    Class<?> testClass = context.getRequiredTestClass();
    long namesakes =
        AnnotationSupport.findAnnotatedMethods(
                testClass, E2eTest.class, HierarchyTraversalMode.TOP_DOWN)
            .stream()
            .filter(other -> other.getName().equals(method.getName()))
            .count();
    String parameters =
        Stream.of(method.getParameterTypes())
            .map(Class::getSimpleName)
            .collect(joining(",", "(", ")"));
    return testClass.getName() + "#" + method.getName() + (namesakes > 1 ? parameters : "");
  }

  /** Whether the known error accounts for all these problems. */
  boolean excuses(List<Problem> problems) {
    return knownError.isPresent()
        && problems.stream()
            .allMatch(
                problem ->
                    problem.kind() != Problem.Kind.ENVIRONMENT
                        && problem.kind() != Problem.Kind.UNREADABLE_LOG
                        && knownErrorPattern
                            .matcher(problem.message() + "\n" + problem.detail())
                            .find());
  }

  TestResult result(AttemptResult attempt) {
    return new TestResult(
        id,
        name,
        knownError.map(KnownError::value).orElse(""),
        environment.redactor().redact(rerun),
        List.of(attempt));
  }

  private static Class<? extends EnvironmentDefinition> definitionOf(ExtensionContext context) {
    for (ExtensionContext level = context; level != null; level = level.getParent().orElse(null)) {
      Optional<E2eEnvironment> found =
          AnnotationSupport.findAnnotation(level.getElement(), E2eEnvironment.class);
      if (found.isPresent()) {
        return found.get().value();
      }
    }
    return Run.Undeclared.class;
  }
}
