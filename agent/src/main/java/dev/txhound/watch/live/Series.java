package dev.txhound.watch.live;

import dev.txhound.watch.track.SiteTotals;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * The series of one scrape, in the types of Prometheus's client. Items with equal labels are added
 * up.
 */
final class Series {
  private static final String PREFIX = "txhound_";

  private final List<MetricSnapshot> metrics = new ArrayList<>();

  /** The highest value of each counter so far. A dip would be taken for a restart. */
  private final Map<List<Object>, Double> highest;

  Series(Map<List<Object>, Double> highest) {
    this.highest = highest;
  }

  <T> void counter(
      String name, String help, Map<Labels, List<T>> items, ToDoubleFunction<T> value) {
    CounterSnapshot.Builder counter = CounterSnapshot.builder().name(PREFIX + name).help(help);
    items.forEach(
        (labels, alike) -> {
          double total =
              highest.merge(List.of(name, labels), Math.max(0, sum(alike, value)), Math::max);
          counter.dataPoint(CounterDataPointSnapshot.builder().labels(labels).value(total).build());
        });
    metrics.add(counter.build());
  }

  <T> void gauge(String name, String help, Map<Labels, List<T>> items, ToDoubleFunction<T> value) {
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(PREFIX + name).help(help);
    items.forEach(
        (labels, alike) ->
            gauge.dataPoint(
                GaugeDataPointSnapshot.builder().labels(labels).value(sum(alike, value)).build()));
    metrics.add(gauge.build());
  }

  void gauge(String name, String help, double value) {
    gauge(name, help, only(Labels.EMPTY, value), Double::doubleValue);
  }

  static <T> Map<Labels, List<T>> only(Labels labels, T item) {
    return Map.of(labels, List.of(item));
  }

  void holdTimes(String name, String help, Map<Labels, List<SiteTotals>> sites) {
    HistogramSnapshot.Builder histogram =
        HistogramSnapshot.builder().name(PREFIX + name).help(help);
    sites.forEach(
        (labels, alike) -> {
          long[] counts = new long[SiteTotals.BOUNDS_SECONDS.size()];
          alike.forEach(site -> site.addTo(counts));
          histogram.dataPoint(
              HistogramDataPointSnapshot.builder()
                  .labels(labels)
                  .classicHistogramBuckets(
                      ClassicHistogramBuckets.of(
                          SiteTotals.BOUNDS_SECONDS.stream().mapToDouble(bound -> bound).toArray(),
                          counts))
                  .sum(sum(alike, site -> site.holdNanos() / 1e9))
                  .build());
        });
    metrics.add(histogram.build());
  }

  private static <T> double sum(List<T> items, ToDoubleFunction<T> value) {
    return items.stream().mapToDouble(value).sum();
  }

  MetricSnapshots snapshots() {
    return new MetricSnapshots(metrics);
  }
}
