package dev.prebug.stubs.internal.glide.assembly;

import dev.prebug.stubs.internal.glide.automation.EventQueue;
import dev.prebug.stubs.internal.glide.automation.InheritedRoles;
import dev.prebug.stubs.internal.glide.automation.JobRows;
import dev.prebug.stubs.internal.glide.automation.JobScheduler;
import dev.prebug.stubs.internal.glide.automation.KeptHistory;
import dev.prebug.stubs.internal.glide.automation.RuleRunner;
import dev.prebug.stubs.internal.glide.automation.RunnableScripts;
import dev.prebug.stubs.internal.glide.calibration.CalibrationInstaller;
import dev.prebug.stubs.internal.glide.flow.FlowContexts;
import dev.prebug.stubs.internal.glide.importset.DataSources;
import dev.prebug.stubs.internal.glide.importset.ImportSetApi;
import dev.prebug.stubs.internal.glide.importset.ImportSets;
import dev.prebug.stubs.internal.glide.logic.DataPolicies;
import dev.prebug.stubs.internal.glide.logic.LogicGuard;
import dev.prebug.stubs.internal.glide.logic.Notifications;
import dev.prebug.stubs.internal.glide.logic.StandIns;
import dev.prebug.stubs.internal.glide.platform.AccessRestrictions;
import dev.prebug.stubs.internal.glide.platform.InstanceSettings;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.ScriptIncludes;
import dev.prebug.stubs.internal.glide.platform.SystemLog;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.record.AccessChecks;
import dev.prebug.stubs.internal.glide.record.AttachmentContents;
import dev.prebug.stubs.internal.glide.record.ComputedColumns;
import dev.prebug.stubs.internal.glide.record.GlideDatabaseHost;
import dev.prebug.stubs.internal.glide.record.PasswordTexts;
import dev.prebug.stubs.internal.glide.record.RecordWriter;
import dev.prebug.stubs.internal.glide.rest.AttachmentApi;
import dev.prebug.stubs.internal.glide.rest.Connections;
import dev.prebug.stubs.internal.glide.rest.InboundRouter;
import dev.prebug.stubs.internal.glide.rest.OAuthTokens;
import dev.prebug.stubs.internal.glide.rest.OutboundRouter;
import dev.prebug.stubs.internal.glide.rest.TableApi;
import dev.prebug.stubs.internal.glide.system.UserPreferences;
import dev.prebug.stubs.load.internal.UnrunLogic;
import java.nio.file.Path;
import java.util.List;

/** Builds an instance: the platform, each of its services, and what was loaded. */
public final class InstanceAssembler {
  private InstanceAssembler() {}

  /** Starts an instance whose export was read from these paths. No script runs. */
  public static Platform assemble(InstanceSettings settings, List<Path> roots) {
    var platform = new Platform(settings, base -> base.add(new GlideDatabaseHost(base)));
    platform.add(platform.db());
    platform.add(platform.sandbox());
    platform.add(settings.export());
    platform.add(new ScriptIncludes());
    platform.add(new SystemLog(platform));
    platform.add(new RunnableScripts());
    platform.add(new AttachmentContents());
    platform.add(new UserPreferences());
    platform.add(new AccessChecks());
    platform.add(new AccessRestrictions(platform));
    platform.add(new PasswordTexts(platform));
    platform.add(new StandIns(platform));
    platform.add(new ComputedColumns(platform));
    var events = platform.add(new EventQueue(platform));
    platform.add(new JobScheduler(platform));
    platform.add(new OutboundRouter(platform));
    platform.add(new Connections(platform));
    platform.add(new OAuthTokens(platform));
    var properties = platform.add(new SystemProperties(platform));
    var rules = platform.add(new RuleRunner(platform));
    var writer = platform.add(new RecordWriter(platform, rules));
    var imports = platform.add(new ImportSets(platform));
    var sources = platform.add(new DataSources(platform));
    var inbound = platform.add(new InboundRouter(platform));
    writer.afterInsert(imports::inserted);
    writer.afterInsert(events::inserted);
    writer.afterInsert(AttachmentApi::createFromQueue);
    rules.addEngine(new KeptHistory(platform));
    InheritedRoles.follow(platform, writer);
    writer.onWrite(platform.add(new JobRows(platform, sources::runScheduled)));
    inbound.mount(
        ImportSetApi.PATH,
        request -> new ImportSetApi(platform, imports, properties).answer(request));
    settings.export().calibration().ifPresent(it -> CalibrationInstaller.install(platform, it));

    inbound.mount(TableApi.PATH, request -> new TableApi(platform, request).answer());
    inbound.mount(AttachmentApi.PATH, request -> new AttachmentApi(platform, request).answer());
    ExportInstaller.install(platform, settings.export(), roots);
    DataPolicies.install(platform);
    List<UnrunLogic> unrun = ExportCache.logic(settings.export());
    LogicGuard.install(platform, unrun);
    platform.add(new FlowContexts(platform, ExportCache.actions(settings.export()), unrun));
    Notifications.install(platform);
    return platform;
  }
}
