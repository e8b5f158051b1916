/** A small shop that knows nothing of txhound. */
@NullMarked
package com.example.shop;

import org.jspecify.annotations.NullMarked;
