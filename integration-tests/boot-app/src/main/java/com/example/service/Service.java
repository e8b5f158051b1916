package com.example.service;

import java.io.IOException;
import java.io.OutputStream;
import org.flywaydb.core.Flyway;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.scheduling.annotation.EnableAsync;

/** Prints its port, and serves until its input is closed. */
@SpringBootApplication
@EnableAsync
public class Service {
  public static void main(String[] args) throws IOException {
    try (ConfigurableApplicationContext context = SpringApplication.run(Service.class, args)) {
      System.out.println(context.getEnvironment().getProperty("local.server.port"));
      System.in.transferTo(OutputStream.nullOutputStream());
      context.getBean(Flyway.class).clean();
    }
  }
}
