package dev.prebug.stubs.glide;

import static dev.prebug.stubs.store.FieldDefinition.field;
import static dev.prebug.stubs.store.TableDefinition.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.stubs.InstanceFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DictionaryAndEmailStubsTest extends InstanceFixture {
  @Test
  void describesATable() {
    completeUsers();

    expect(
        "var d = GlideTableDescriptor.get('incident'); [d.getName(), d.getLabel(), d.getDisplayName(), d.isValidField('state'), GlideTableDescriptor.fieldExists('sys_user', 'nope')]",
        "incident,Incident,number,true,false");
  }

  @Test
  void aDefaultsScriptSeesTheNewRow() {
    sn.declare(
        table("sys_user")
            .field(field("email").defaultValue("javascript:current.user_name + '@example.com'")));
    user("ann");

    assertThat(stored("ann", "email")).isEqualTo("ann@example.com");
  }

  @Test
  void describesAField() {
    sn.declare(table("sys_user").field(field("u_x").attribute("no_sort", "true")));

    expect(
        "var ed = GlideTableDescriptor.get('sys_user').getElementDescriptor('u_x'); [ed.getName(), ed.getBooleanAttribute('no_sort'), ed.getBooleanAttribute('other')]",
        "u_x,true,false");
  }

  @Test
  void listsChoices() {
    expect(
        "var c = GlideChoiceList.getChoiceList('incident', 'state'); [c.getSize(), c.getChoice(2).getValue(), c.getLabelOf('6'), c.getValueOf('New')]",
        "6,3,Resolved,1");
  }

  @Test
  void appliesATemplateByName() {
    sn.insert("sys_template", Map.of("name", "Dev", "template", "title=Dev^city=Oslo^EQ"));

    expect("u.applyTemplate('Dev'); u.title + ' ' + u.city", "Dev Oslo");
    assertThat(failure("u.applyTemplate('Other')")).hasMessageContaining("The template Other");
  }

  @Test
  void aSavedEmailIsARow() {
    js(
        """
        var m = new GlideEmailOutbound(); m.setSubject('Hi'); m.setBody('Text'); m.setFrom('hr@example.com');
        m.addRecipient('a@example.com'); m.addAddress('cc', 'b@example.com'); m.save();""");

    assertThat(List.of("body", "user", "recipients", "copied", "type"))
        .map(sn.find("sys_email", "subject", "Hi").orElseThrow()::get)
        .containsExactly(
            "Text", "hr@example.com", "a@example.com,b@example.com", "b@example.com", "send-ready");
  }
}
