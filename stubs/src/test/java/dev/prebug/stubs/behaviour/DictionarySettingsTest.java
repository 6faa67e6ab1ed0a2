package dev.prebug.stubs.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.http.Request;
import dev.prebug.stubs.InstanceFixture;
import dev.prebug.stubs.store.FieldDefinition;
import dev.prebug.stubs.store.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The settings on the pages r_DictionaryEntryForm and c_DictionaryAttributes. */
class DictionarySettingsTest extends InstanceFixture {
  @TempDir Path folder;

  private void field(String type, String... settings) {
    var xml =
        new StringBuilder(
            "<name>sys_user</name><element>u_a</element><internal_type>"
                + type
                + "</internal_type>");
    for (int i = 0; i < settings.length; i += 2) {
      xml.append("<%1$s>%2$s</%1$s>".formatted(settings[i], settings[i + 1]));
    }
    load(folder, "sys_dictionary", xml.toString());
  }

  @Test
  void scriptsUseAnInactiveField() {
    field("string", "active", "false");

    expect("u.u_a = 'x'; u.get(u.insert()); u.getValue('u_a')", "x");
  }

  @Test
  void aFieldTakesTheChoicesOfAnother() {
    field("integer", "choice", "1", "choice_table", "incident", "choice_field", "state");

    expect("u.u_a = 6; u.u_a.getDisplayValue()", "Resolved");
  }

  @Test // c_GlideElementScopedAPI: getChoices
  void choicesFollowTheirDependentValue() {
    String choice =
        "<name>sys_user</name><element>city</element><value>%1$s</value><label>%1$s</label><dependent_value>%2$s</dependent_value>";
    load(
        folder,
        "sys_choice",
        choice.formatted("Oslo", "NO"),
        "sys_choice",
        choice.formatted("Lund", "SE"));

    expect("u.city.getChoices('SE')", "Lund");
    assertThat(failure("u.gender.getChoices('SE')")).hasMessageContaining("sys_choice");
  }

  @Test // read-only-option
  void aScriptCannotChangeAStrictlyReadOnlyField() {
    field("string", "read_only", "true", "read_only_option", "strict_read_only");
    user("ann", "u_a", "old");

    js("u.get('user_name', 'ann'); u.u_a = 'new'; u.update()");

    assertThat(stored("ann", "u_a")).isEqualTo("old");
  }

  @ParameterizedTest // read-only-option
  @CsvSource({
    "instance_configured, strict_read_only, new, old",
    "strict_read_only, display_read_only, old, new"
  })
  void anOverrideChangesTheReadOnlyOptionForItsTableAlone(
      String base, String override, String onProblem, String onIncident) {
    String field = "<element>u_a</element><read_only_option>%s</read_only_option>";
    load(
        folder,
        "sys_dictionary",
        "<name>task</name><read_only>true</read_only>" + field.formatted(base),
        "sys_dictionary_override",
        "<name>incident</name><read_only_option_override>true</read_only_option_override>"
            + field.formatted(override));

    Map.of("problem", onProblem, "incident", onIncident)
        .forEach(
            (table, value) -> {
              String id = sn.insert(table, Map.of("u_a", "old"));
              js(
                  "var t = new GlideRecord('%s'); t.get('%s'); t.u_a = 'new'; t.update()"
                      .formatted(table, id));
              assertThat(sn.find(table, "sys_id", id).orElseThrow().get("u_a"))
                  .as(table)
                  .isEqualTo(value);
            });
  }

  @Test // c_DictionaryAttributes: format
  void aNumberIsDisplayedAsItsFormatSays() {
    String script = "u.u_a = 2500; u.u_a.getDisplayValue()";
    field("integer");
    expect(script, "2,500");
    assertThat(sn.journal().assumptions()).noneMatch(it -> it.contains("thousands"));

    field("integer", "attributes", "format=none");
    expect(script, "2500");

    field("integer", "attributes", "format=glide_duration");
    expect("u.u_a = 2500; u.getValue('u_a')", "2500");
    assertThat(failure(script)).hasMessageContaining("format=glide_duration of sys_user.u_a");
  }

  @ParameterizedTest
  @ValueSource(strings = {" a", "a "})
  void trimValueFailsOnlyForAValueWithOuterSpaces(String value) {
    field("string", "attributes", "trim_value=true,listen=false,u_own=1");
    user("ann", "u_a", "a b");

    assertThatThrownBy(() -> user("bo", "u_a", value)).hasMessageContaining("attribute trim_value");
  }

  @Test
  void dynamicCreationMakesTheMissingRowOnce() {
    field("reference", "reference", "cmn_location", "dynamic_creation", "true");

    expect("u.u_a.setDisplayValue('Oslo'); u.u_a.setDisplayValue('Oslo'); '' + u.u_a.name", "Oslo");
    assertThat(sn.table("cmn_location").rows()).hasSize(1);
  }

