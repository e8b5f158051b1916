package dev.txhound.instrument.integration.jdk;

import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;

/** The JDK's methods, for a reader of class files. */
final class JdkApis {
  private static final String BY_NAME = "^\\(Ljava/(lang/String|io/File);";

  private JdkApis() {}

  static void declare(Apis apis) {
    declareNetwork(apis);
    declareFiles(apis);
    apis.add(Api.Kind.PROCESS, "java.lang.ProcessBuilder").methods("start|startPipeline");
    apis.add(Api.Kind.PROCESS, "java.lang.Runtime").methods("exec");
    declareFunctions(apis);
  }

  private static void declareNetwork(Apis apis) {
    apis.client("java.net.http.HttpClient").methods("send|sendAsync");
    apis.client("java.net.HttpURLConnection")
        .methods("connect|get(In|Out)putStream|getResponse(Code|Message)")
        .named("java.net.HttpURLConnection", "connect");
    apis.client("java.net.URL")
        .methods("openStream|getContent")
        .unlessFrom("get(System)?Resource|getURL|getLocation|nextElement");
    String sockets =
        "(java.net.(Datagram)?Socket|javax.net.SocketFactory|java.nio.channels.SocketChannel)";
    apis.client(sockets)
        .methods("<init>|connect|send|createSocket|open")
        .taking("^\\(L(java/lang/String;I|java/net/(InetAddress;I|SocketAddress|DatagramPacket))")
        .named("java.net.Socket", "any");
  }

  private static void declareFiles(Apis apis) {
    apis.files("java.nio.file.Files")
        .methods(
            "read(All\\w+|String)|write(String)?|lines|copy|create(Temp)?File|new\\w+(putStream|Reader|Writer|Channel)");
    apis.files("java.nio.channels.(Asynchronous)?FileChannel").methods("open");
    apis.files(
            "java.io.(File((In|Out)putStream|Reader|Writer)|RandomAccessFile|Print(Stream|Writer))")
        .methods("<init>")
        .taking(BY_NAME);
    apis.files("java.util.(zip.Zip|jar.Jar)File").methods("<init>").taking(BY_NAME);
    apis.files("(java.util.Scanner|javax.imageio.ImageIO)")
        .methods("<init>|read|write")
        .taking("Ljava/(io/File|nio/file/Path);");
  }

  private static void declareFunctions(Apis apis) {
    apis.add(Api.Kind.INVOKES, "java.util.function.\\w+").methods("apply\\w*|get\\w*|accept|test");
    apis.add(Api.Kind.INVOKES, "java.lang.Runnable").methods("run");
    apis.add(Api.Kind.INVOKES, "java.util.concurrent.Callable").methods("call");
    apis.add(
        Api.Kind.RUNS_CALLBACKS,
        "java.util.(stream\\.|concurrent.atomic\\.)?(?!Timer|Comparator|Event)\\w+");
    apis.add(Api.Kind.RUNS_CALLBACKS, "java.lang.Iterable").methods("forEach");
    // By its name, since a library's future may come without its class file.
    apis.add(Api.Kind.WAIT, ".*Future").methods("get|join");
    apis.add(Api.Kind.WAIT, "java.util.concurrent.ForkJoin(Task|Pool)").methods("join|invoke");
    apis.add(Api.Kind.WAIT, "java.util.concurrent.ExecutorService").methods("invokeA(ll|ny)");
    apis.add(Api.Kind.WAIT, "java.lang.Thread").methods("join");
  }
}
