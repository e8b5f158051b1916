package dev.txhound.it.early;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;

/** A program that is an agent too, so that its classes, its pool and its driver can load early. */
public final class EarlyShop {
  private static HikariDataSource pool;

  private EarlyShop() {}

  public static void premain(String none) throws Exception {
    ship(() -> {});
  }

  /** Takes the name of a method. */
  public static void main(String[] args) throws Exception {
    try (ServerSocket gateway = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Call call = () -> new Socket(gateway.getInetAddress(), gateway.getLocalPort()).close();
      try {
        if (args[0].equals("pay")) {
          pay(call);
        } else {
          ship(call);
        }
      } catch (RuntimeException blocked) {
        System.out.println(blocked.getMessage());
      }
    }
  }

  interface Call {
    void make() throws IOException;
  }

  private static Connection borrow() throws SQLException {
    if (pool == null) {
      pool = new HikariDataSource();
      pool.setJdbcUrl("jdbc:h2:mem:early");
    }
    return pool.getConnection();
  }

  /** Before its first statement, which only the pool's hooks can tell. */
  private static void pay(Call call) throws Exception {
    try (Connection connection = borrow()) {
      connection.setAutoCommit(false);
      call.make();
      connection.commit();
    }
  }

  private static void ship(Call call) throws Exception {
    try (Connection connection = borrow()) {
      connection.setAutoCommit(false);
      connection.createStatement().execute("SELECT 1");
      connection.commit();
    }
    call.make();
  }
}
