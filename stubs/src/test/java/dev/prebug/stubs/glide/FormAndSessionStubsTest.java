package dev.prebug.stubs.glide;

import static dev.prebug.stubs.store.FieldDefinition.field;
import static dev.prebug.stubs.store.TableDefinition.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.stubs.InstanceFixture;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The values are those of the examples in the API reference, where it has any. */
class FormAndSessionStubsTest extends InstanceFixture {
  private static final String INCIDENT = "var i = new GlideRecord('incident'); ";

  private void style(String table, String value, String style) {
    sn.insert(
        "sys_ui_style",
        Map.of("name", table, "element", "priority", "value", value, "style", style));
  }

  @Test
  void aStyleComesFromTheRowForItsTableFieldAndValue() {
    style("task", "1", "color:red");
    style("task", "", "width:5em");
    style("incident", "javascript:current.priority > 3", "color:grey");
    expect(
        INCIDENT + "[1, 2, 4].map(p => { i.priority = p; return '' + i.priority.getStyle() })",
        "color:red,null,color:grey");
    expect(INCIDENT + "i.priority.getFieldStyle()", "width:5em");
    expect("gs.getStyle('incident', 'priority', '1')", "color:red");
  }

  @Test
  void aDependencyComesFromTheDictionary(@TempDir Path folder) {
    load(
        folder,
        "sys_dictionary",
        "<name>task</name><element>cmdb_ci</element><dependent>company</dependent>");
    expect(
        INCIDENT + "i.cmdb_ci.getDependent() + ' ' + i.cmdb_ci.getDependentTable()",
        "company core_company");
    expect(INCIDENT + "i.number.getDependent() + ' ' + i.number.getDependentTable()", "null null");
  }

  @Test
  void anInternationalPhoneNumberIsStoredWithoutSpaces() {
    sn.declare(
        table("sys_user").fields(List.of(field("u_phone").dictionaryType("phone_number_e164"))));
    expect(
        "[u.u_phone.setPhoneNumber('+91 9812456789', true), u.u_phone.setPhoneNumber('+91', true), u.getValue('u_phone')]",
        "true,false,+919812456789");
    assertThat(failure("u.u_phone.setPhoneNumber('9812456789', true)"))
        .hasMessageContaining("territories");
    assertThat(failure("u.title.setPhoneNumber('+919812456789')")).hasMessageContaining("e164");
  }

  @Test
  void debugSetsAnErrorAndCounts() {
    expect(
        "u.title.debug('a'); u.title.debug('b'); [u.title.getDebugCount(), u.title.getError(), u.name.getDebugCount()]",
        "2,b,0");
  }

  @Test
  void anXmlNodeListHasTheChildrenOfTheRoot() {
    String list =
        "var l = gs.getXMLNodeList('<note><to>Tove</to> <from>Jani</from><heading>Reminder</heading></note>'); ";
    expect(list + "'' + l", "[to : Tove, from : Jani, heading : Reminder]");
    expect(list + "[l.size(), gs.getNodeName(l, 1), gs.getNodeValue(l, 1)]", "3,from,Jani");
    assertThat(failure(list + "gs.getNodeName(l, 3)")).hasMessageContaining("no XML node 3");
  }

  @Test
  void aUserHasAnAvatarAndAZoneLabel() {
    user("ann", "avatar", "c148e1d13741310042106710ce41f149");
    assertThat(sn.evalAs("ann", "[gs.getAvatar() == gs.getUser().getAvatar(), gs.getAvatar()]"))
        .isEqualTo("true,c148e1d13741310042106710ce41f149.iix?t=small");
    expect("gs.getUser().getTimeZoneLabelLang('jksjsjks')", "Europe/Oslo");
    assertThat(failure("gs.getUser().getTimeZoneLabelLang('es')")).hasMessageContaining("English");
  }

  @Test
  void theUrlStackIsEmptyInTheBackgroundAndUnknownForAUser() {
    sn.addScript("Job", "gs.getUrlOnStack() + ' ' + gs.getSession().getUrlOnStack()");
    assertThat(sn.run("Job")).isEqualTo("null null");
    assertThat(failure("gs.getUrlOnStack()")).hasMessageContaining("URL stack");
  }

  @Test
  void workflowFlushDeletesOnlyTheOpenTriggersOfItsRecord() {
    String ann = user("ann");
    sn.insert("sys_trigger", Map.of("name", "open", "document_key", ann, "state", 0));
    sn.insert("sys_trigger", Map.of("name", "running", "document_key", ann, "state", 1));
    sn.insert("sys_trigger", Map.of("name", "other", "document_key", user("bo"), "state", 0));
    expect(
        "u.get('user_name', 'ann'); gs.workflowFlush(u); var t = new GlideRecord('sys_trigger'), all = []; t.query(); while (t.next()) all.push('' + t.name); all",
        "running,other");
  }
}
