package dev.prebug.stubs.internal.glide.rest;

import dev.prebug.stubs.internal.glide.platform.AccessRestrictions;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.internal.js.ScriptValues;
import dev.prebug.stubs.script.ScriptSource;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.Stubs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The server side of GlideAjax: the call of a Script Include, its request and its answer. */
public final class AjaxStubs implements StubProvider {
  private record Parameters(Map<String, String> values) {}

  private record Element(String name, Map<String, String> attributes) {}

  /** The XML answer: its root element, then its items. */
  private record Document(List<Element> elements) {}

  @Override
  public void register(Stubs stubs) {
    stubs
        .type("GlideServletRequest", Parameters.class)
        .method("getParameter", (request, call) -> request.values.get(call.string(0)));
    stubs
        .type("AjaxDocument", Document.class)
        .method("getDocumentElement", (document, call) -> document.elements.get(0))
        .method(
            "newItem",
            (document, call) -> {
              var item = new Element(call.string(0), new LinkedHashMap<>());
              document.elements.add(item);
              return item;
            });
    stubs
        .type("AjaxElement", Element.class)
        .voidMethod(
            "setAttribute",
            (element, call) -> element.attributes.put(call.string(0), call.string(1, "")))
        .method(
            "getAttribute", (element, call) -> element.attributes.getOrDefault(call.string(0), ""));
  }

  /** Returns the attributes of the answer's root element, and then those of each item. */
  public static List<Map<String, String>> call(
      Platform platform, String include, String function, Map<String, String> parameters) {
    if (!include.matches("[\\w$]+(\\.[\\w$]+)?")) {
      throw new IllegalArgumentException("'" + include + "' is not the name of a Script Include");
    }
    Map<String, String> all = new HashMap<>(parameters);
    all.put("sysparm_name", function);
    var root = new Element("xml", new LinkedHashMap<>());
    var document = new Document(new ArrayList<>(List.of(root)));
    Map<String, @Nullable Object> variables = new LinkedHashMap<>();
    variables.put("g_request", new Parameters(all));
    variables.put("g_document", document);
    String scope =
        include.contains(".") ? include.substring(0, include.indexOf('.')) : Sandbox.GLOBAL;
    platform
        .service(AccessRestrictions.class)
        .requireOpen(
            AccessRestrictions.INCLUDE,
            include.contains(".") ? include : scope + "." + include,
            "client_callable");
    var script =
        ScriptSource.of("GlideAjax", "new " + include + "(g_request, g_document).process()");
    Object answer = platform.sandbox().run(script, scope, variables);
    if (!ScriptValues.isNullish(answer)) {
      root.attributes.put("answer", ScriptValues.text(answer));
    }
    return document.elements.stream().map(Element::attributes).toList();
  }
}
