package dev.prebug.stubs.internal.glide.rest;

import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.glide.platform.JavaList;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The two providers of sn_cc, and what they return. */
public final class ConnectionStubs implements StubProvider {
  private record ConnectionInfo(StoredRow row, @Nullable StoredRow credential) {}

  private record StandardCredential(StoredRow row) {}

  @Override
  public void register(Stubs stubs) {
    stubs
        .type("sn_cc.ConnectionInfoProvider")
        .constructor(call -> new Object())
        .method("getConnectionInfo", (self, call) -> connection(call))
        .method("getConnectionInfoByDomain", (self, call) -> connection(call));
    stubs
        .type("ConnectionInfo", ConnectionInfo.class)
        .method("getAttribute", (it, call) -> attribute(it.row, call))
        .method(
            "getCredentialAttribute",
            (it, call) -> it.credential == null ? null : attribute(it.credential, call))
        .method(
            "getDataMap",
            (it, call) -> {
              Map<String, String> fields = new LinkedHashMap<>();
              it.row
                  .table()
                  .columns()
                  .forEach(column -> fields.put(column.name(), it.row.text(column.name())));
              return fields;
            })
        .method("getExtendedAttributes", (it, call) -> extendedAttributes(it.row, call));
    stubs
        .type("sn_cc.StandardCredentialsProvider")
        .constructor(call -> new Object())
        .method("getCredentialByID", (self, call) -> byId(call))
        .method(
            "getCredentialByAliasID",
            (self, call) -> {
              StoredRow row = call.context(Connections.class).credentialOfAlias(alias(call));
              return row == null ? null : new StandardCredential(row);
            })
        .method("getCredentials", (self, call) -> matching(call));
    StubType<StandardCredential> credential =
        stubs
            .type("StandardCredential", StandardCredential.class)
            .method("getAttribute", (it, call) -> attribute(it.row, call));
    Map.of(
            "getID",
            "sys_id",
            "getName",
            "name",
            "getType",
            "type",
            "getUsername",
            "user_name",
            "getPassword",
            "password")
        .forEach((method, field) -> credential.method(method, (it, call) -> it.row.get(field)));
  }

  private static @Nullable ConnectionInfo connection(Call call) {
    var connections = call.context(Connections.class);
    StoredRow row = connections.connection(alias(call));
    return row == null ? null : new ConnectionInfo(row, connections.credentialOf(row));
  }

  private static String alias(Call call) {
    if (!Connections.SYS_ID.matcher(call.string(0)).matches()) {
      call.assume(PlatformAssumptions.ALIAS_BY_NAME);
    }
    return call.string(0);
  }

  private static @Nullable String attribute(StoredRow row, Call call) {
    Column column = Platform.of(call).db().column(row.table(), call.string(0));
    return column == null ? null : row.get(column);
  }

  private static Object extendedAttributes(StoredRow connection, Call call) {
    String json = connection.get("extended_attributes");
    if (json == null) {
      throw call.notModelled(
          "The connection attributes of '" + connection.text("name") + "'",
          "Put them as a JSON object into its field extended_attributes, with sn.update.");
    }
    return call.context(Sandbox.class).json("parse", json);
  }

  private static StandardCredential byId(Call call) {
    return Platform.of(call).rows(Connections.CREDENTIALS, "sys_id", call.string(0)).stream()
        .findFirst()
        .map(StandardCredential::new)
        .orElseThrow(
            () -> call.context(Connections.class).missing("The credential", call.string(0), false));
  }

  private static List<StandardCredential> matching(Call call) {
    Database db = Platform.of(call).db();
    List<String> types = call.isMissing(0) ? List.of() : JavaList.texts(call, 0);
    List<StoredRow> rows =
        call.string(1, "").isBlank()
            ? db.rows(db.table(Connections.CREDENTIALS))
            : Stream.of(call.string(1).split(",", -1))
                .flatMap(tag -> call.context(Connections.class).tagged(tag.strip()).stream())
                .distinct()
                .toList();
    return Connections.active(rows)
        .filter(row -> types.isEmpty() || types.contains(row.text("type")))
        .map(StandardCredential::new)
        .toList();
  }
}
