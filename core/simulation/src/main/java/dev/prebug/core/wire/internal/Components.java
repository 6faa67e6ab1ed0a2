package dev.prebug.core.wire.internal;

import dev.prebug.core.wire.DotNetName;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/** Reads record components as the C# properties that they stand for. */
public final class Components {
  private Components() {}

  /** Returns the name of the property in the C# source. */
  public static String dotNetName(RecordComponent component) {
    DotNetName declared = component.getAnnotation(DotNetName.class);
    String name = component.getName();
    return declared != null
        ? declared.value()
        : Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  /** Returns the value of a component, also of a record that is not public. */
  public static @Nullable Object valueOf(RecordComponent component, Object record) {
    try {
      Method accessor = component.getAccessor();
      accessor.setAccessible(true);
      return accessor.invoke(record);
    } catch (ReflectiveOperationException e) {
      throw unchecked(e);
    }
  }

  /** Returns what a record's own code threw, or else the failure of reflection. */
  public static RuntimeException unchecked(ReflectiveOperationException e) {
    return e.getCause() instanceof RuntimeException own ? own : new IllegalStateException(e);
  }
}
