package dev.prebug.stubs.internal.js.reuse;

import com.oracle.truffle.js.nodes.promise.BuiltinPromiseRejectionTracker;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.MainJSAgent;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.Function;
import org.graalvm.polyglot.Context;

/** Contexts that no sandbox uses. Making a realm costs more than all the rest of an instance. */
public final class ContextPool {
  private final BlockingDeque<Lease> idle =
      new LinkedBlockingDeque<>(Runtime.getRuntime().availableProcessors() + 2);
  private final Function<ZoneId, Context> newContext;

  public ContextPool(Function<ZoneId, Context> newContext) {
    this.newContext = newContext;
  }

  /** Returns a context that no script can tell from a new one. */
  public Lease take(ZoneId zone) {
    for (Lease each : idle) {
      if (each.zone.equals(zone) && idle.remove(each)) {
        return each;
      }
    }
    return new Lease(zone);
  }

  /** A context and its realms, which belong to one sandbox at a time. */
  public final class Lease {
    public final Context context;
    private final ZoneId zone;
    private final List<RealmSnapshot> realms = new ArrayList<>();
    private int used;

    private Lease(ZoneId zone) {
      this.zone = zone;
      context = newContext.apply(zone);
      context.initialize("js");
    }

    /** Returns an unused realm of the entered context, the main one first. */
    public JSRealm nextRealm() {
      JSRealm main = JSRealm.getMain(null);
      if (used == realms.size()) {
        realms.add(new RealmSnapshot(used == 0 ? main : main.createChildRealm()));
      }
      if (used == 0) {
        // It holds the jobs and rejections of promises.
        var agent = new MainJSAgent();
        JSContext engine = main.getContext();
        engine.setPromiseRejectionTracker(
            agent,
            new BuiltinPromiseRejectionTracker(
                engine, engine.getLanguageOptions().unhandledRejectionsMode()));
        main.setAgent(agent);
      }
      JSRealm realm = realms.get(used++).realm;
      realm.setAgent(main.getAgent());
      return realm;
    }

    /** Keeps the context if all that scripts did to it can be undone, and otherwise closes it. */
    public void giveBack() {
      if (!realms.subList(0, used).stream().allMatch(RealmSnapshot::restore)) {
        context.close();
        return;
      }
      used = 0;
      while (!idle.offerFirst(this)) {
        Lease oldest = idle.pollLast();
        if (oldest != null) {
          oldest.context.close();
        }
      }
    }
  }
}
