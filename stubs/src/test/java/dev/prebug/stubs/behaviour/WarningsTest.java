package dev.prebug.stubs.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.http.Headers;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.InstanceFixture;
import dev.prebug.stubs.importset.TransformMap;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What ServiceNow warns against, without saying what happens then. */
class WarningsTest extends InstanceFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      c_GlideRecordAPI    | u.addQuery('title', 'a.b'); u.deleteMultiple() | u.addQuery('manager.title', 'a'); u.deleteMultiple()
      c_GlideRecordAPI    | var p = new GlideRecord('oauth_entity'); p.setDisplayValue('client_secret', 'hunter22') | p.setValue('client_secret', 'hunter22')
      KB0594663           | gs.setProperty('glide.sys.date_format', 'dd/MM/yyyy'); var d = new GlideDateTime(); gs.dateDiff(d.getDisplayValue(), d.getDisplayValue()) | gs.dateDiff(d, d)
      GlideQueryGlobalAPI | new GlideQuery('incident').insert({description: 'a'}) | new GlideQuery('incident').insert({work_notes: 'a'})
      """)
  void onlyTheWarnedFormIsObserved(String source, String safe, String warned) {
    js(safe);
    assertThat(warnings()).as(source).isZero();
    js(warned);
    assertThat(warnings()).as(source).isOne();
  }

  @Test // r_MaximumRowSize
  void aLargeImportRowFailsUntilTheLimitIsWaived() {
    sn.addTransformMap(TransformMap.of("u_hr", "incident").field("u_text", "description"));

    sn.importRows("u_hr", List.of(Map.of("u_text", "x".repeat(7000))));
    List<Map<String, String>> large = List.of(Map.of("u_text", "x".repeat(8127)));
    assertThatThrownBy(() -> sn.importRows("u_hr", large)).hasMessageContaining("8126 bytes");
    sn.waive("maximum row size");
    sn.importRows("u_hr", large);
    assertThat(sn.table("incident").rows()).hasSize(2);
  }

  @Test // c_GlideSysAttachmentScopedAPI: getContent
  void aGlobalScriptGetsNoAttachmentAsText(@TempDir Path folder) {
    load(
        folder,
        "sys_script_include",
        "<name>read</name><script>function read(a) { return typeof new GlideSysAttachment().getContent(a); }</script>");

    expect(
        "u.insert(); read(new GlideSysAttachment().write(u, 'a.txt', 'text/plain', 'a'))",
        "undefined");
    assertThat(warnings()).isOne();
  }

  @ParameterizedTest // c_GlideSysAttachmentScopedAPI, c_GlideDateTimeAPI, c_XMLDocument2ScopedAPI
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "u.insert(); var a = new GlideSysAttachment(); a.getContent(a.write(u, 'a', 'b', 'x'.repeat(5242881))) | 5 MB",
        "new GlideDateTime().setValue(new Date()) | getTime()",
        "var x = new XMLDocument2(); x.parseXML('<a><b/><b/></a>'); x.getFirstNode('/a/b[2]') | position"
      })
  void whatAPageRulesOutFails(String script, String cause) {
    assertThat(failure(script)).hasMessageContaining(cause);
  }

  @Test // c_RESTResponseV2API: getCookies
  void cookiesAreBothAnArrayAndAList() {
    sn.connect(
        "https://hr.example.com",
        request -> new Response(200, Headers.NONE.plus("Set-Cookie", "a=1"), ""));

    expect(
        "var m = new sn_ws.RESTMessageV2(); m.setEndpoint('https://hr.example.com'); m.setHttpMethod('get'); var c = m.execute().getCookies(); [c.length, c.get(0), c[0]]",
        "1,a=1,a=1");
  }

  private long warnings() {
    return sn.journal().observations().stream()
        .filter(it -> it.kind().equals(ObservationKind.WARNED_AGAINST))
        .count();
  }
}
