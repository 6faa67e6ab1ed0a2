package dev.prebug.stubs.internal.glide.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.ScriptEncodings;
import dev.prebug.stubs.internal.glide.record.AttachmentStubs;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.Stubs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** CertificateEncryption, on the rows of sys_certificate and the key stores attached to them. */
public final class CertificateStubs implements StubProvider {
  private interface Calculation {
    byte[] of(Call call) throws GeneralSecurityException, IOException;
  }

  @Override
  public void register(Stubs stubs) {
    Map<String, Calculation> methods =
        Map.of(
            "generateMac", CertificateStubs::mac,
            "sign", CertificateStubs::sign,
            "getThumbPrint", CertificateStubs::thumbprint,
            // The scoped and the global page spell it differently.
            "getThumbPrintFromKeyStore", CertificateStubs::storedThumbprint,
            "getThumbPrintFromKeystore", CertificateStubs::storedThumbprint);
    for (String name : List.of("GlideCertificateEncryption", "CertificateEncryption")) {
      var type = stubs.type(name).constructor(call -> new Object());
      methods.forEach(
          (method, body) -> type.method(method, (self, call) -> base64(method, body, call)));
      type.staticMethod("generateMac", call -> base64("generateMac", CertificateStubs::mac, call));
    }
  }

  private static String base64(String method, Calculation calculation, Call call) {
    try {
      return ScriptEncodings.base64(calculation.of(call));
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      throw call.notModelled(method + " with this key and algorithm", e.getMessage() + ".");
    }
  }

  private static byte[] mac(Call call) throws GeneralSecurityException {
    Mac mac = Mac.getInstance(call.string(1));
    mac.init(new SecretKeySpec(ScriptEncodings.decode(call, 0), call.string(1)));
    return mac.doFinal(ScriptEncodings.bytes(call, 2));
  }

  private static byte[] sign(Call call) throws GeneralSecurityException, IOException {
    if (!(keyStore(call).getKey(call.string(1), call.string(2).toCharArray())
        instanceof PrivateKey key)) {
      throw new KeyStoreException("The entry " + call.string(1) + " has no private key");
    }
    Signature signature = Signature.getInstance(call.string(3));
    signature.initSign(key);
    signature.update(ScriptEncodings.bytes(call, 4));
    return signature.sign();
  }

  private static byte[] thumbprint(Call call) throws GeneralSecurityException {
    var pem = new ByteArrayInputStream(record(call).text("pem_certificate").getBytes(UTF_8));
    return MessageDigest.getInstance(call.string(1))
        .digest(CertificateFactory.getInstance("X.509").generateCertificate(pem).getEncoded());
  }

  private static byte[] storedThumbprint(Call call) throws GeneralSecurityException, IOException {
    return MessageDigest.getInstance(call.string(2))
        .digest(keyStore(call).getCertificate(call.string(1)).getEncoded());
  }

  private static KeyStore keyStore(Call call) throws GeneralSecurityException, IOException {
    Platform platform = Platform.of(call);
    StoredRow record = record(call);
    StoredRow file =
        platform.rows("sys_attachment", "table_sys_id", record.sysId()).stream()
            .findFirst()
            .orElseThrow(
                () ->
                    call.notModelled(
                        "The key store of " + record.sysId(),
                        "Add one made for tests with sn.attach(\"sys_certificate\", sysId, file)."));
    // This type reads JKS files too.
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(
        new ByteArrayInputStream(AttachmentStubs.content(platform, file.sysId())),
        record.text("key_store_password").toCharArray());
    if (store.getCertificate(call.string(1)) == null) {
      throw new KeyStoreException("The key store has no certificate named " + call.string(1));
    }
    return store;
  }

  private static StoredRow record(Call call) {
    return Platform.of(call).rows("sys_certificate", "sys_id", call.string(0)).stream()
        .findFirst()
        .orElseThrow(
            () ->
                call.notModelled(
                    "The certificate " + call.string(0), "Insert it into sys_certificate."));
  }
}