  @Test
  void aDynamicCreationScriptFailsByName() {
    field(
        "reference",
        "reference",
        "cmn_location",
        "dynamic_creation",
        "true",
        "dynamic_creation_script",
        "current.insert()");

    assertThat(failure("u.u_a.setDisplayValue('Oslo')"))
        .hasMessageContaining("dynamic creation script of sys_user.u_a");
  }

  @ParameterizedTest
  @CsvSource({
    "listen, u.u_a = 1; u.insert()",
    "user_preference, u.insert()",
    "no_attachments, u.get(u.insert()); u.deleteRecord()"
  })
  void anAttributeThatIsNotAppliedFailsByName(String attribute, String script) {
    field("string", "attributes", "no_truncate," + attribute + "=true");

    assertThat(failure(script)).hasMessageContaining("attribute " + attribute);
  }

  @Test
  void aDecimalKeepsItsScale() {
    field("decimal", "attributes", "scale=4");

    expect("u.u_a = 1.23456; u.getValue('u_a')", "1.2346");
  }

  @Test
  void aCurrencyIsComparedAsANumber() {
    field("currency");
    user("ann", "u_a", "USD;100");
    user("bo", "u_a", "9.5");

    assertThat(names("u.addQuery('u_a', '>', 20)")).isEqualTo("ann");
  }

  @Test // currency-values-scripts
  void moneyHasFourDecimalsAndASymbolAndIsNotConverted() {
    field("currency");

    expect("u.u_a = 1152.5; u.u_a.getDisplayValue()", "$1,152.50");
    expect("u.u_a = 'USD;1.23456'; u.getValue('u_a')", "1.2346");
    assertThat(failure("u.u_a = 'EUR;12'")).hasMessageContaining("currency EUR in sys_user.u_a");
    sn.waive("currency conversion");
    expect("u.u_a = 'EUR;12'; u.getValue('u_a')", "12");
  }

  @ParameterizedTest // exploring-html-sanitizer
  @CsvSource(
      delimiter = '|',
      value = {
        "<img src=x onerror=f()> | attribute onerror",
        "<p>a</p><SCRIPT>f()</SCRIPT> | tag <SCRIPT>",
        "Ann <ann@example.com> | tag <ann@example.com>",
        "<a href=\"notes://a\">a</a> | attribute href"
      })
  void htmlThatWouldBeSanitizedFails(String html, String removed) {
    field("html");
    user("ann", "u_a", "1 < 2 <a title='a b=c' href=\"https://a.example/?a=b:c\">a</a><br/>");

    assertThatThrownBy(() -> user("bo", "u_a", html)).hasMessageContaining(removed);

    sn.property("glide.html.sanitize_all_fields", "false");
    user("bo", "u_a", html);
    field("html", "attributes", "html_sanitize=false");
    user("bo", "u_a", html);
    assertThat(stored("bo", "u_a")).isEqualTo(html);
  }

  @ParameterizedTest
  @CsvSource({
    "string, new_trick=true, attribute new_trick",
    "string, new_trick=false, attribute new_trick",
    "currency2, no_sort, type currency2",
    "geo_point, no_sort, type geo_point",
    "phone_number_e164, no_sort, type phone_number_e164",
    "integr, no_sort, type integr"
  })
  void anUnknownAttributeOrAConvertingTypeFailsOnAWriteOfItsField(
      String type, String attribute, String named) {
    field(type, "attributes", attribute);
    user("ann");

    assertThat(failure("u.u_a = 1; u.insert()")).hasMessageContaining(named);
  }

  @ParameterizedTest // password-2way-encrypted-fields
  @ValueSource(
      strings = {
        "'' + u.u_a",
        "u.getValue('u_a')",
        "u.u_a.toString()",
        "u.getDisplayValue('u_a')",
        "new GlideQuery('sys_user').selectOne('u_a').get().u_a"
      })
  void onlyDecryptingGivesAPassword(String reading) {
    field("password2");
    user("ann", "u_a", "hunter22");

    expect("u.get('user_name', 'ann'); /hunter22|^$/.test(" + reading + ")", false);
    expect("u.get('user_name', 'ann'); u.u_a.getDecryptedValue() == 'hunter22'", true);
  }

  @Test
  void theTableApiGivesNoPassword() {
    user("ann", "user_password", "hunter22");

    assertThat(
            sn.answer(Request.of("GET", "/api/now/table/sys_user?sysparm_display_value=all"))
                .body())
        .contains("user_password")
        .doesNotContain("hunter22");
  }

  @Test
  void aCopiedPasswordStillDecrypts() {
    field("password2");

    expect(
        "u.u_a.setDisplayValue('hunter22'); var b = new GlideRecord('sys_user'); b.u_a = u.u_a; [b.u_a == 'hunter22', b.u_a.getDecryptedValue() == 'hunter22']",
        "false,true");
  }

  @Test // r_FieldTypes
  void aOneWayPasswordCannotBeReadBack() {
    String set = "u.user_password.setDisplayValue('hunter22'); ";

    expect(set + "u.user_password == 'hunter22'", false);
    assertThat(failure(set + "u.user_password.getDecryptedValue()"))
        .hasMessageContaining("one-way");
  }

