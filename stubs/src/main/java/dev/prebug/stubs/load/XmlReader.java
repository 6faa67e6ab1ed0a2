package dev.prebug.stubs.load;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/** Reads export XML with the JDK's parser. Reading stops at a DOCTYPE, so no entity is resolved. */
final class XmlReader {
  private static final Set<String> ROOTS = Set.of("unload", "record_update", "database");
  private static final int DEEPEST = 100;

  /** Well-formed as far as it was read, but not something that ServiceNow exports. */
  static final class ForeignXml extends Exception {
    private static final long serialVersionUID = 1;

    ForeignXml(String message) {
      super(message);
    }
  }

  private final XMLReader parser;

  XmlReader() {
    try {
      parser = SAXParserFactory.newDefaultInstance().newSAXParser().getXMLReader();
      parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      // From Java 24 these limits count each &lt; of a payload. Without a DTD nothing can expand.
      parser.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
      parser.setProperty("jdk.xml.totalEntitySizeLimit", "0");
      parser.setProperty("jdk.xml.maxElementDepth", "0");
    } catch (ParserConfigurationException | SAXException e) {
      throw new IllegalStateException("The JDK's XML parser cannot be set up", e);
    }
  }

  XmlElement read(Path file, byte[] content) throws ForeignXml {
    return read(file, new InputSource(new ByteArrayInputStream(content)), 0);
  }

  /** Reads the document that an element holds as text. Lines stay those of the outer file. */
  XmlElement readPayload(Path file, XmlElement payload) throws ForeignXml {
    String document = payload.text.stripLeading();
    String lead = payload.text.substring(0, payload.text.length() - document.length());
    int linesBefore = payload.line - 1 + (int) lead.chars().filter(c -> c == '\n').count();
    return read(file, new InputSource(new StringReader(document)), linesBefore);
  }

  private XmlElement read(Path file, InputSource source, int linesBefore) throws ForeignXml {
    var tree = new Tree(file, linesBefore);
    try {
      parser.setContentHandler(tree);
      parser.setErrorHandler(tree);
      parser.setProperty("http://xml.org/sax/properties/lexical-handler", tree);
      parser.parse(source);
    } catch (SAXParseException e) {
      throw new ExportException(
          "%s:%s:%s: cannot be read as XML. %s"
              .formatted(
                  file,
                  linesBefore + Math.max(1, e.getLineNumber()),
                  Math.max(1, e.getColumnNumber()),
                  e.getMessage()),
          e);
    } catch (SAXException | IOException e) {
      if (e.getCause() instanceof ForeignXml foreign) {
        throw foreign;
      }
      throw new ExportException(tree.place() + ": cannot be read as XML. " + e.getMessage(), e);
    }
    return Objects.requireNonNull(tree.root);
  }

  private static final class Tree extends DefaultHandler2 {
    @Nullable XmlElement root;

    private final Path file;
    private final int linesBefore;
    private final Deque<XmlElement> open = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();
    private @Nullable Locator locator;

    Tree(Path file, int linesBefore) {
      this.file = file;
      this.linesBefore = linesBefore;
    }

    @Override
    public void setDocumentLocator(Locator locator) {
      this.locator = locator;
    }

    @Override
    public void startDTD(String name, String publicId, String systemId) throws SAXException {
      checkRoot(name);
      throw new SAXParseException(
          "It has a DOCTYPE, which no export has. Entities are never resolved.", locator);
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes)
        throws SAXException {
      if (open.size() >= DEEPEST) {
        throw new SAXParseException("Elements are nested more than " + DEEPEST + " deep.", locator);
      }
      var element = new XmlElement(name, copy(attributes), line());
      XmlElement parent = open.peek();
      if (parent == null) {
        checkRoot(name);
        root = element;
      } else {
        keepText(parent);
        parent.children.add(element);
      }
      open.push(element);
    }

    @Override
    public void characters(char[] characters, int start, int length) {
      text.append(characters, start, length);
    }

    @Override
    public void endElement(String uri, String localName, String name) {
      keepText(open.pop());
    }

    private void keepText(XmlElement element) {
      if (element.children.isEmpty()) {
        element.text = text.toString();
      }
      text.setLength(0);
    }

    private void checkRoot(String name) throws SAXException {
      if (!ROOTS.contains(name)) {
        throw new SAXException(
            new ForeignXml(
                place()
                    + ": not a ServiceNow export. It starts with <"
                    + name
                    + ">, not <unload>, <record_update> or <database>"));
      }
    }

    private static Map<String, String> copy(Attributes attributes) {
      if (attributes.getLength() == 0) {
        return Map.of();
      }
      var copy = new HashMap<String, String>();
      for (int i = 0; i < attributes.getLength(); i++) {
        copy.put(attributes.getQName(i), attributes.getValue(i));
      }
      return copy;
    }

    private int line() {
      return linesBefore + (locator == null ? 1 : Math.max(1, locator.getLineNumber()));
    }

    String place() {
      return file + ":" + line();
    }
  }
}
