package dev.txhound.instrument.integration.aws;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.config.Operation.SEND;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** The AWS SDK. */
@NullMarked
public final class AwsIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("AWS SDK 1", "com.amazonaws:aws-java-sdk-s3,aws-java-sdk-kms")
        .at("1.12.220", "1.12.797");
    fit.range("AWS SDK 2", "software.amazon.awssdk:sdk-core,http-client-spi,s3")
        .at("2.17.100", "2.61.7");
    fit.reads("software.amazon.awssdk.http.SdkHttpFullRequest", "host()", "port()");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WAITS_FOR_IO);
  }

  @Override
  public void declare(Apis apis) {
    String local =
        "builder|create$|close|shutdown|service(Name|Client\\w+|Metadata)|utilities|waiters?|toString|hashCode|equals|getClass";
    apis.client("software.amazon.awssdk.services.\\w+\\.(?!Default)\\w+Client")
        .methods("(?!" + local + "|\\w+Paginator)\\w+");
    apis.client(
            "com.amazonaws.services.\\w+\\.(Amazon|AWS)(?!\\w*(Builder|Exception|URI|Waiters)$)\\w+")
        .methods(
            "(?!"
                + local
                + "|[gs]et(Endpoint|Region|S3Client|Url|ResourceUrl|Cached)|generatePresigned)\\w+");
  }

  @Override
  public void install(Probes probes) {
    probes.io.addAsynchronous(
        SEND,
        in(
                "software.amazon.awssdk.core.internal.http.pipeline.stages.MakeAsyncHttpRequestStage",
                "executeHttpRequest(")
            .passing(argument(0)),
        (request, none) -> Endpoints.of(request, "host", "port"));
  }
}
