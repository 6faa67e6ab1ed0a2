package dev.prebug.stubs.internal.js;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.source.Source;
import dev.prebug.stubs.internal.js.reuse.ContextPool;
import dev.prebug.stubs.internal.js.syntax.LanguageLevel;
import dev.prebug.stubs.internal.js.syntax.ScriptParser;
import dev.prebug.stubs.internal.js.watch.ProbeInstaller;
import dev.prebug.stubs.internal.js.watch.WatchedText;
import dev.prebug.stubs.script.ScriptSource;
import dev.prebug.support.Sha256;
import java.net.URI;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.jspecify.annotations.Nullable;

/** The one GraalJS engine of this JVM, so that all instances share parsed code. */
final class SharedEngine {
  /** A parsed character takes up to some 100 bytes, so the cache keeps to a tenth of the heap. */
  private static final long CACHED_CHARACTERS =
      Math.min(4 << 20, Runtime.getRuntime().maxMemory() / 1000);

  /** What a script costs however short it is, in characters. */
  private static final int OVERHEAD = 200;

  private static final String SCHEME = "prebug";
  private static final AtomicLong CHARACTERS = new AtomicLong();
  private static final Pattern LEXICAL = Pattern.compile("\\b(let|const|class)\\b");

  /** Which probes a script's code gets. Each kind has its own parse. */
  enum Watching {
    NONE,
    COVERAGE,
    VALUES
  }

  /** A script as the engine sees it. The engine keeps its parse for as long as this is held. */
  static final class Prepared {
    private final Source source;
    private final String sha256;
    private final boolean mayHaveLexicals;
    private volatile @Nullable Map<String, Boolean> declarations;

    private volatile @Nullable List<LanguageLevel.Use> features;
    private volatile @Nullable WatchedText watched;

    private Prepared(ScriptSource script, String text, Watching watching) {
      String kind = watching == Watching.VALUES ? ProbeInstaller.TRACED : watching.name();
      // Two files may have the same name and text, and must not be counted as one.
      var uri = URI.create(SCHEME + ":" + kind + "#" + Objects.hashCode(script.file()));
      source = Source.newBuilder("js", text, script.at(1).toString()).uri(uri).build();
      sha256 = script.file() == null ? "" : HexFormat.of().formatHex(Sha256.of(script.text()));
      mayHaveLexicals = LEXICAL.matcher(text).find();
    }

    Source source() {
      return source;
    }

    String sha256() {
      return sha256;
    }

    boolean mayHaveLexicals() {
      return mayHaveLexicals;
    }

    List<LanguageLevel.Use> features() {
      List<LanguageLevel.Use> known = features;
      if (known == null) {
        known = ScriptParser.features(source.getCharacters().toString());
        features = known;
      }
      return known;
    }

    WatchedText watched() {
      WatchedText known = watched;
      if (known == null) {
        known = new WatchedText(source);
        watched = known;
      }
      return known;
    }

    Map<String, Boolean> declarations() {
      Map<String, Boolean> known = declarations;
      if (known == null) {
        known = ScriptParser.declarations(source.getCharacters().toString());
        declarations = known;
      }
      return known;
    }
  }

  private record Key(ScriptSource script, String text, Watching watching) {}

  private static final Engine ENGINE = start();

  /** These have the engine's defaults: no files, host classes, threads or processes. */
  static final ContextPool CONTEXTS =
      new ContextPool(zone -> Context.newBuilder("js").engine(ENGINE).timeZone(zone).build());

  private static final Map<Key, Prepared> SOURCES = new LinkedHashMap<>(64, 0.75f, true);

  private SharedEngine() {}

  private static Engine start() {
    // Test runners pass -ea, and the engine's checks of itself make scripts several times slower.
    Engine.class.getClassLoader().setPackageAssertionStatus("com.oracle.truffle", false);
    Engine engine =
        Engine.newBuilder("js")
            .useSystemProperties(false)
            .allowExperimentalOptions(true)
            .option("engine.WarnInterpreterOnly", "false")
            .option("js.ecmascript-version", Integer.toString(ScriptParser.ECMASCRIPT_YEAR))
            .option("js.load", "false")
            .option("js.print", "false")
            .option("js.console", "false")
            .option("js.graal-builtin", "false")
            .option("js.global-arguments", "false")
            .option("js.shared-array-buffer", "false")
            .option("js.syntax-extensions", "true")
            .option("js.intl-402", "false")
            .option("js.locale", "en-US")
            .option("js.unhandled-rejections", "throw")
            .build();
    requireNonNull(
            engine.getInstruments().get(ScriptInstrument.ID),
            "The sandbox's instrument is not on the class path")
        .lookup(ScriptInstrument.class);
    return engine;
  }

  /** Returns a script of Prebug's own. */
  static Source builtIn(ScriptSource script) {
    return prepare(script, script.text(), Watching.NONE).source();
  }

  /** Tells a script from a text that one has built and run. */
  static boolean isPrepared(Source source) {
    return SCHEME.equals(source.getURI().getScheme());
  }

  static Prepared prepare(ScriptSource script, String text, Watching watching) {
    synchronized (SOURCES) {
      var key = new Key(script, text, watching);
      Prepared prepared = SOURCES.get(key);
      if (prepared == null) {
        prepared = new Prepared(script, text, watching);
        CHARACTERS.addAndGet(OVERHEAD + text.length());
        Iterator<Key> oldest = SOURCES.keySet().iterator();
        while (CHARACTERS.get() > CACHED_CHARACTERS && oldest.hasNext()) {
          CHARACTERS.addAndGet(-OVERHEAD - oldest.next().text().length());
          oldest.remove();
        }
        SOURCES.put(key, prepared);
      }
      return prepared;
    }
  }
}
