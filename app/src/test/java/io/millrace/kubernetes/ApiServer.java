package io.millrace.kubernetes;

import static io.millrace.testbed.Patience.eventually;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.authentication.TokenRequestBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReview;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.FieldValidateable.Validation;
import io.millrace.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;

/** A real Kubernetes API server with its etcd, on loopback. It runs no pods and no controllers. */
public final class ApiServer implements AutoCloseable {
  private final Path folder;
  private final Path server = Programs.require("kube-apiserver");
  private final String etcdAddress = "http://127.0.0.1:" + freePort();
  private final int port = freePort();
  private final String adminToken = UUID.randomUUID().toString();
  private final Process etcd;
  private Process process;
  private KubernetesClient admin;

  public ApiServer(Path folder) throws IOException, GeneralSecurityException {
    this.folder = folder;
    KeyPair keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
    Files.writeString(
        folder.resolve("accounts.key"), pem("PRIVATE", keys.getPrivate().getEncoded()));
    Files.writeString(folder.resolve("accounts.pub"), pem("PUBLIC", keys.getPublic().getEncoded()));
    Files.writeString(folder.resolve("tokens.csv"), adminToken + ",admin,1,system:masters\n");
    String peers = "http://127.0.0.1:" + freePort();
    etcd =
        launch(
            Programs.require("etcd"),
            "--data-dir=etcd",
            "--unsafe-no-fsync",
            "--listen-client-urls=" + etcdAddress,
            "--advertise-client-urls=" + etcdAddress,
            "--listen-peer-urls=" + peers,
            "--initial-advertise-peer-urls=" + peers,
            "--initial-cluster=default=" + peers);
    start();
  }

  /** May do anything. */
  public KubernetesClient admin() {
    return admin;
  }

  /** Creates a namespace whose pods must meet the strictest security standard. */
  public void createNamespace(String name) {
    admin
        .resource(
            new NamespaceBuilder()
                .withNewMetadata()
                .withName(name)
                .addToLabels("pod-security.kubernetes.io/enforce", "restricted")
                .endMetadata()
                .build())
        .create();
  }

  /** Creates what a file describes, and refuses a field that Kubernetes does not know. */
  public void apply(Path manifest, String namespace) throws IOException {
    try (InputStream in = Files.newInputStream(manifest)) {
      for (HasMetadata item : admin.load(in).items()) {
        admin.resource(item).inNamespace(namespace).fieldValidation(Validation.STRICT).create();
      }
    }
  }

  /** Whether a service account may do something to the FlinkDeployments of its namespace. */
  public boolean allows(String namespace, String account, String verb) {
    SubjectAccessReview review =
        new SubjectAccessReviewBuilder()
            .withNewSpec()
            .withUser("system:serviceaccount:" + namespace + ":" + account)
            .withNewResourceAttributes()
            .withNamespace(namespace)
            .withGroup(Kind.GROUP)
            .withResource(Kind.DEPLOYMENT.plural())
            .withVerb(verb)
            .endResourceAttributes()
            .endSpec()
            .build();
    return admin.authorization().v1().subjectAccessReview().create(review).getStatus().getAllowed();
  }

  /** A kubeconfig with just the rights of a service account. */
  public Path kubeconfigOf(String namespace, String account) throws IOException {
    String token =
        admin
            .serviceAccounts()
            .inNamespace(namespace)
            .withName(account)
            .tokenRequest(new TokenRequestBuilder().withNewSpec().endSpec().build())
            .getStatus()
            .getToken();
    return kubeconfig(namespace, token);
  }

  public Path adminKubeconfig() throws IOException {
    return kubeconfig("default", adminToken);
  }

  public Path kubeconfig(String namespace, String token) throws IOException {
    return Files.writeString(
        Files.createTempFile(folder, "kubeconfig", ".yaml"),
        """
        apiVersion: v1
        kind: Config
        current-context: test
        contexts: [{name: test, context: {cluster: test, user: test, namespace: %s}}]
        clusters: [{name: test, cluster: {server: "https://127.0.0.1:%d", certificate-authority: %s}}]
        users: [{name: test, user: {token: "%s"}}]
        """
            .formatted(namespace, port, certificate(), token));
  }

  /** Breaks every watch. A new server knows no earlier version to go on from. */
  public void kill() {
    admin.close();
    process.destroyForcibly().onExit().join();
  }

  public void start() throws IOException {
    process =
        launch(
            server,
            "--etcd-servers=" + etcdAddress,
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--secure-port=" + port,
            "--cert-dir=certificates",
            "--token-auth-file=tokens.csv",
            "--authorization-mode=RBAC",
            "--service-account-issuer=test",
            "--service-account-key-file=accounts.pub",
            "--service-account-signing-key-file=accounts.key",
            "--service-cluster-ip-range=127.1.0.0/24");
    eventually()
        .failFast(() -> !process.isAlive())
        .until(() -> Files.exists(folder.resolve("certificates/apiserver.key")));
    Config config = Config.fromKubeconfig(adminKubeconfig().toFile());
    config.setRequestRetryBackoffLimit(0);
    admin = new KubernetesClientBuilder().withConfig(config).build();
    eventually()
        .failFast(() -> !process.isAlive())
        .ignoreExceptions()
        .until(() -> "ok".equals(admin.raw("/readyz")));
  }

  @Override
  public void close() {
    kill();
    etcd.destroyForcibly().onExit().join();
  }

  private Path certificate() {
    return folder.resolve("certificates/apiserver.crt");
  }

  private Process launch(Path program, String... options) throws IOException {
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(List.of(options));
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(Redirect.appendTo(folder.resolve(program.getFileName() + ".log").toFile()))
        .start();
  }

  private static String pem(String kind, byte[] key) {
    return "-----BEGIN %1$s KEY-----\n%2$s\n-----END %1$s KEY-----\n"
        .formatted(kind, Base64.getMimeEncoder().encodeToString(key));
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
