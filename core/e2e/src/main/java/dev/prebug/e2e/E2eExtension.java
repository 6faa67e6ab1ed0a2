package dev.prebug.e2e;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.platform.commons.support.AnnotationSupport;

/** Filters {@link E2eTest} methods, and turns each into its attempts. */
final class E2eExtension implements ExecutionCondition, TestTemplateInvocationContextProvider {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(E2eExtension.class);

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    if (!supportsTestTemplate(context)) {
      throw new ExtensionConfigurationException(
          "@ExpectLog and @KnownError work only on an @E2eTest. Write that in place of @Test.");
    }
    Optional<Pattern> filter = Settings.of(context).filter();
    if (filter.isEmpty()) {
      return ConditionEvaluationResult.enabled("prebug.filter is not set");
    }
    // An attempt is judged as the test that it belongs to.
    ExtensionContext test =
        context.getParent().filter(parent -> parent.getTestMethod().isPresent()).orElse(context);
    boolean matches =
        Stream.concat(
                Stream.of(TestPlan.id(test), test.getDisplayName()),
                test.getTags().stream().map(tag -> "@" + tag))
            .anyMatch(name -> filter.get().matcher(name).find());
    Run run = run(context);
    if (!matches) {
      return ConditionEvaluationResult.disabled("Does not match prebug.filter=" + filter.get());
    }
    run.filterMatched();
    return ConditionEvaluationResult.enabled("Matches prebug.filter");
  }

  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return AnnotationSupport.isAnnotated(context.getTestMethod(), E2eTest.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    if (context.getExecutionMode() != ExecutionMode.SAME_THREAD) {
      throw new ExtensionConfigurationException(
          "The attempts of an @E2eTest run one after another. Remove @Execution from the method.");
    }
    var schedule = new AttemptSchedule(TestPlan.of(context, run(context)));
    return StreamSupport.stream(
        Spliterators.spliteratorUnknownSize(schedule, Spliterator.ORDERED), false);
  }

  private static Run run(ExtensionContext context) {
    Settings settings = Settings.of(context);
    return requireNonNull(
        context
            .getRoot()
            .getStore(NAMESPACE)
            .getOrComputeIfAbsent(Run.class, key -> new Run(settings), Run.class));
  }
}
