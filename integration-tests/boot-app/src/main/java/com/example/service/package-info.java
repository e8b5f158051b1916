/** A service with faulty endpoints and their clean twins. */
@NullMarked
package com.example.service;

import org.jspecify.annotations.NullMarked;
