import json
import re

import pytest

from tests.k8s.cluster import ROOT
from tests.monitoring.alert_cases import gateway, lobby, matches, rating, services, stores
from tests.monitoring.chart import ALERTS, NAMESPACE, RULE_FILE, rendered, rules_of
from tests.monitoring.prometheus import promtool

CASES = [case for part in (gateway, lobby, matches, rating, services, stores) for case in part.CASES]


def unit_test(case):
    rule = ALERTS[case.alert]
    expected = {
        "exp_labels": {"namespace": NAMESPACE} | rule["labels"] | (case.labels or {}),
        "exp_annotations": rule["annotations"] | {"summary": case.summary},
    }
    look = {
        "alertname": case.alert,
        "eval_time": f"{case.minute}m",
        "exp_alerts": [expected] if case.summary else [],
    }
    return {"name": case.when, "interval": "1m", "input_series": case.figures, "alert_rule_test": [look]}


def test_the_rule_file_is_valid_as_it_stands():
    promtool("check", "rules", "--lint-fatal", RULE_FILE)


@pytest.mark.parametrize("alert", ALERTS)
def test_an_alert_fires_when_it_should_and_only_then(alert, tmp_path):
    cases = [case for case in CASES if case.alert == alert]
    assert {bool(case.summary) for case in cases} == {True, False}, "it needs a case of each kind"
    # This rule alone, since promtool evaluates every rule for every minute of a case.
    rules = {"groups": [{"name": alert, "rules": [rules_of(rendered("alerts")["spec"])[alert]]}]}
    (tmp_path / "rules.yaml").write_text(json.dumps(rules))
    tests = {"rule_files": ["rules.yaml"], "tests": [unit_test(case) for case in cases]}
    (tmp_path / "tests.yaml").write_text(json.dumps(tests))
    promtool("test", "rules", tmp_path / "tests.yaml")


def test_no_case_is_left_without_its_alert():
    assert {case.alert for case in CASES} <= ALERTS.keys()


def test_every_alert_names_a_runbook_of_its_own():
    runbooks = re.findall(r"^### (Kozel\w+)\n\n\w", (ROOT / "docs/monitoring.md").read_text(), re.MULTILINE)
    assert {alert: rule["annotations"]["runbook"] for alert, rule in ALERTS.items()} == {
        alert: f"docs/monitoring.md#{alert.lower()}" for alert in runbooks
    }
