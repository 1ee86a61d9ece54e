package io.millrace.flink;

import io.millrace.error.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * Where a cluster's REST API is, and how it is reached. Requests go to this address only, and no
 * redirect is followed, so the credentials reach no one else.
 *
 * @param caFile the certificates to trust, in place of the JVM's
 */
public record Endpoint(URI address, Optional<Path> caFile, Optional<Credentials> credentials) {
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");

  public Endpoint {
    if (credentials.isPresent()
        && !address.getScheme().equals("https")
        && !LOOPBACK.matcher(address.getHost()).matches()) {
      throw new BadInput(
          "Credentials would travel to " + address + " unencrypted; give an https:// URL.");
    }
  }

  /** One that needs no credentials, and no CA of its own. */
  public static Endpoint open(URI address) {
    return new Endpoint(address, Optional.empty(), Optional.empty());
  }

  /** Reads the files and secrets now, so that a mistake in them shows before any request. */
  public Endpoint checked() {
    try {
      credentials.ifPresent(Credentials::authorization);
    } catch (BadInput e) {
      throw new BadInput(address + ": " + e.getMessage(), e);
    }
    caFile.ifPresent(Endpoint::trusting);
    return this;
  }

  static SSLContext trusting(Path caFile) {
    String refusal =
        caFile + " cannot be read as certificates; give the CA's certificate as a PEM file.";
    try (InputStream in = Files.newInputStream(caFile)) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        trusted.setCertificateEntry("ca-" + trusted.size(), certificate);
      }
      if (trusted.size() == 0) {
        throw new BadInput(refusal);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new BadInput(refusal, e);
    }
  }

  /**
   * Drops what a browser's address bar adds, so that one cluster has one name in the store. Without
   * a scheme, a URL is taken as http.
   */
  public static URI parse(String url) {
    if (url.contains("@")) {
      throw new BadInput(
          "A cluster's URL must not hold a user name or password; give --user and"
              + " --password-file.");
    }
    // A query may hold a token.
    String problem =
        "'" + url.replaceAll("\\?.*", "") + "' is not a URL such as http://localhost:8081.";
    try {
      URI uri = new URI(url.contains("://") ? url : "http://" + url);
      String scheme = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
      if (uri.getHost() == null || uri.getPort() > 65535 || !scheme.matches("https?")) {
        throw new BadInput(problem);
      }
      String path = uri.getRawPath().replaceAll("/+$", "");
      return URI.create(scheme + "://" + uri.getRawAuthority().toLowerCase(Locale.ROOT) + path);
    } catch (URISyntaxException quotesTheUrl) {
      throw new BadInput(problem);
    }
  }
}
