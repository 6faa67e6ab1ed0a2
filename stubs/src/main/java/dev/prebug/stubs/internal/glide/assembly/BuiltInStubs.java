package dev.prebug.stubs.internal.glide.assembly;

import dev.prebug.stubs.internal.glide.cmdb.IdentificationStubs;
import dev.prebug.stubs.internal.glide.datetime.DatePartStubs;
import dev.prebug.stubs.internal.glide.datetime.DateTimeStubs;
import dev.prebug.stubs.internal.glide.datetime.LocalizedDateStubs;
import dev.prebug.stubs.internal.glide.datetime.ScheduleStubs;
import dev.prebug.stubs.internal.glide.datetime.SystemDateStubs;
import dev.prebug.stubs.internal.glide.flow.FlowStubs;
import dev.prebug.stubs.internal.glide.importset.ImportSetStubs;
import dev.prebug.stubs.internal.glide.importset.ImportSourceStubs;
import dev.prebug.stubs.internal.glide.importset.source.ExcelParserStubs;
import dev.prebug.stubs.internal.glide.logic.NotificationEmail;
import dev.prebug.stubs.internal.glide.platform.JavaList;
import dev.prebug.stubs.internal.glide.query.AggregateStubs;
import dev.prebug.stubs.internal.glide.query.DynamicAttributeStubs;
import dev.prebug.stubs.internal.glide.query.GlideQueryStubs;
import dev.prebug.stubs.internal.glide.query.StreamStubs;
import dev.prebug.stubs.internal.glide.record.AttachmentAttributeStubs;
import dev.prebug.stubs.internal.glide.record.AttachmentStubs;
import dev.prebug.stubs.internal.glide.record.ElementStubs;
import dev.prebug.stubs.internal.glide.record.FormStubs;
import dev.prebug.stubs.internal.glide.record.FunctionStubs;
import dev.prebug.stubs.internal.glide.record.QueryStubs;
import dev.prebug.stubs.internal.glide.record.RecordStubs;
import dev.prebug.stubs.internal.glide.rest.AjaxStubs;
import dev.prebug.stubs.internal.glide.rest.ConnectionStubs;
import dev.prebug.stubs.internal.glide.rest.HttpRequestStubs;
import dev.prebug.stubs.internal.glide.rest.InboundRestStubs;
import dev.prebug.stubs.internal.glide.rest.OAuthStubs;
import dev.prebug.stubs.internal.glide.rest.OutboundRestStubs;
import dev.prebug.stubs.internal.glide.system.CertificateStubs;
import dev.prebug.stubs.internal.glide.system.DictionaryStubs;
import dev.prebug.stubs.internal.glide.system.EmailStubs;
import dev.prebug.stubs.internal.glide.system.EncodingStubs;
import dev.prebug.stubs.internal.glide.system.EventStubs;
import dev.prebug.stubs.internal.glide.system.JsonPathStubs;
import dev.prebug.stubs.internal.glide.system.LanguageStubs;
import dev.prebug.stubs.internal.glide.system.SmallUtilityStubs;
import dev.prebug.stubs.internal.glide.system.SystemStubs;
import dev.prebug.stubs.internal.glide.system.TableUtilityStubs;
import dev.prebug.stubs.internal.glide.system.UserStubs;
import dev.prebug.stubs.internal.glide.system.XmlStubs;
import dev.prebug.stubs.internal.js.registry.StubRegistry;
import dev.prebug.stubs.script.StubProvider;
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
            new EventStubs(),
            new SmallUtilityStubs(),
            new JsonPathStubs(),
            new SystemDateStubs(),
            new UserStubs(),
            new EncodingStubs(),
            new CertificateStubs(),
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
            new ConnectionStubs(),
            new OAuthStubs(),
            new IdentificationStubs(),
            new InboundRestStubs(),
            new ImportSetStubs(),
            new ScheduleStubs(),
            new XmlStubs(),
            new HttpRequestStubs(),
            new EmailStubs(),
            NotificationEmail::register,
            new FlowStubs(),
            new DictionaryStubs(),
            new ImportSourceStubs(),
            new ExcelParserStubs(),
            new AjaxStubs())
        .forEach(provider -> provider.register(registry));
    return registry;
  }
}
