package dev.prebug.stubs.glide;

import dev.prebug.stubs.InstanceFixture;
import org.junit.jupiter.api.Test;

class XmlStubsTest extends InstanceFixture {
  private static final String TEXT =
      "var text = '<s:all xmlns:s=\"urn:s\"><p id=\"1\">Åse</p> <p><![CDATA[a<b]]></p></s:all>';";
  private static final String PARSED = TEXT + "var x = new XMLDocument2(); x.parseXML(text);";

  @Test
  void findsNodesByXPath() {
    expect(
        PARSED
            + "[x.getNodeText('/s:all/p[2]'), x.getNode('//p').getAttribute('id'), x.getNode('//q') === null]",
        "a<b,1,true");
    expect(PARSED + "x.getNextNode(x.getFirstNode('//p')).getTextContent()", "a<b");
    expect(TEXT + "gs.getXMLText(text, '//p')", "Åse");
  }

  @Test
  void walksChildren() {
    expect(
        PARSED
            + "var all = x.getDocumentElement().getChildNodeIterator(), n = []; while (all.hasNext()) n.push(all.next().getNodeName()); n",
        "p,#text,p");
  }

  @Test
  void buildsADocumentAndEscapesText() {
    expect(
        "var x = new XMLDocument2(); x.createElement('a'); x.setCurrentElement(x.createElement('b')); x.createElementWithTextValue('c', '<&'); x.toString()",
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?><a><b><c>&lt;&amp;</c></b></a>");
  }

  @Test
  void refusesBrokenXmlAndDoctypes() {
    expect(
        "var x = new XMLDocument2(); [x.parseXML('<a>'), x.parseXML('<!DOCTYPE a [<!ENTITY e \"x\">]><a>&e;</a>')]",
        "false,false");
  }

  @Test
  void turnsXmlIntoObjects() {
    expect(
        "JSON.stringify(gs.xmlToJSON('<a><b id=\"1\">x</b><b>y</b></a>'))",
        "{\"a\":{\"b\":[{\"id\":\"1\",\"content\":\"x\"},\"y\"]}}");
  }
}
