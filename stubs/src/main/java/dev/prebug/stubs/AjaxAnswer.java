package dev.prebug.stubs;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a client-callable Script Include answered.
 *
 * @param answer what the function returned, as text, or null if it returned nothing
 * @param items the attributes of each item that it added with {@code newItem}
 */
public record AjaxAnswer(@Nullable String answer, List<Map<String, String>> items) {}
