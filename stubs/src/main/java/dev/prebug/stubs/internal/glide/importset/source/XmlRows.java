package dev.prebug.stubs.internal.glide.importset.source;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.glide.platform.XmlParsers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/** Reads the XML elements at a path. Only what the first ten of them hold becomes a column. */
final class XmlRows {
  private final SourceFile file;
  private final Transformer printer;

  private XmlRows(SourceFile file) throws TransformerException {
    this.file = file;
    printer = TransformerFactory.newDefaultInstance().newTransformer();
    printer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
  }

  static SourceRows read(SourceFile file, byte[] bytes) throws IOException {
    if (file.source.text("xpath_root_node").matches("\\s*//.*\\[.*")) {
      return new SourceRows()
          .stop("A path that starts with // cannot have a condition. Make it absolute (KB0622077)");
    }
    try {
      Node document = XmlParsers.create(false).parse(new ByteArrayInputStream(bytes));
      return new XmlRows(file)
          .rows(
              (NodeList)
                  XPathFactory.newDefaultInstance()
                      .newXPath()
                      .evaluate(
                          file.source.text("xpath_root_node"), document, XPathConstants.NODESET));
    } catch (XPathExpressionException e) {
      throw file.damaged("xpath_root_node", "Write it like /export/asset");
    } catch (SAXException | TransformerException e) {
      throw new IOException(
          (e instanceof SAXParseException at ? "Line " + at.getLineNumber() + ": " : "")
              + e.getMessage(),
          e);
    }
  }

  private SourceRows rows(NodeList nodes) throws TransformerException {
    // The property's -1, for all, is no whole number to number().
    String property = "glide.db.impex.XMLLoader.max.scan_nodes";
    long scanned =
        "-1".equals(file.properties.get(property))
            ? Long.MAX_VALUE
            : file.properties.number(property, 10);
    if (nodes.getLength() == 0) {
      file.observe(
          ObservationKind.LOOKUP_FOUND_NOTHING,
          "the path " + file.source.text("xpath_root_node") + " selects no row");
    }
    var rows = new SourceRows();
    for (int i = 0; i < nodes.getLength(); i++) {
      Node parent = nodes.item(i).getParentNode();
      if (i > 0
          && nodes.item(i - 1).isSameNode(parent)
          && parent.getNodeName().equals(nodes.item(i).getNodeName())) {
        return rows.stop(
            "The path selects both a row and its field " + parent.getNodeName() + " (KB0550021)");
      }
      Map<String, String> values = new LinkedHashMap<>();
      if (file.source.isTrue("data_in_single_column")) {
        values.put("data", print(nodes.item(i)));
      } else {
        flatten(nodes.item(i), "", values);
      }
      for (String label : List.copyOf(values.keySet())) {
        if (i >= scanned && !rows.labels.contains(label)) {
          values.remove(label);
          file.observe(
              ObservationKind.IMPORT_DROPPED_VALUE,
              label + ", which has no value in the first " + scanned + " elements");
        }
      }
      rows.add(values);
    }
    return rows;
  }

  private void flatten(Node parent, String prefix, Map<String, String> values)
      throws TransformerException {
    for (int i = 0;
        prefix.isEmpty() && parent.hasAttributes() && i < parent.getAttributes().getLength();
        i++) {
      Node attribute = parent.getAttributes().item(i);
      values.put(attribute.getNodeName(), attribute.getNodeValue());
    }
    for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
      if (child instanceof Element element) {
        boolean isNested = element.getElementsByTagName("*").item(0) != null;
        String value = isNested ? print(element) : element.getTextContent();
        if (!value.isEmpty()) {
          values.put(prefix + element.getTagName(), value);
        }
        if (isNested && file.source.isTrue("expand_node_children")) {
          flatten(element, prefix + element.getTagName() + "/", values);
        }
      }
    }
  }

  private String print(Node node) throws TransformerException {
    var text = new StringWriter();
    printer.transform(new DOMSource(node), new StreamResult(text));
    return text.toString();
  }
}
