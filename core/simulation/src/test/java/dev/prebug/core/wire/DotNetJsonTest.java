package dev.prebug.core.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DotNetJsonTest {
  private final DotNetJson plain = DotNetJson.serializerDefaults();
  private final DotNetJson web = DotNetJson.aspNetCore();

  private enum Status {
    @DotNetValue(10)
    @DotNetName("OnLeave")
    ON_LEAVE,
    @JsonProperty("Gone-For-Good")
    ENDED
  }

  @Flags
  private enum Access {
    @DotNetValue(1)
    Read,
    Write
  }

  @Test
  void writesALocalRecordWithTheFixedProfiles() {
    record Local(String value, Instant at, Duration span, BigDecimal amount) {}
    var local =
        new Local(
            "Åse +47",
            Instant.parse("2026-03-01T08:30:00.123456789Z"),
            Duration.ofHours(25),
            new BigDecimal("1.50"));

    assertThat(plain.write(local))
        .isEqualTo(
            "{\"Value\":\"\\u00C5se \\u002B47\",\"At\":\"2026-03-01T08:30:00.1234567Z\",\"Span\":\"1.01:00:00\",\"Amount\":1.50}");
    assertThat(web.write(local))
        .isEqualTo(
            "{\"value\":\"Åse +47\",\"at\":\"2026-03-01T08:30:00.1234567Z\",\"span\":\"1.01:00:00\",\"amount\":1.50}");
  }

  @Test
  void aRenamedPropertyEscapesThePolicyAndAnIgnoredOneIsLeftOut() {
    record Renamed(
        @JsonProperty("Legacy_ID") int id,
        @DotNetName("URLValue") int url,
        @JsonIgnore String secret,
        @JsonInclude(JsonInclude.Include.NON_NULL) String note) {
      @Override
      @SuppressWarnings("UnusedMethod") // Written out, it no longer carries the annotation.
      public String secret() {
        return secret;
      }
    }

    assertThat(web.write(new Renamed(1, 2, "x", null)))
        .isEqualTo("{\"Legacy_ID\":1,\"urlValue\":2}");
    assertThat(plain.write(new Renamed(1, 2, "x", "n")))
        .isEqualTo("{\"Legacy_ID\":1,\"URLValue\":2,\"Note\":\"n\"}");
  }

  @Test
  void enumsCountOnFromTheLastNumber() {
    List<Status> both = List.of(Status.ON_LEAVE, Status.ENDED);

    assertThat(plain.write(both)).isEqualTo("[10,11]");
    assertThat(web.enumsAsStrings(Naming.CAMEL_CASE).write(both))
        .isEqualTo("[\"onLeave\",\"Gone-For-Good\"]");
    assertThat(web.enumsAsStrings().write(EnumValue.of(Access.Write, Access.Read)))
        .isEqualTo("\"Read, Write\"");
    assertThatThrownBy(() -> EnumValue.of(Status.ON_LEAVE, Status.ENDED))
        .hasMessageContaining("@Flags");
  }

  @Test
  void aKeyPolicyLeavesRenamedConstantsAndTimesAlone() {
    Map<Object, Integer> keys = new LinkedHashMap<>();
    keys.put(Status.ON_LEAVE, 1);
    keys.put(Status.ENDED, 2);
    keys.put(OffsetDateTime.parse("2026-03-01T08:30+01:00"), 3);

    assertThat(plain.dictionaryKeys(Naming.CAMEL_CASE).write(keys))
        .isEqualTo("{\"onLeave\":1,\"Gone-For-Good\":2,\"2026-03-01T08:30:00+01:00\":3}");
  }

  @Test
  void onlyNullIsTheDefaultOfANullableType() {
    record Zeros(int plain, Integer boxed, BigDecimal amount, @Nullable BigDecimal optional) {}

    assertThat(web.omitDefaults().write(new Zeros(0, 0, BigDecimal.ZERO, BigDecimal.ZERO)))
        .isEqualTo("{\"boxed\":0,\"optional\":0}");
  }

  @Test
  void containersWithoutAnOrderAreSortedSoThatRunsRepeat() {
    assertThat(web.write(Map.of("d", 4, "b", 2, "a", 1, "c", 3)))
        .isEqualTo("{\"a\":1,\"b\":2,\"c\":3,\"d\":4}");
    assertThat(web.write(Set.of("d", "b", "a", "c"))).isEqualTo("[\"a\",\"b\",\"c\",\"d\"]");
    assertThat(web.write(List.of("d", "b"))).isEqualTo("[\"d\",\"b\"]");
  }

  @Test
  void whatDotNetCannotHoldFailsWithItsPath() {
    record Holder(List<Object> items) {}

    assertThatThrownBy(() -> web.write(new Holder(List.of(1, Locale.ROOT))))
        .hasMessageContainingAll("java.util.Locale has no C# counterpart", "/items");
    assertThatThrownBy(() -> web.write(LocalDate.MAX)).hasMessageContaining("1 to 9999");
    assertThatThrownBy(() -> web.write(new BigDecimal("1e29")))
        .hasMessageContaining("decimal cannot hold");
    assertThatThrownBy(() -> web.write(new BigDecimal("1e999999999")))
        .hasMessageContaining("decimal cannot hold");
  }

  @Test
  void aValueThatContainsItselfFails() {
    List<Object> loop = new ArrayList<>();
    loop.add(new Object[] {loop});

    assertThatThrownBy(() -> web.write(loop)).hasMessageContaining("64 levels");
  }

  @Test
  void anAnnotationThatWouldHaveNoEffectFails() {
    record Formatted(@JsonFormat(pattern = "dd.MM.yyyy") LocalDate day) {}
    record Computed(int a) {
      @JsonProperty
      public int twice() {
        return 2 * a;
      }
    }
    record Twice(int id, @JsonProperty("id") int other) {}

    assertThatThrownBy(() -> web.write(new Formatted(LocalDate.EPOCH)))
        .hasMessageContaining("@JsonFormat on Formatted.day");
    assertThatThrownBy(() -> web.write(new Computed(1))).hasMessageContaining("Computed.twice()");
    assertThatThrownBy(() -> web.write(new Twice(1, 2))).hasMessageContaining("JSON name 'id'");
  }

  record Line(int count, String text, LocalDate day, List<Status> states) {}

  @Test
  void onlyTheWebProfilesReadLoosely() {
    assertThat(web.read("{\"COUNT\":\"2\",\"other\":{\"a\":[]}}", Line.class))
        .isEqualTo(new Line(2, null, LocalDate.of(1, 1, 1), null));
    assertThat(plain.read("{\"count\":2}", Line.class).count()).isZero();
    assertThatThrownBy(() -> plain.read("{\"Count\":\"2\"}", Line.class))
        .isInstanceOf(InvalidJsonException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "null",
        "[]",
        "{}{}",
        "{'count':1}",
        "{\"count\":1.5}",
        "{\"count\":2147483648}",
        "{\"count\":null}",
        "{\"text\":1}",
        "{\"day\":\"01.02.2026\"}",
        "{\"day\":null}",
        "{\"states\":[\"OnLeave\"]}",
        "{\"states\":[10,"
      })
  void refusesJsonThatDoesNotFit(String json) {
    assertThatThrownBy(() -> web.read(json, Line.class)).isInstanceOf(InvalidJsonException.class);
  }

  @Test
  void aNumberThatOnlyCSharpCanHoldSaysWhatToDeclare() {
    assertThatThrownBy(() -> web.read("{\"states\":[99]}", Line.class))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("$.states[0]", "EnumValue<Status>");
  }

  sealed interface Contact {}

  record Mail(String address) implements Contact {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
  sealed interface Event {}

  sealed interface StaffEvent extends Event {}

  record Hired(String id) implements StaffEvent {}

  @Test
  void aTypeMarkerOnAnInterfaceIsNotDroppedInSilence() {
    record Marked(@JsonProperty("$type") String type, String id) {}

    assertThatThrownBy(() -> web.write(new Hired("1")))
        .hasMessageContaining("@JsonTypeInfo on Event is not modelled");
    assertThat(web.write(new Marked("hired", "1"))).isEqualTo("{\"$type\":\"hired\",\"id\":\"1\"}");
  }

  @Test
  void aTypeThatCannotBeReadIsNotBlamedOnTheJson() {
    record Person(Contact contact) {}
    String json = web.write(new Person(new Mail("a")));

    assertThat(json).isEqualTo("{\"contact\":{\"address\":\"a\"}}");
    assertThatThrownBy(() -> web.read(json, Person.class))
        .isNotInstanceOf(InvalidJsonException.class)
        .hasMessageContaining("Contact");
  }

  @Test
  void readsBackGenericRecordsAndEveryContainer() {
    record Box<T>(T value, Optional<T> spare) {}
    record Parcel(Collection<Box<Mail>> boxes, Map<String, int[]> sizes) {}
    String json =
        "{\"boxes\":[{\"value\":{\"address\":\"a\"},\"spare\":null}],\"sizes\":{\"s\":[1,2]}}";

    Parcel parcel = web.read(json, Parcel.class);

    assertThat(parcel.boxes()).containsExactly(new Box<>(new Mail("a"), Optional.empty()));
    assertThat(web.write(parcel)).isEqualTo(json);
  }
}
