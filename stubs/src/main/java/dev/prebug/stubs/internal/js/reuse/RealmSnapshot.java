package dev.prebug.stubs.internal.js.reuse;

import com.oracle.truffle.api.object.DynamicObjectLibrary;
import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.object.PropertyGetter;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.objects.Accessor;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A realm before any script has run in it: its fields, and the layout and values of each built-in
 * object that those lead to. A layout holds the keys, their order and attributes, and whether the
 * object can be extended. The prototype is a hidden value.
 */
@SuppressWarnings("ReferenceEquality") // Objects with the same properties share one shape.
final class RealmSnapshot {
  private static final DynamicObjectLibrary PROPERTIES = DynamicObjectLibrary.getUncached();
  private static final List<Field> FIELDS =
      Arrays.stream(JSRealm.class.getDeclaredFields())
          .filter(field -> !Modifier.isStatic(field.getModifiers()))
          .peek(field -> field.setAccessible(true))
          .toList();
  private static final List<Field> VARIABLES =
      FIELDS.stream().filter(field -> !Modifier.isFinal(field.getModifiers())).toList();

  private record Layout(JSObject object, Shape shape) {}

  private record Slot(JSObject object, PropertyGetter getter, Object value) {
    boolean isUnchanged() {
      Object now = getter.get(object);
      return now == value || (value instanceof Number && value.equals(now));
    }
  }

  final JSRealm realm;
  private final List<@Nullable Object> variables = new ArrayList<>();
  private final List<Layout> layouts = new ArrayList<>();
  private final List<Slot> slots = new ArrayList<>();

  /** The one built-in whose elements are no properties. */
  private final JSArrayObject array;

  private final Object arrayType;

  RealmSnapshot(JSRealm realm) {
    this.realm = realm;
    array = (JSArrayObject) realm.getArrayPrototype();
    arrayType = array.getArrayType();
    Set<JSObject> seen = Collections.newSetFromMap(new IdentityHashMap<>(2048));
    try {
      for (Field field : VARIABLES) {
        variables.add(field.get(realm));
      }
      for (Field field : FIELDS) {
        add(field.get(realm), seen);
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    for (int i = 0; i < layouts.size(); i++) {
      JSObject object = layouts.get(i).object;
      for (Property property : object.getShape().getPropertyListInternal(true)) {
        PropertyGetter getter = object.getShape().makePropertyGetter(property.getKey());
        Object value = getter.get(object);
        add(value, seen);
        if (!property.getLocation().isConstant()) {
          slots.add(new Slot(object, getter, value));
        }
      }
    }
  }

  private void add(@Nullable Object value, Set<JSObject> seen) {
    if (value instanceof JSObject object && seen.add(object)) {
      layouts.add(new Layout(object, object.getShape()));
    } else if (value instanceof Accessor accessor) {
      add(accessor.getGetter(), seen);
      add(accessor.getSetter(), seen);
    } else if (value instanceof Object[] several) {
      Arrays.stream(several).forEach(each -> add(each, seen));
    }
  }

  /** Undoes added properties and assignments, and tells whether all is then as it was. */
  boolean restore() {
    for (Layout layout : layouts) {
      if (layout.object.getShape() != layout.shape && !removeAdded(layout.object, layout.shape)) {
        return false;
      }
    }
    for (Slot slot : slots) {
      if (!slot.isUnchanged() && !putBack(slot)) {
        return false;
      }
    }
    try {
      for (int i = 0; i < VARIABLES.size(); i++) {
        VARIABLES.get(i).set(realm, variables.get(i));
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    return array.getArrayType() == arrayType && array.getArraySize() == 0;
  }

  private static boolean removeAdded(JSObject object, Shape original) {
    List<Property> newestFirst = object.getShape().getPropertyListInternal(false);
    for (Property property : newestFirst) {
      if (original.hasProperty(property.getKey())) {
        break;
      }
      PROPERTIES.removeKey(object, property.getKey());
    }
    return object.getShape() == original;
  }

  private static boolean putBack(Slot slot) {
    PROPERTIES.putIfPresent(slot.object, slot.getter.getKey(), slot.value);
    return slot.getter.accepts(slot.object) && slot.isUnchanged();
  }
}
