package com.example.library

import io.ktor.client.engine.cio.CIO
import io.ktor.client.engine.java.Java
import io.ktor.server.cio.CIO as CioServer
import io.ktor.server.engine.embeddedServer
import io.ktor.server.netty.Netty
import io.ktor.server.response.respondText
import io.ktor.server.routing.Route
import io.ktor.server.routing.RoutingContext
import io.ktor.server.routing.get
import io.ktor.server.routing.post
import io.ktor.server.routing.route
import io.ktor.server.routing.routing

private val RoutingContext.book
  get() = call.parameters["id"]!!.toInt()

private val RoutingContext.port
  get() = call.parameters["port"]!!.toInt()

private suspend fun RoutingContext.answerAfter(work: suspend () -> Unit) {
  work()
  call.respondText("done")
}

private fun Route.reviews(reviews: Reviews) =
  route("/reviews/{port}") {
    get("awaited") { answerAfter { reviews.awaited(port) } }
    get("promised") { answerAfter { reviews.promised(port) } }
    get("forgotten") { answerAfter { reviews.forgotten(port) } }
  }

/** The other engine of the server, and another of the client. */
private fun openBranch(port: Int) =
  embeddedServer(CioServer, port, "127.0.0.1") {
      routing { route("/branch") { reviews(Reviews(Java)) } }
    }
    .start()

fun main() {
  val loans = Loans(CIO)
  embeddedServer(Netty, System.getenv("PORT").toInt(), "127.0.0.1") {
      routing {
        get("/ready") { answerAfter {} }
        get("/news") { answerAfter { loans.news() } }
        get("/search") { answerAfter { loans.search() } }
        post("/branches/{port}") { answerAfter { openBranch(port) } }
        reviews(Reviews(CIO))
        route("/books/{id}") {
          post("lend") { answerAfter { loans.lend(book) } }
          post("renew") { answerAfter { loans.renew(book) } }
        }
      }
    }
    .start(wait = true)
}
