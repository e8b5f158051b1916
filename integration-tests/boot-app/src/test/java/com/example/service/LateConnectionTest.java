package com.example.service;

import org.springframework.boot.jdbc.test.autoconfigure.AutoConfigureTestDatabase;
import org.springframework.test.context.TestPropertySource;

/** The same tests on a pool, from which Hibernate borrows only at the first statement. */
@AutoConfigureTestDatabase(replace = AutoConfigureTestDatabase.Replace.NONE)
@TestPropertySource(
    properties = {
      "spring.datasource.url=jdbc:h2:mem:late",
      "spring.datasource.hikari.auto-commit=false",
      "spring.jpa.properties.hibernate.connection.provider_disables_autocommit=true"
    })
class LateConnectionTest extends TillTest {}
