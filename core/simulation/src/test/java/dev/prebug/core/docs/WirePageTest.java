package dev.prebug.core.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.core.wire.DotNetJson;
import dev.prebug.core.wire.Naming;
import org.junit.jupiter.api.Test;

class WirePageTest {
  @Test
  void oneRecordOnTwoChannels() {
    enum Kind {
      Work,
      Private
    }
    record Phone(Kind kind, String number) {}
    var phone = new Phone(Kind.Private, "+47 900");

    assertThat(DotNetJson.serializerDefaults().write(phone))
        .isEqualTo("{\"Kind\":1,\"Number\":\"\\u002B47 900\"}");
    assertThat(DotNetJson.aspNetCore().enumsAsStrings(Naming.CAMEL_CASE).write(phone))
        .isEqualTo("{\"kind\":\"private\",\"number\":\"+47 900\"}");
  }
}
