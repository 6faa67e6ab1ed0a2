package dev.prebug.core.state;

import dev.prebug.core.journal.Origin;
import org.jspecify.annotations.Nullable;

/**
 * One change to one row.
 *
 * @param table the table's name
 * @param before the row before, or null for an insert
 * @param after the row after, or null for a delete
 * @param origin the line that wrote it, if known
 */
public record Write(
    String table, @Nullable Row before, @Nullable Row after, @Nullable Origin origin) {}
