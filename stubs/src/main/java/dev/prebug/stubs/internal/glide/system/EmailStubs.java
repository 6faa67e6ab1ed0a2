package dev.prebug.stubs.internal.glide.system;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.Stubs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** GlideEmailOutbound. Saving puts a row in sys_email, where a test can read it. */
public final class EmailStubs implements StubProvider {
  private static final String LONGEST_BODY = "glide.email.outbound.max_body_chars";

  /** An e-mail that a script is writing. */
  public record Email(GlideRecord record) {
    void add(String field, String address) {
      String earlier = record.get(field);
      record.set(field, earlier == null ? address : earlier + "," + address);
    }

    /** Stores the row. A body that is too long is cut, and not sent (KB0785037). */
    public @Nullable String save(String type) {
      Platform platform = record.platform;
      long most = platform.service(SystemProperties.class).number(LONGEST_BODY, 524_288);
      record.set("type", type);
      for (String field : List.of("body", "body_text")) {
        String text = record.get(field);
        if (text != null && text.length() > most) {
          String reason =
              "Email set to send-ignored because its size exceeds the value set in " + LONGEST_BODY;
          record.set(field, text.substring(0, (int) most));
          record.set("type", "send-ignored");
          record.set("error_string", reason);
          platform.observe(ObservationKind.VALUE_TRUNCATED, "sys_email." + field, reason);
        }
      }
      return record.insert();
    }
  }

  @Override
  public void register(Stubs stubs) {
    stubs
        .type("GlideEmailOutbound", Email.class)
        .constructor(
            call ->
                new Email(
                    new GlideRecord(
                        Platform.of(call), call.context(Database.class).table("sys_email"))))
        .voidMethod("setSubject", (email, call) -> email.record.set("subject", call.string(0)))
        .method("getSubject", (email, call) -> email.record.get("subject"))
        .voidMethod("setBody", (email, call) -> email.record.set("body", call.string(0)))
        .voidMethod("setFrom", (email, call) -> email.record.set("user", call.string(0)))
        .voidMethod("setReplyTo", (email, call) -> email.record.set("reply_to", call.string(0)))
        .voidMethod("addRecipient", (email, call) -> address(email, "direct", call.string(0)))
        .voidMethod("addAddress", EmailStubs::addAddress)
        .method("save", (email, call) -> email.save("send-ready"));
  }

  private static void addAddress(Email email, Call call) {
    String field =
        switch (call.string(0)) {
          case "cc" -> "copied";
          case "bcc" -> "blind_copied";
          default ->
              throw call.notModelled(
                  "The address type '" + call.string(0) + "'", "Only cc and bcc are documented.");
        };
    address(email, field, call.string(1));
  }

  private static void address(Email email, String field, String address) {
    email.add(field, address);
    email.add("recipients", address);
  }
}
