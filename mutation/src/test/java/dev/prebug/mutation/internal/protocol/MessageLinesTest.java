package dev.prebug.mutation.internal.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.mutation.internal.protocol.WorkerMessages.Explanation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MessageLinesTest {
  @Test
  void messagesArriveWholeBetweenWhatTheJvmPrints() throws IOException {
    ByteArrayOutputStream pipe = new ByteArrayOutputStream();
    MessageLines lines = new MessageLines(pipe);
    List<Object> sent = new ArrayList<>();
    for (int i = 0; i < 1_200; i++) {
      Explanation message = new Explanation("line\n" + i, "same");
      sent.add(message);
      lines.write(message);
      pipe.write("a warning".getBytes(UTF_8));
    }
    List<Object> received = new ArrayList<>();
    List<String> noise = new ArrayList<>();

    MessageLines.readAll(new ByteArrayInputStream(pipe.toByteArray()), received::add, noise::add);

    assertThat(received).isEqualTo(sent);
    assertThat(noise).hasSize(1_200).containsOnly("a warning");
  }
}
