package com.example.service;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Purchase {
  @Id int id;
  String status = "new";
}
