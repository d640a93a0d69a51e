import importlib
import re
from base64 import b64decode

import pytest

from tests.chart.render import IMAGE, allowed_calls, env_of, helm, pod_of, render
from tests.k8s.cluster import CHART, SERVICES

STORES = ("redis", "nats", "postgres")
POD_KINDS = ("Deployment", "StatefulSet", "Job", "Pod")
CONFIGURATIONS = {
    "default": (),
    "production": ("--values", str(CHART / "values-prod.yaml")),
    "route": (
        "--set",
        "httpRoute.enabled=true,httpRoute.host=kozel.test,httpRoute.parentRefs[0].name=public",
        "--set",
        "httpRoute.externalTls=true,gateway.trustedProxies={10.0.0.0/8},networkPolicy.egress.enabled=true",
    ),
    "one external store": (
        "--set",
        "postgres.external.url=postgresql://me:hush@db/kozel,gateway.service.type=LoadBalancer",
    ),
    "tuned": (
        "--set",
        "env.KOZEL_LOG_LEVEL=debug,table.env.KOZEL_MAX_TABLES=1000000,networkPolicy.enabled=false",
        "--set",
        "evening.enabled=false",
    ),
}
every_configuration = pytest.mark.parametrize("args", CONFIGURATIONS.values(), ids=CONFIGURATIONS)


@every_configuration
def test_it_lints(args):
    done = helm("lint", "--strict", str(CHART), *IMAGE, *args)
    assert done.returncode == 0, done.stdout


@every_configuration
def test_each_service_gets_every_setting_that_it_needs_once_and_none_that_it_lacks(args):
    for service in SERVICES:
        deployment = render(*args)["Deployment"][service]
        names = [entry["name"] for entry in pod_of(deployment)["containers"][0]["env"]]
        fields = importlib.import_module(f"kozel_{service}.settings").Settings.model_fields
        given = {name.removeprefix("KOZEL_").lower() for name in names if name.startswith("KOZEL_")}
        assert len(names) == len(set(names))
        assert {name for name, field in fields.items() if field.is_required()} <= given <= fields.keys()
        for at, name in enumerate(names):
            assert set(re.findall(r"\$\((\w+)\)", str(env_of(deployment)[name]))) <= set(names[:at])


@every_configuration
def test_every_pod_is_restricted_and_has_its_resources(args):
    rendered = render(*args)
    pods = [pod_of(each) for kind in POD_KINDS for each in rendered.get(kind, {}).values()]
    for pod, container in ((each, one) for each in pods for one in each["containers"]):
        assert (pod["securityContext"]["runAsNonRoot"], pod["enableServiceLinks"]) == (True, False)
        assert pod["securityContext"]["seccompProfile"] == {"type": "RuntimeDefault"}
        assert container["securityContext"] == {
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        }
        assert (set(container["resources"]["requests"]), set(container["resources"]["limits"])) == (
            {"cpu", "memory"},
            {"memory"},
        )


def test_a_stores_outage_restarts_no_pod_and_takes_no_gateway_out():
    for service, deployment in render()["Deployment"].items():
        [container] = pod_of(deployment)["containers"]
        paths = [
            container[f"{probe}Probe"]["httpGet"]["path"] for probe in ("startup", "liveness", "readiness")
        ]
        assert paths == ["/healthz", "/healthz", "/healthz" if service == "gateway" else "/readyz?traffic"]


def test_the_stores_admit_just_the_services_that_have_their_address():
    users = {
        (service, store)
        for service in SERVICES
        for store in STORES
        if f"KOZEL_{store.upper()}_URL" in env_of(render()["Deployment"][service])
    }
    assert {call for call in allowed_calls() if call[1] in STORES} == users | {("backup", "postgres")}


def test_production_runs_no_store_makes_no_secret_and_leaves_replicas_to_the_autoscalers():
    rendered = render(*CONFIGURATIONS["production"])
    assert (set(rendered["StatefulSet"]), "Secret" in rendered) == ({"backup"}, False)
    unscaled = {
        name for name, deployment in rendered["Deployment"].items() if "replicas" not in deployment["spec"]
    }
    assert unscaled == set(rendered["HorizontalPodAutoscaler"]) == {"gateway", "table", "bot"}
    table = rendered["Deployment"]["table"]
    assert env_of(table)["KOZEL_REDIS_URL"] == {"secretKeyRef": {"name": "kozel-stores", "key": "redis-url"}}
    mounted = {mount["mountPath"] + "/ca.crt" for mount in pod_of(table)["containers"][0]["volumeMounts"]}
    assert mounted == {env_of(table)["KOZEL_REDIS_CA_FILE"], env_of(table)["KOZEL_NATS_CA_FILE"]}