  @Test
  void anOverrideClearsMandatoryAndReadOnly() {
    String field = "<element>u_a</element><mandatory>%1$s</mandatory><read_only>%1$s</read_only>";
    load(
        folder,
        "sys_dictionary",
        "<name>task</name>" + field.formatted(true),
        "sys_dictionary_override",
        "<name>incident</name><mandatory_override>true</mandatory_override><read_only_override>true</read_only_override>"
            + field.formatted(false));

    expect(
        "['problem', 'incident'].map(function (t) { var d = new GlideRecord(t).u_a.getED(); return [d.isMandatory(), d.isReadOnly()]; }).join()",
        "true,true,false,false");
  }

  @ParameterizedTest
  @ValueSource(strings = {"listen", "new_trick"})
  void aDeclaredAttributeThatIsNotAppliedFailsUntilItIsWaived(String attribute) {
    user("ann");
    sn.declare(
        TableDefinition.table("sys_user")
            .field(FieldDefinition.field("u_a").attribute(attribute, "true")));

    assertThat(failure("u.u_a = 1; u.insert()"))
        .hasMessageContaining("attribute " + attribute + " of 'sys_user.u_a' (declared)");
    sn.waive("sys_user.u_a");
    expect("u.u_a = 1; u.insert() != null", true);
  }

  private void loadCalibration(String pasted) throws IOException {
    Files.writeString(folder.resolve("calibration.txt"), pasted);
    rebuild(builder -> builder.load(folder));
  }

  @ParameterizedTest
  @CsvSource({"u_a, listen", "u_a, new_trick", "'', no_update"})
  void aCalibratedAttributeThatIsNotAppliedFailsByName(String element, String attribute)
      throws IOException {
    loadCalibration(
        """
        PREBUG#1 ["start",{"version":1,"zone":"UTC"}]
        PREBUG#2 ["sys_db_object",{"name":"u_pay"}]
        PREBUG#3 ["sys_dictionary",{"name":"u_pay","element":"u_a"}]
        PREBUG#4 ["sys_dictionary",{"name":"u_pay","element":"%s","attributes":"%s=true"}]
        PREBUG#5 ["end",{}]
        """
            .formatted(element, attribute));

    assertThat(
            failure("var p = new GlideRecord('u_pay'); p.get(p.insert()); p.u_a = 1; p.update()"))
        .hasMessageContaining("attribute " + attribute);
  }

  @Test
  void anUnknownCalibratedTypeFailsOnlyOnAFieldOfTheirOwn() throws IOException {
    loadCalibration(
        """
        PREBUG#1 ["start",{"version":1,"zone":"UTC"}]
        PREBUG#2 ["sys_db_object",{"name":"cmn_location"}]
        PREBUG#3 ["sys_dictionary",{"name":"cmn_location","element":"name","internal_type":"odd"}]
        PREBUG#4 ["sys_dictionary",{"name":"cmn_location","element":"u_a","internal_type":"odd"}]
        PREBUG#5 ["end",{}]
        """);
    sn.insert("cmn_location", Map.of("name", "Oslo"));

    assertThatThrownBy(() -> sn.insert("cmn_location", Map.of("u_a", "1")))
        .hasMessageContaining("type odd of 'cmn_location.u_a'");
  }

  @Test
  void anUnknownAttributeOfAStockFieldIsListed() throws IOException {
    loadCalibration(
        """
        PREBUG#1 ["start",{"version":1,"zone":"UTC"}]
        PREBUG#2 ["sys_db_object",{"name":"cmn_location"}]
        PREBUG#3 ["sys_dictionary",{"name":"cmn_location","element":"name","attributes":"new_trick"}]
        PREBUG#4 ["end",{}]
        """);

    sn.insert("cmn_location", Map.of("name", "Oslo"));

    assertThat(sn.journal().assumptions())
        .anyMatch(it -> it.contains("new_trick of cmn_location.name"));
  }

  @Test
  void aRuleWithAnUnknownMomentFailsWhenItMightRun() {
    load(
        folder,
        "sys_script",
        "<name>Pay</name><collection>sys_user</collection><when>befor</when><action_insert>true</action_insert>");

    assertThat(failure("u.insert()")).hasMessageContaining("'Pay'").hasMessageContaining("'befor'");
  }

  @Test
  void aTransformScriptWithAnUnknownMomentFailsOnAnImport() {
    load(
        folder,
        "sys_transform_map",
        "<name>Hr</name><source_table>u_hr</source_table><target_table>sys_user</target_table>",
        "sys_transform_script",
        "<map>%032x</map><when>before</when><script>ignore = true;</script>".formatted(1));

    assertThatThrownBy(() -> sn.importRows("u_hr", List.of(Map.of())))
        .hasMessageContaining("Its when is 'before'");
  }
}
