package dev.prebug.stubs.glide.internal;

import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.internal.StubRegistry;
import java.util.stream.Stream;

/** The stubs that every instance starts with. They register as a team's own would. */
public final class BuiltInStubs {
  private static final StubRegistry REGISTRY = register();

  private BuiltInStubs() {}

  /** Returns a copy of the built-in stubs, which the caller may change. */
  public static StubRegistry registry() {
    return REGISTRY.copy();
  }

  private static StubRegistry register() {
    var registry = new StubRegistry();
    Stream.<StubProvider>of(
            new LanguageStubs(),
            JavaList::register,
            new SystemStubs(),
            new SystemDateStubs(),
            new UserStubs(),
            new EncodingStubs(),
            new DateTimeStubs(),
            new DatePartStubs(),
            new LocalizedDateStubs(),
            new RecordStubs(),
            new ElementStubs(),
            new QueryStubs(),
            new AggregateStubs(),
            new FunctionStubs(),
            new DynamicAttributeStubs(),
            new FormStubs(),
            new GlideQueryStubs(),
            new StreamStubs(),
            new TableUtilityStubs(),
            new AttachmentStubs(),
            new AttachmentAttributeStubs(),
            new OutboundRestStubs(),
            new InboundRestStubs(),
            new ImportSetStubs(),
            new ScheduleStubs(),
            new XmlStubs(),
            new HttpRequestStubs(),
            new EmailStubs(),
            new DictionaryStubs(),
            new ImportSourceStubs(),
            new Ajax())
        .forEach(provider -> provider.register(registry));
    return registry;
  }
}
