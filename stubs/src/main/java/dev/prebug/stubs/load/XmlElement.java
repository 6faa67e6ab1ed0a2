package dev.prebug.stubs.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An element, with the line on which its content starts. */
final class XmlElement {
  final String name;
  final Map<String, String> attributes;
  final int line;
  final List<XmlElement> children = new ArrayList<>();

  /** The text before the first child, which in a filter_condition is the encoded query. */
  String text = "";

  XmlElement(String name, Map<String, String> attributes, int line) {
    this.name = name;
    this.attributes = attributes;
    this.line = line;
  }

  String attribute(String attribute) {
    return attributes.getOrDefault(attribute, "");
  }

  List<XmlElement> children(String childName) {
    return children.stream().filter(child -> child.name.equals(childName)).toList();
  }

  String childText(String childName) {
    return children(childName).stream().map(child -> child.text.strip()).findFirst().orElse("");
  }
}
