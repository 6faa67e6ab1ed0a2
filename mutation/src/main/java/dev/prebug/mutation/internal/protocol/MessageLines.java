package dev.prebug.mutation.internal.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Base64;
import java.util.function.Consumer;

/**
 * Carries {@link WorkerMessages} over a pipe to which the JVM itself may write too. Each is one
 * marked line. They make up one object stream, so a class or a test's id is sent only once.
 */
public final class MessageLines {
  private static final String MARK = "@prebug-mutation ";

  /** Both ends keep what was sent until the stream is reset. */
  private static final int MESSAGES_BETWEEN_RESETS = 500;

  private final OutputStream pipe;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final ObjectOutputStream objects;
  private int sent;

  /** Prepares to write to a pipe. */
  public MessageLines(OutputStream pipe) throws IOException {
    this.pipe = pipe;
    objects = new ObjectOutputStream(bytes);
  }

  /** Writes a message on a line of its own. */
  public void write(Serializable message) throws IOException {
    if (++sent % MESSAGES_BETWEEN_RESETS == 0) {
      objects.reset();
    }
    objects.writeObject(message);
    objects.flush();
    String line = "\n" + MARK + Base64.getEncoder().encodeToString(bytes.toByteArray()) + "\n";
    bytes.reset();
    pipe.write(line.getBytes(UTF_8));
    pipe.flush();
  }

  /** Hands on each message until the pipe closes, and other lines apart. */
  public static void readAll(InputStream pipe, Consumer<Object> messages, Consumer<String> noise)
      throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(pipe, UTF_8));
    InputStream content =
        new InputStream() {
          private InputStream current = nullInputStream();

          @Override
          public int read() throws IOException {
            return current().read();
          }

          @Override
          public int read(byte[] into, int offset, int length) throws IOException {
            return current().read(into, offset, length);
          }

          private InputStream current() throws IOException {
            String line;
            while (current.available() == 0 && (line = lines.readLine()) != null) {
              if (line.startsWith(MARK)) {
                current =
                    new ByteArrayInputStream(
                        Base64.getDecoder().decode(line.substring(MARK.length())));
              } else if (!line.isBlank()) {
                noise.accept(line);
              }
            }
            return current;
          }
        };
    try (ObjectInputStream objects = new ObjectInputStream(content)) {
      while (true) {
        messages.accept(objects.readObject());
      }
    } catch (EOFException closed) {
      // The other end is gone.
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
