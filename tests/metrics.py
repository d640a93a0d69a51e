"""Reads the text that a service serves at /metrics."""

import httpx
from prometheus_client.parser import text_string_to_metric_families


def total_in(pages, metric, /, **labels):
    """Adds up a metric's samples that have these labels, over several replicas' pages."""
    families = (family for page in pages for family in text_string_to_metric_families(page))
    samples = (sample for family in families for sample in family.samples if sample.name == metric)
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


def metric(stack, child, name, **labels):
    return total_in([httpx.get(f"{stack.ops_url(child)}/metrics", verify=False).text], name, **labels)
