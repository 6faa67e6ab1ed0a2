package dev.prebug.stubs.internal.db.schema;

import dev.prebug.stubs.store.FieldDefinition;
import dev.prebug.stubs.store.FieldType;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A field as one table sees it. Its slot is the same in every table that inherits it. */
public class Column {
  /** Starts a function that stands where a field's name would. */
  public static final String FUNCTION = "glidefunction:";

  /** Stands between a dynamic attribute store and an attribute's name. */
  public static final String ATTRIBUTE = "->";

  /** An attribute that stands for the dictionary's read-only option of this name. */
  public static final String STRICT_READ_ONLY = "strict_read_only";

  /** An attribute that stands for the dictionary's field of this name: true, or script. */
  public static final String DYNAMIC_CREATION = "dynamic_creation";

  private static final int SHORTEST_DATABASE_COLUMN = 40;
  private static final int LONGEST_VARCHAR = 255;

  private final FieldDefinition definition;
  private final String name;
  private final String owner;
  private final int slot;
  private final FieldType type;
  private final @Nullable String reference;
  private final @Nullable String defaultValue;
  private final int capacity;
  private final boolean exactText;
  private final boolean staging;
  private final boolean encrypted;
  private final boolean html;
  private final boolean money;

  Column(FieldDefinition definition, String owner, int slot) {
    this(definition, owner, slot, false);
  }

  Column(FieldDefinition definition, String owner, int slot, boolean staging) {
    this(definition, definition.name(), owner, slot, staging);
  }

  protected Column(
      FieldDefinition definition, String name, String owner, int slot, boolean staging) {
    this.staging = staging;
    this.definition = definition;
    this.name = name;
    this.owner = owner;
    this.slot = slot;
    this.type = definition.type();
    this.reference = definition.reference().orElse(null);
    this.defaultValue = definition.defaultValue().orElse(null);
    int length = definition.maxLength().orElse(Integer.MAX_VALUE);
    this.capacity =
        type == FieldType.STRING && length <= LONGEST_VARCHAR
            ? Math.max(length, SHORTEST_DATABASE_COLUMN)
            : Integer.MAX_VALUE;
    this.encrypted = internalType().equals("password2");
    this.html = internalType().endsWith("html");
    this.money = internalType().equals("currency") || internalType().equals("price");
    this.exactText = "true".equals(definition.attributes().get("i18n_locale_text_match"));
  }

  /** Tells whether a name is a function or a dynamic attribute's path. */
  public static boolean isExpression(String name) {
    return name.startsWith(FUNCTION) || name.contains(ATTRIBUTE);
  }

  /** Returns the field whose value narrows this one's choices or rows. */
  public @Nullable String dependsOn() {
    return definition.dependsOn().orElse(null);
  }

  public Optional<String> cascadeRule() {
    return definition.cascadeRule();
  }

  public String name() {
    return name;
  }

  public String label() {
    return definition.label().orElseGet(() -> DatabaseText.label(name));
  }

  /** Returns the name of the table that first defines the field. */
  public String owner() {
    return owner;
  }

  /** Returns the field's place in a row's values. */
  public int slot() {
    return slot;
  }

  public FieldType type() {
    return type;
  }

  /** Returns the type as the dictionary names it, which is finer than {@link #type()}. */
  public String internalType() {
    return definition.dictionaryType();
  }

  /** Returns the table that a reference or list points into. */
  public @Nullable String reference() {
    return reference;
  }

  /** Returns the dictionary's length, or 0 when it is not known. */
  public int maxLength() {
    return definition.maxLength().orElse(0);
  }

  public @Nullable String defaultValue() {
    return defaultValue;
  }

  /** Returns the label of each choice by its value. */
  public Map<String, String> choices() {
    return definition.choices();
  }

  public Map<String, String> attributes() {
    return definition.attributes();
  }

  public boolean isPassword() {
    return internalType().startsWith("password");
  }

  /** Returns whether an instance keeps the value encrypted. */
  public boolean isEncrypted() {
    return encrypted;
  }

  public boolean isHtml() {
    return html;
  }

  public boolean isMoney() {
    return money;
  }

  public boolean isMandatory() {
    return definition.isMandatory();
  }

  public boolean isUnique() {
    return definition.isUnique();
  }

  public boolean isReadOnly() {
    return definition.isReadOnly();
  }

  /** Returns how many characters the database column holds. */
  public int capacity() {
    return capacity;
  }

  /** Returns whether queries respect case and accents here. */
  public boolean isExactText() {
    return exactText;
  }

  /** A staging table holds the word NULL, by which an import clears a field of its target. */
  boolean keepsTheWordNull() {
    return staging && type == FieldType.STRING;
  }

  FieldDefinition definition() {
    return definition;
  }

  @Override
  public String toString() {
    return owner + "." + name;
  }
}
