package com.example.library

import io.ktor.client.HttpClient
import io.ktor.client.engine.HttpClientEngineFactory
import io.ktor.client.plugins.HttpTimeout
import io.ktor.client.request.get
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.SupervisorJob
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitCancellation
import kotlinx.coroutines.launch

/** Calls to a slow server. */
class Reviews(engine: HttpClientEngineFactory<*>) {
  private val background = CoroutineScope(SupervisorJob())
  private val client =
    HttpClient(engine) { install(HttpTimeout) { requestTimeoutMillis = 600_000 } }

  suspend fun awaited(port: Int) {
    client.get("http://127.0.0.1:$port/")
  }

  suspend fun promised(port: Int) {
    background.async { client.get("http://127.0.0.1:$port/") }.await()
  }

  /** It never answers, and does not wait for its call. */
  suspend fun forgotten(port: Int) {
    background.launch { client.get("http://127.0.0.1:$port/") }
    awaitCancellation()
  }
}