def test_production_spreads_replicas_over_machines_and_reaches_the_sentinels():
    rendered = render(*CONFIGURATIONS["production"])
    for deployment in rendered["Deployment"].values():
        spread = pod_of(deployment)["topologySpreadConstraints"]
        assert [each["topologyKey"] for each in spread if each["whenUnsatisfiable"] == "DoNotSchedule"] == [
            "kubernetes.io/hostname"
        ]
    password = env_of(rendered["Deployment"]["table"])["KOZEL_REDIS_SENTINEL_PASSWORD"]
    assert password == {"secretKeyRef": {"name": "kozel-stores", "key": "sentinel-password"}}
    ports = {
        name: {port["port"] for rule in policy["spec"]["egress"] for port in rule["ports"]}
        for name, policy in rendered["NetworkPolicy"].items()
        if "egress" in policy["spec"]
    }
    assert (ports["table-egress"], ports["backup-egress"]) == ({53, 6379, 26379, 4222}, {53, 5432})
    assert ports["lobby-egress"] == {53, 443, 50051, 6379, 26379, 4222, 5432}


def test_whatever_is_let_in_is_also_let_out():
    let_out = {
        (name.removesuffix("-egress"), peer["podSelector"]["matchLabels"]["app.kubernetes.io/component"])
        for name, policy in render(*CONFIGURATIONS["route"])["NetworkPolicy"].items()
        for rule in policy["spec"].get("egress", ())
        for peer in rule.get("to", ())
    }
    assert let_out == allowed_calls() - {("test", "gateway")}


def test_a_url_with_a_password_goes_only_into_a_secret():
    rendered = render(*CONFIGURATIONS["one external store"])
    assert (set(rendered["StatefulSet"]), set(rendered["Secret"]["stores"]["data"])) == (
        {"redis", "nats"},
        {"postgres"},
    )
    assert "hush" not in str(rendered)


def test_a_bot_pod_takes_work_only_when_warm():
    assert env_of(render()["Deployment"]["bot"])["KOZEL_WARM_FIRST"] == "true"


def test_the_evening_is_set_or_turned_off():
    lobbies = (render(*args)["Deployment"]["lobby"] for args in ((), CONFIGURATIONS["tuned"]))
    assert [env_of(lobby)["KOZEL_EVENING"] for lobby in lobbies] == ["20:00", "off"]


def test_a_large_number_stays_a_whole_number():
    assert env_of(render(*CONFIGURATIONS["tuned"])["Deployment"]["table"])["KOZEL_MAX_TABLES"] == "1000000"


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ("image.repository=", "repository"),
        ("table.replica=3", "replica"),
        ("defaults.resources.limits.memory=2Gi", "resources"),
        ("ingress.enabled=true", "host"),
        ("backup.keep=0", "keep"),
        ("redis.external.sentinelPasswordKey=k", "existingSecret"),
        ("networkPolicy.egress.enabled=true,nats.external.url=nats://n", "networkPolicy.egress.nats"),
        ("env.KOZEL_SECRET=x", "KOZEL_SECRET"),
        ("table.env.KOZEL_DRAIN_SECONDS=50", "KOZEL_DRAIN_SECONDS"),
        ("defaults.env.KOZEL_LOG_LEVEL=debug", "env"),
    ],
)
def test_a_wrong_value_is_refused_by_name(setting, named):
    done = helm("template", str(CHART), *IMAGE, "--set", setting)
    assert (done.returncode, named in done.stderr) == (1, True)


def test_what_is_set_for_all_reaches_every_pod(tmp_path):
    (tmp_path / "values.yaml").write_text(
        "{image: {tag: 20261225}, env: {KOZEL_MAX_SOCKETS: 100}, defaults: {nodeSelector: {pool: games}}}"
    )
    rendered = render("--values", str(tmp_path / "values.yaml"))
    pods = [pod_of(each) for kind in POD_KINDS for each in rendered[kind].values()]
    assert [pod["nodeSelector"] for pod in pods] == [{"pool": "games"}] * 11
    assert pod_of(rendered["Deployment"]["bot"])["containers"][0]["image"] == "example.test/kozel:20261225"
    assert env_of(rendered["Deployment"]["gateway"])["KOZEL_MAX_SOCKETS"] == "100"


def test_a_push_key_is_only_ever_in_a_secret_and_by_default_there_is_none():
    key = "k" * 43
    given = render("--set", f"push.key={key},push.hosts={{a.test,*.b.test}}")
    own = render("--set", "push.existingSecret=mine,push.enabled=false")
    usual, of_given, of_own = (env_of(each["Deployment"]["lobby"]) for each in (render(), given, own))
    assert (usual["KOZEL_PUSH"], "KOZEL_PUSH_KEY" in usual, of_own["KOZEL_PUSH"]) == ("true", False, "false")
    assert of_given["KOZEL_PUSH_HOSTS"] == "a.test,*.b.test"
    assert of_given["KOZEL_PUSH_KEY"] == {"secretKeyRef": {"name": "kozel-push", "key": "push-key"}}
    assert of_own["KOZEL_PUSH_KEY"] == {"secretKeyRef": {"name": "mine", "key": "push-key"}}
    assert b64decode(given["Secret"]["push"]["data"]["push-key"]).decode() == key
    assert key not in str(given["Deployment"])


def test_it_renders_without_the_values_that_the_first_release_lacked():
    """As `helm upgrade --reuse-values` has them."""
    lacked = ("telegram", "push", "evening", "timeZone", "backup", "test", "networkPolicy.egress")
    rendered = render("--set", ",".join(f"{name}=null" for name in lacked))
    assert set(rendered["Deployment"]) == set(SERVICES)
