package dev.prebug.stubs.logic;

import static dev.prebug.stubs.load.ExportFiles.record;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NotificationTest extends LoadedFiles {
  private static String onInsert(String name, String... more) {
    return record(
        "sysevent_email_action",
        Stream.concat(
                Stream.of(
                    "name=" + name,
                    "collection=incident",
                    "generation_type=engine",
                    "action_insert=true"),
                Stream.of(more))
            .toArray(String[]::new));
  }

  private String user(String name, boolean active) {
    return sn.insert(
        "sys_user", Map.of("first_name", name, "email", name + "@example.com", "active", active));
  }

  @Test
  void anInsertLeavesAnEmailForActiveUsersAndGroupMembers() {
    load(
        onInsert(
            "Opened",
            "condition=short_descriptionLIKEfire",
            "recipient_fields=caller_id,assignment_group",
            "template=t",
            "subject=${short_description}"),
        record(
            "sysevent_email_template",
            "sys_id=t",
            "subject=Unused",
            "message_html=<p>${caller_id.first_name}: ${short_description} ${mail_script:sign}</p>"),
        record(
            "sys_script_email",
            "name=sign",
            "script=template.print('<i>' + current.caller_id.email + '</i>')"));
    String group = sn.insert("sys_user_group", Map.of("name", "Ops"));
    sn.insert("sys_user_grmember", Map.of("group", group, "user", user("kari", true)));
    sn.insert("sys_user_grmember", Map.of("group", group, "user", user("gone", false)));
    String ola = user("ola", true);
    sn.insert("incident", Map.of("short_description", "Printer", "caller_id", ola));
    String id =
        sn.insert(
            "incident",
            Map.of(
                "short_description",
                "<Fire> ${number}",
                "caller_id",
                ola,
                "assignment_group",
                group));

    assertThat(column("sys_email", "recipients"))
        .containsExactly("ola@example.com,kari@example.com");
    assertThat(column("sys_email", "subject")).containsExactly("<Fire> ${number}");
    assertThat(column("sys_email", "body"))
        .containsExactly("<p>ola: &lt;Fire&gt; ${number} <i>ola@example.com</i></p>");
    assertThat(column("sys_email", "instance")).containsExactly(id);
  }

  @Test // c_SpecifyingTheTimeZone, KB0790027
  void aTimeNamesItsZoneAndALinkItsHost() {
    load(onInsert("a", "recipient_users=a@example.com", "message_html=${due_date} ${URI}"));
    sn.property("glide.sys.default.tz", "US/Pacific");
    sn.property("glide.servlet.uri", "https://acme.example/");
    sn.insert("incident", Map.of("due_date", "2026-01-10 12:00:00"));
    sn.property("glide.email.append.timezone", "false");
    sn.insert("incident", Map.of("due_date", "2026-01-10 12:00:00"));

    assertThat(column("sys_email", "body"))
        .map(body -> body.substring(0, body.indexOf('?')))
        .containsExactly(
            "2026-01-10 04:00:00 PST <a href=\"https://acme.example/nav_to.do",
            "2026-01-10 04:00:00 <a href=\"https://acme.example/nav_to.do");
  }

  @Test // KB0785037, r_EmailBodySizeLimitProperties
  void aBodyThatIsTooLongIsCutAndNotSent() {
    load(onInsert("a", "recipient_users=a@example.com", "message_html=${short_description}"));
    sn.property("glide.email.outbound.max_body_chars", "4");
    insertIncident("Fire");
    insertIncident("Flood");

    assertThat(column("sys_email", "body")).containsExactly("Fire", "Floo");
    assertThat(column("sys_email", "type")).containsExactly("send-ready", "send-ignored");
  }

  @Test // KB0793983, t_CreateANotification
  void aDelegateGetsACopyUntilTheEndUnlessExcluded() {
    load(
        onInsert("a", "recipient_fields=caller_id"),
        onInsert("b", "recipient_fields=caller_id", "exclude_delegates=true"));
    String ola = user("ola", true);
    for (String year : new String[] {"2000", "2100"}) {
      sn.insert(
          "sys_user_delegate",
          Map.of(
              "user",
              ola,
              "delegate",
              user("until" + year, true),
              "notifications",
              true,
              "ends",
              year + "-01-01 00:00:00"));
    }
    sn.insert("incident", Map.of("caller_id", ola));

    assertThat(column("sys_email", "recipients"))
        .containsExactlyInAnyOrder("ola@example.com,until2100@example.com", "ola@example.com");
  }

  @Test // c_EnableLinksToServiceNowRecords
  void aLinkKeepsItsArguments() {
    load(onInsert("a", "recipient_users=a@example.com", "message_html=${URI+&sysparm_view=ess}"));
    insertIncident("Fire");

    assertThat(column("sys_email", "body").get(0)).contains("sysparm_view=ess");
  }

  @Test // KB0758267
  void aUserWhosePrimaryDeviceIsInactiveIsLeftOut() {
    load(onInsert("a", "recipient_fields=watch_list"));
    String ola = user("ola", true);
    String kari = user("kari", true);
    sn.insert("cmn_notif_device", Map.of("user", ola, "primary_email", true, "active", false));
    sn.insert("cmn_notif_device", Map.of("user", kari, "primary_email", false, "active", false));
    sn.insert("incident", Map.of("watch_list", ola + "," + kari));

    assertThat(column("sys_email", "recipients")).containsExactly("kari@example.com");
  }

  @Test
  void anEventSendsToItsParameterIfTheAdvancedConditionAgrees() {
    load(
        record(
            "sysevent_email_action",
            "name=Failed",
            "generation_type=event",
            "event_name=sync.failed",
            "event_parm_1=true",
            "subject=Failed: ${event.parm2}",
            "advanced_condition=answer = event.parm2 != 'ignore'"));
    sn.eval(
        "['ignore', 'timeout'].forEach(why => gs.eventQueue('sync.failed', null, 'ops@example.com', why))");
    pass(Duration.ofSeconds(1));
    assertThat(column("sys_email", "subject")).containsExactly("Failed: timeout");
  }

  @Test
  void ofTwoWithAWeightForTheSamePeopleTheLighterIsIgnored() {
    String to = "recipient_users=ops@example.com";
    load(
            onInsert("a", to, "weight=1", "subject=light"),
            onInsert("b", to, "weight=2", "subject=heavy"),
            onInsert("c", to, "weight=0", "subject=always"),
            onInsert("d", to))
        .waive("d");
    insertIncident("Fire");
    assertThat(sn.table("sys_email").rows())
        .map(row -> row.get("subject") + " " + row.get("type"))
        .containsExactlyInAnyOrder("light send-ignored", "heavy send-ready", "always send-ready");
  }

  /** t_CreateANotification.md, on Weight. */
  @Test
  void aHeavierOneReplacesAnEmailThatStillWaitsAndEqualTextsGoOnce() {
    String to = "recipient_users=ops@example.com";
    load(
        onInsert("a", to, "weight=1", "subject=opened"),
        onInsert("b", to, "weight=1", "subject=opened"),
        onInsert("c", to, "weight=2", "subject=closed", "action_update=true", "condition=state=7"));
    String slow = insertIncident("Slow");
    pass(Duration.ofMinutes(2));
    sn.update("incident", slow, Map.of("state", 7));
    sn.update("incident", insertIncident("Fast"), Map.of("state", 7));

    assertThat(sn.table("sys_email").rows())
        .filteredOn(row -> "send-ready".equals(row.get("type")))
        .map(row -> row.get("subject"))
        .containsExactly("opened", "closed", "closed");
  }

  /** notification-variables.md, and glide.email.journal.lines in r_AvailableSystemProperties.md. */
  @ParameterizedTest
  @CsvSource({"comments:2,c4c3", "comments,c4c3c2", "comments_and_work_notes:2,w5c4"})
  void aJournalGivesItsLatestEntries(String variable, String entries) {
    load(
        onInsert(
            "a",
            "recipient_users=ops@example.com",
            "action_update=true",
            "condition=state=2",
            "message_html=${" + variable + "}"));
    String id = insertIncident("Fire");
    Stream.of("c1", "c2", "c3", "c4")
        .forEach(it -> sn.update("incident", id, Map.of("comments", it)));
    sn.update("incident", id, Map.of("work_notes", "w5", "state", 2));

    assertThat(
            column("sys_email", "body")
                .get(0)
                .lines()
                .filter(line -> line.length() == 2)
                .collect(joining()))
        .isEqualTo(entries);
  }

  /**
   * r_MailScriptAPI.md, c_TemplatePrinterScopedAPI.md and use-mail-scripts-email-notifications.md.
   */
  @Test
  void aMailScriptPrintsAndOverridesTheNotification() {
    load(
        onInsert(
            "a",
            "recipient_users=ops@example.com",
            "subject=Old",
            "from=old@example.com",
            "message_html=${{mail_script:s}}${URI_REF}"),
        record(
            "sys_script_email",
            "name=s",
            "script=template.print(email_action.name); template.space(2); email.setSubject('New'); email.setFrom('new@example.com'); email.addAddress('cc', 'cc@example.com')"));
    sn.insert("incident", Map.of("number", "INC7"));

    assertThat(column("sys_email", "body").get(0))
        .startsWith("a&nbsp;&nbsp;<a ")
        .endsWith(">INC7</a>");
    assertThat(
            Stream.of("subject", "user", "copied").flatMap(it -> column("sys_email", it).stream()))
        .containsExactly("New", "new@example.com", "cc@example.com");
  }

  /** t_CreateANotification.md, on Groups and Send to event creator. */
  @Test
  void aGroupsAddressStandsForItsMembersAndTheCreatorMayBeLeftOut() {
    load(onInsert("a", "recipient_fields=caller_id,assignment_group", "send_self=false"));
    String group = sn.insert("sys_user_group", Map.of("name", "Ops", "email", "ops@example.com"));
    sn.insert("sys_user_grmember", Map.of("group", group, "user", user("kari", true)));
    sn.evalAs(
        user("ola", true),
        "var i = new GlideRecord('incident'); i.caller_id = gs.getUserID(); i.assignment_group = '%s'; i.insert()"
            .formatted(group));

    assertThat(column("sys_email", "recipients")).containsExactly("ops@example.com");
  }

  @Test // t_CreateANotification.md, and the property's own entry
  void moreThanAHundredRecipientsGetSeveralEmails() {
    load(
        onInsert(
            "All",
            "subject=Hello",
            "message_html=${mail_script:count}",
            "recipient_users="
                + IntStream.range(0, 300)
                    .mapToObj(i -> i + "@example.com")
                    .collect(Collectors.joining(","))),
        record(
            "sys_script_email",
            "name=count",
            "script=email.addAddress('cc', 'boss@example.com'); template.print(gs.generateGUID())"));

    insertIncident("Fire");

    assertThat(column("sys_email", "recipients"))
        .map(it -> it.split(",", -1).length)
        .containsExactly(100, 100, 100, 1);
    assertThat(column("sys_email", "copied"))
        .map(it -> "boss@example.com".equals(it))
        .containsExactly(false, false, false, true);
    assertThat(column("sys_email", "body")).containsOnly(column("sys_email", "body").get(0));

    sn.property("glide.email.smtp.max_recipients", "500");
    insertIncident("Flood");
    assertThat(column("sys_email", "subject")).hasSize(5);
  }

  @Test // KB0528671
  void anAddressThatIsMalformedIsLeftOut() {
    load(onInsert("Opened", "recipient_fields=caller_id,watch_list"));

    sn.insert(
        "incident",
        Map.of(
            "caller_id",
            sn.insert("sys_user", Map.of("email", "ola.nordmann")),
            "watch_list",
            "@example.com,a@ex ample.com,kari@example.com"));

    assertThat(column("sys_email", "recipients")).containsExactly("kari@example.com");
  }

  @Test // KB0521751
  void aTimeIsInTheZoneOfTheSystemAndNotOfTheUser() {
    load(onInsert("Opened", "recipient_users=a@example.com", "subject=${due_date}"));
    sn.property("glide.sys.default.tz", "Europe/Oslo");

    Object shown =
        sn.eval(
            "gs.getSession().setTimeZoneName('Asia/Tokyo'); var t = new GlideRecord('incident'); t.due_date = '2026-01-01 10:00:00'; t.insert(); t.due_date.getDisplayValue()");

    assertThat(column("sys_email", "subject").get(0)).startsWith("2026-01-01 11:00:00");
    assertThat(shown).isEqualTo("2026-01-01 19:00:00");
  }
}
