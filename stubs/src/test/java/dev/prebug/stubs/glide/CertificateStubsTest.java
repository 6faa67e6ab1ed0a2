package dev.prebug.stubs.glide;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.stubs.ServiceNow;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.cert.Certificate;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The statements of c_CertificateEncryptionScopedAPI.md and c_GlideCertificateEncryptionAPI.md. */
class CertificateStubsTest {
  @ParameterizedTest
  @ValueSource(strings = {"PKCS12", "JKS"})
  void signaturesAndThumbprintsAreInBase64(String format, @TempDir Path folder) throws Exception {
    // The JDK cannot make a certificate, and any will do beside the key.
    KeyStore roots =
        KeyStore.getInstance(
            Path.of(System.getProperty("java.home"), "lib/security/cacerts").toFile(),
            (char[]) null);
    Certificate certificate = roots.getCertificate(roots.aliases().nextElement());
    KeyPair keys = KeyPairGenerator.getInstance("EC").generateKeyPair();
    KeyStore store = KeyStore.getInstance(format);
    store.load(null, null);
    store.setKeyEntry(
        "jwt", keys.getPrivate(), "of-key".toCharArray(), new Certificate[] {certificate});
    Path file = folder.resolve("keys");
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, "of-store".toCharArray());
    }
    String pem =
        "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----"
            .formatted(Base64.getMimeEncoder().encodeToString(certificate.getEncoded()));

    try (ServiceNow sn = ServiceNow.builder().build()) {
      String id =
          sn.insert(
              "sys_certificate", Map.of("key_store_password", "of-store", "pem_certificate", pem));
      sn.eval("var c = new CertificateEncryption(), id = '" + id + "'");
      String sign = "c.sign(id, 'jwt', 'of-key', 'SHA256withECDSA', 'text')";
      assertThatThrownBy(() -> sn.eval(sign)).hasMessageContaining("sn.attach");
      sn.attach("sys_certificate", id, file);

      Signature check = Signature.getInstance("SHA256withECDSA");
      check.initVerify(keys.getPublic());
      check.update("text".getBytes(UTF_8));
      assertThat(check.verify(Base64.getDecoder().decode((String) sn.eval(sign)))).isTrue();
      assertThat(sn.eval("c.getThumbPrint(id, 'SHA-1')"))
          .isEqualTo(sn.eval("c.getThumbPrintFromKeyStore(id, 'jwt', 'SHA-1')"))
          .isEqualTo(
              Base64.getEncoder()
                  .encodeToString(
                      MessageDigest.getInstance("SHA-1").digest(certificate.getEncoded())));
      assertThatThrownBy(() -> sn.eval(sign.replace("jwt", "other")))
          .hasMessageContaining("no certificate named other");
    }
  }
}
