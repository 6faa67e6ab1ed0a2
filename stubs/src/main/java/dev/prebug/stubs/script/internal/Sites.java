package dev.prebug.stubs.script.internal;

import com.oracle.truffle.api.nodes.EncapsulatingNodeReference;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.nodes.JavaScriptBaseNode;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.GlobalPropertyNode;
import com.oracle.truffle.js.nodes.access.GlobalScopeVarWrapperNode;
import com.oracle.truffle.js.nodes.access.PropertyGetNode;
import com.oracle.truffle.js.nodes.access.PropertySetNode;
import com.oracle.truffle.js.nodes.access.ReadElementNode;
import com.oracle.truffle.js.nodes.access.WriteElementNode;
import com.oracle.truffle.js.nodes.binary.JSIdenticalNode;
import com.oracle.truffle.js.nodes.binary.JSTypeofIdenticalNode;
import com.oracle.truffle.js.nodes.function.JSFunctionCallNode;
import com.oracle.truffle.js.nodes.unary.TypeOfNode;
import org.jspecify.annotations.Nullable;

/**
 * Tells which JavaScript operation is asking a stub a question. GraalJS asks a foreign object the
 * same thing for {@code if (x)} as for {@code typeof x}, and a field must answer them differently.
 */
final class Sites {
  private Sites() {}

  /** Returns the node in a script's tree, also where the engine used an uncached library. */
  static @Nullable Node of(@Nullable Node library) {
    return library != null && library.isAdoptable()
        ? library
        : EncapsulatingNodeReference.getCurrent().get();
  }

  /** Returns the innermost operation around a node. */
  static @Nullable Node operation(@Nullable Node library) {
    Node node = of(library);
    while (node != null && !(node instanceof JavaScriptBaseNode)) {
      node = node.getParent();
    }
    return node;
  }

  /** Tells whether an operation is {@code typeof}, {@code ===}, {@code switch} or the like. */
  static boolean asksForType(@Nullable Node operation) {
    return operation instanceof TypeOfNode
        || operation instanceof JSTypeofIdenticalNode
        || operation instanceof JSIdenticalNode;
  }

  /** Tells a read, write or call from a mere question such as {@code 'name' in object}. */
  static boolean isAccess(@Nullable Node library) {
    for (Node node = of(library); node != null; node = node.getParent()) {
      if (node instanceof PropertyGetNode
          || node instanceof PropertySetNode
          || node instanceof ReadElementNode
          || node instanceof WriteElementNode
          || node instanceof JSFunctionCallNode) {
        return true;
      }
      if (node instanceof JavaScriptNode) {
        return false;
      }
    }
    return false;
  }

  /** Returns the read of a bare global name that a node is part of, if it is. */
  static @Nullable GlobalPropertyNode globalRead(@Nullable Node site) {
    Node node = site;
    while (node != null
        && (!(node instanceof JavaScriptNode) || node instanceof JSFunctionCallNode)) {
      node = node.getParent();
    }
    return node instanceof GlobalPropertyNode read ? read : null;
  }

  /** Tells whether a read is the operand of {@code typeof}. */
  static boolean isUnderTypeof(GlobalPropertyNode read) {
    for (Node node = read.getParent(); node != null; node = node.getParent()) {
      if (node instanceof TypeOfNode || node instanceof JSTypeofIdenticalNode) {
        return true;
      }
      if (!(node instanceof GlobalScopeVarWrapperNode)) {
        return false;
      }
    }
    return false;
  }
}
